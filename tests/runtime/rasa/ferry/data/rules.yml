version: "3.1"
rules:
  - {rule: hello, steps: [{intent: hello}, {action: utter_hello}]}
  - {rule: status, steps: [{intent: status}, {action: utter_status}]}
  - {rule: weather, steps: [{intent: weather}, {action: utter_weather}]}
  - {rule: questions, steps: [{intent: faq}, {action: utter_faq}]}
  - {rule: events, steps: [{intent: do}, {action: action_do}, {action: utter_weather}]}
  - rule: book
    steps:
      - or: [{intent: book}, {intent: book_return}]
      - action: crossing_form
      - active_loop: crossing_form
  - rule: issue the ticket
    condition: [{active_loop: crossing_form}]
    steps:
      - action: crossing_form
      - active_loop: null
      - slot_was_set: [{requested_slot: null}]
      - action: action_issue
  - rule: leave the booking
    condition: [{active_loop: crossing_form}]
    steps: [{intent: quit}, {action: action_deactivate_loop}, {active_loop: null}, {action: utter_left}]
  - {rule: parcel, steps: [{intent: parcel}, {action: parcel_form}, {active_loop: parcel_form}]}
  - {rule: complain, steps: [{intent: complain}, {action: complaint_form}, {active_loop: complaint_form}]}
  - rule: note the complaint
    condition: [{active_loop: complaint_form}]
    steps: [{action: complaint_form}, {active_loop: null}, {action: utter_noted}]
