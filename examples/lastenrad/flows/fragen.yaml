nodes:
  - id: antwort
    type: response
    prompt: |-
      Beantworte die Frage mit diesen Angaben, und sage es offen, wenn sie nicht reichen:
      - Ein Tag kostet 24 Euro, die längste Miete dauert 14 Tage.
      - Geöffnet ist Montag bis Samstag von 9 bis 18 Uhr.
      - Ein Rad trägt 80 kg oder zwei Kinder. Der Akku reicht für etwa 50 km.
      - Die Werkstatt hat die Durchwahl 4711.
    llm: {streaming: true}
    post_processing: {script: durchwahl.py, mode: advanced_stream}
