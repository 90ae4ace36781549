trigger:
  description: Jemand möchte ein Lastenrad mieten.
  examples: [Lastenrad mieten, Rad ausleihen, brauche ein Lastenrad]
nodes:
  - id: miete
    type: form
    fields:
      - name: abholung
        type: date
        label: Abholung
        ask: An welchem Tag holen Sie das Rad ab?
        only: future
      - name: rueckgabe
        type: date
        label: Rückgabe
        ask: Und wann bringen Sie es zurück?
      - name: ladung
        type: choice
        label: Ladung
        choices: [Kinder, Einkauf, Umzug]
        ask: Was möchten Sie transportieren?
      - name: kindersitze
        type: integer
        label: Kindersitze
        when: ladung == 'Kinder'
        ask: Wie viele Kindersitze brauchen Sie?
      - name: email
        type: email
        label: E-Mail
        ask: Unter welcher E-Mail-Adresse erreichen wir Sie?
        why: Damit wir Ihnen Bescheid geben können, falls mit dem Rad etwas ist.
    validator: {script: miete.py}
    max_attempts: 3
    on_give_up: im_laden
    next: bestaetigung
  - id: bestaetigung
    type: response
    text: >-
      Ihr Rad ist vom {{ abholung.strftime('%d.%m.%Y') }} bis zum {{ rueckgabe.strftime('%d.%m.%Y') }} vorgemerkt.
      Das macht {{ preis }} Euro.
  - id: im_laden
    type: response
    text: So kommen wir leider nicht weiter. Im Laden helfen wir Ihnen gern, Montag bis Samstag von 9 bis 18 Uhr.
