trigger:
  description: The user says hello.
  examples: [hello, hi, good morning]
nodes:
  - id: greet
    type: response
    text: Welcome to the Heron Guesthouse! What can I do for you?
    buttons:
      - {title: Book a room, payload: /book}
      - {title: See prices, payload: /prices}
