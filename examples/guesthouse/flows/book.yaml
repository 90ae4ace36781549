trigger:
  description: The user wants to book a room.
  examples: [book a room, reserve a room, need a room, make a booking, I would like to stay for a few nights]
nodes:
  - id: stay
    type: form
    fields:
      - name: name
        type: text
        label: Name
        ask: What name shall I book it under?
        why: So that we can find your booking when you arrive.
      - name: start_date
        type: date
        label: Arrival
        ask: On which day do you arrive?
        only: future
      - name: end_date
        type: date
        label: Departure
        ask: And on which day do you leave?
      - name: guests
        type: integer
        label: Guests
        ask: How many guests?
        validator: {script: guests.py}
      - name: room
        type: choice
        label: Room
        choices: [Garden, Lake view]
        ask: Which room would you like?
      - name: wishes
        type: text
        label: Wishes
        required: false
        description: Special wishes, such as a cot or a late arrival
    max_attempts: 3
    on_give_up: front_desk
    next: price
  - id: price
    type: action
    script: price.py
    next: dates_in_order
  - id: dates_in_order
    type: condition
    branches:
      - {when: nights < 1, next: no_nights}
    next: confirm
  - id: confirm
    type: response
    text: >-
      Thank you, {{ name }}. I have noted the {{ room }} room for {{ guests }},
      from {{ start_date.strftime('%d %B %Y') }}. That comes to £{{ total }}.
  # A form validator would catch this earlier, and keep the other answers: switch one on in the form above.
  - id: no_nights
    type: response
    text: A stay needs at least one night, so I have not booked anything.
    buttons:
      - {title: Start over, payload: /book}
  - id: front_desk
    type: response
    text: Sorry, I could not take this booking. The front desk will gladly help, at desk@heron.example.
