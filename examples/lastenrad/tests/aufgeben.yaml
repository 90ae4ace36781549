name: Nach drei ungültigen Antworten verweist das Formular an den Laden
now: 2031-05-30 10:00
steps:
  - user: Lastenrad mieten
  - user: 1.5.2031
  - user: bald
  - user: irgendwann
    contains: Im Laden helfen wir Ihnen gern
