name: Nothing is booked without a night, a price or a valid answer
steps:
  - user: '/book{"name": "Ada", "start_date": "2031-06-01", "end_date": "2031-06-01", "guests": 1, "room": "Garden"}'
    bot: A stay needs at least one night, so I have not booked anything.
    buttons: [{title: Start over, payload: /book}]
  - user: '/book{"name": "Ada", "start_date": "2031-06-01", "end_date": "2031-06-02", "guests": 1, "room": "Garden"}'
    stand_ins:
      price: {fails: The price list is missing.}
    bot: Sorry, that did not work on our side. Please try once more.
    events: [FailureEvent]
  - user: '/book{"name": "Ada"}'
  - user: soon
  - user: next week
  - user: whenever it suits you
    contains: The front desk will gladly help
