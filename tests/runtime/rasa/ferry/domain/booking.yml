version: "3.1"
actions: [validate_crossing_form, action_ask_number-plate, action_issue]
slots:
  start:
    type: text
    influence_conversation: false
    mappings: [{type: from_entity, entity: port}]
  end:
    type: text
    influence_conversation: false
    mappings: [{type: from_entity, entity: port}]
  fare:
    type: categorical
    values: [foot, car]
    influence_conversation: false
    mappings: [{type: from_entity, entity: fare}]
  number-plate:
    type: text
    influence_conversation: false
    mappings:
      - type: from_text
        conditions: [{active_loop: crossing_form, requested_slot: number-plate}]
  cabin:
    type: bool
    influence_conversation: false
    mappings:
      - {type: from_intent, intent: yes, value: true, conditions: [{active_loop: crossing_form, requested_slot: cabin}]}
      - {type: from_intent, intent: no, value: false, conditions: [{active_loop: crossing_form, requested_slot: cabin}]}
  both_ways:
    type: bool
    influence_conversation: false
    mappings: [{type: from_trigger_intent, intent: book_return, value: true}]
  extras:
    type: list
    influence_conversation: false
    mappings: [{type: from_entity, entity: extra, conditions: [{active_loop: crossing_form}]}]
  label:
    type: text
    influence_conversation: false
    mappings:
      - {type: from_text, conditions: [{active_loop: parcel_form, requested_slot: label}]}
  coupon:
    type: text
    influence_conversation: false
    mappings: [{type: from_entity, entity: coupon}]
  kilos:
    type: float
    influence_conversation: false
    mappings: []
forms:
  crossing_form:
    ignored_intents: [weather, quit]
    required_slots: [start, end, fare, cabin]
  parcel_form:
    required_slots: [coupon, label, kilos]
responses:
  utter_ask_start: [{text: "From where?"}]
  utter_ask_end: [{text: Never sent.}]
  utter_ask_crossing_form_end: [{text: "From {start} to where?"}]
  utter_ask_fare: [{text: "On foot or by car?"}]
  utter_ask_cabin: [{text: "A cabin?"}]
  utter_ask_coupon: [{text: "Your coupon?"}]
  utter_ask_label:
    - text: "What is on the {coupon} label?"
      buttons: [{title: Nothing, payload: /no}]
  utter_ask_kilos: [{text: "How heavy is {label}?"}]
  utter_left: [{text: Left.}]
