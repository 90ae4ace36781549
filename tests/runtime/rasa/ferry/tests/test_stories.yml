stories:
  - {story: hello, steps: [{intent: hello}, {action: utter_hello}]}
