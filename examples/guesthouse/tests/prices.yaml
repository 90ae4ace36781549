name: A question about prices does not lose the booking
steps:
  - user: book a room
  - user: Ada
  - user: What does it cost?
    contains: [£80, "On which day do you arrive?"]
    slots: {name: Ada}
