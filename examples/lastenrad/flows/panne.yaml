nodes:
  - id: entschuldigung
    type: response
    text: Das kann ich gerade leider nicht beantworten. Ein Rad mieten können Sie trotzdem.
    buttons:
      - {title: Lastenrad mieten, payload: /mieten}
