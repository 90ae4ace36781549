nodes:
  - id: look_up
    type: knowledge
    prompt: Answer in one or two sentences.
    not_found: offer
  - id: offer
    type: response
    text: I can book a room, tell you our prices, or answer questions about the house.
    buttons:
      - {title: Book a room, payload: /book}
      - {title: See prices, payload: /prices}
