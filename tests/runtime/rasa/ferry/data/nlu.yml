version: "3.1"
nlu:
  - intent: book
    examples: |
      - I need a crossing
      - book me a ferry
  - intent: tell
    examples: |
      - [Skarvik](port)
      - it is [Holm](port)
      - by [car](fare)
      - on [foot](fare)
  - intent: weather
    examples: |
      - how is the sea today
  - intent: faq/dogs
    examples: |
      - may my dog come along
responses:
  utter_faq/dogs: [{text: Dogs travel free.}]
