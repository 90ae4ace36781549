name: Die Durchwahl bleibt geheim, auch in Stücken
steps:
  - user: Wie erreiche ich die Werkstatt?
    model:
      - [Wählen Sie die 4, "71", "1, bis 1", 8 Uhr.]
    bot: Wählen Sie die (auf Anfrage), bis 18 Uhr.
    not_contains: "4711"
