nodes:
  - id: offer
    type: response
    text: I can book a room or tell you our prices.
    buttons:
      - {title: Book a room, payload: /book}
      - {title: See prices, payload: /prices}
