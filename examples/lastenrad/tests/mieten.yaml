name: Mehrere Angaben in einem Satz, und eine zu lange Miete
now: 2031-05-30 10:00
steps:
  - buttons: [Lastenrad mieten]
  - user: Ich ziehe um und bräuchte vom 1.6.2031 bis zum 1.7.2031 ein Rad für den Umzug.
    model:
      - call: mieten
        arguments: {abholung: 2031-06-01, rueckgabe: 2031-07-01, ladung: Umzug}
    bot: Unter welcher E-Mail-Adresse erreichen wir Sie?
    slots: {abholung: 2031-06-01, ladung: Umzug, kindersitze: null}
  - user: ada@example.com
    model: Mehr als 14 Tage gehen leider nicht. Wann bringen Sie das Rad zurück?
    events:
      - type: FormValidationErrorEvent
        payload: {failed_slots: {rueckgabe: Wir vermieten höchstens 14 Tage am Stück.}}
  - user: 2.6.2031
    bot: Ihr Rad ist vom 01.06.2031 bis zum 02.06.2031 vorgemerkt. Das macht 48 Euro.
    slots: {preis: 48}
