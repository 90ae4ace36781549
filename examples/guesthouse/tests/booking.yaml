name: A guest books three nights
now: 2031-05-30 10:00
steps:
  - bot: Welcome to the Heron Guesthouse! What can I do for you?
    buttons: [Book a room, See prices]
  - user: Book a room
    bot: What name shall I book it under?
  - user: Ada
  - user: tomorrow
    slots: {start_date: 2031-05-31}
  - user: 3 June
  - user: "9"
    bot: [Our rooms sleep one to four guests., "How many guests?"]
    slots: {guests: null}
  - user: we are two
    buttons: [Garden, Lake view]
  - user: Lake view
    bot: Thank you, Ada. I have noted the Lake view room for 2, from 31 May 2031. That comes to £330.
    slots: {nights: 3, total: 330}
    events:
      - type: FormValidationSuccessEvent
        payload: {form_name: stay, validated_slots: {guests: 2, end_date: 2031-06-03}}
