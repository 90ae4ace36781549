version: "3.1"
intents: [hello, book, book_return, tell, yes, no, weather, quit, status, do, complain, parcel, faq, cancel]
entities: [port, fare, extra, ticket, case, coupon]
actions:
  - action_session_start
  - action_validate_slot_mappings
  - action_count_words
  - action_do
  - action_second
  - complaint_form
slots:
  pier:
    type: text
    initial_value: North
    influence_conversation: false
    mappings: [{type: custom}]
  visits:
    type: float
    influence_conversation: false
    mappings: [{type: custom}]
  user:
    type: text
    influence_conversation: false
    mappings: [{type: from_entity, entity: ticket}]
  words:
    type: any
    mappings: [{type: custom, action: action_count_words, intent: status}]
  complaint:
    type: text
    influence_conversation: false
    mappings: [{type: custom}]
forms:
  complaint_form:
    required_slots: []
responses:
  utter_hello: [{text: "Pier {pier}, visit {visits}."}]
  utter_status: [{text: "Ticket {user}, {words} words."}]
  utter_weather: [{text: Calm seas.}]
  utter_default: [{text: "Pardon?"}]
  utter_noted: [{text: "Noted: {complaint}"}]
  utter_price:
    - text: "{price} crowns from {pier}."
      buttons: [{title: Pay, payload: '/tell{{"ticket": "{pier}"}}'}]
session_config:
  session_expiration_time: 30
