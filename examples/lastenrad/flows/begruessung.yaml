nodes:
  - id: hallo
    type: response
    text: Hallo! Sie können bei mir ein Lastenrad mieten oder einfach eine Frage stellen.
    buttons:
      - {title: Lastenrad mieten, payload: /mieten}
