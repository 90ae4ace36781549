# Model-written and model-labelled. Each section has its text and the questions that it answers.
# In a question, " >> " follows an earlier message. Nothing was tuned on those under `held_out`.
en:
  sections:
    Membership plans:
      - A standard membership is £39 a month and covers the gym floor and all classes. Off-peak members pay £27 and may train on weekdays before 4 pm.
      - [How much is a membership?, "is there a cheaper rate if I only come in the mornings", What's the monthly price?]
    Cancelling:
      - You can end your contract at any time with 30 days' notice. Write to the front desk or use the app. There is no exit charge.
      - [How do I cancel?, I want to quit the gym, what is the notice period, "How do I cancel? >> Does it cost anything?"]
    Pausing:
      - A membership can be frozen for up to three months a year, for example during illness, pregnancy or long travel. Nothing is charged meanwhile.
      - [Can I freeze my membership?, "I'm going abroad for two months, do I have to keep paying?", "Can I freeze my membership? >> For how long?"]
    Opening hours:
      - The club opens at 6 am and closes at 10 pm on weekdays. At weekends and on bank holidays the doors are open from 8 am to 6 pm.
      - [When are you open on Saturday?, what time do you close, opening hours, Are you open on Christmas?]
    Pool:
      - The 25-metre pool is kept at 28 degrees. Two lanes are reserved for fast swimmers. Swimming caps are compulsory.
      - [How warm is the water?, Do I need a cap to swim?, "Do you have a pool? >> How long is it?", "Do you have a sauna? >> And a pool?"]
    Sauna:
      - The Finnish sauna runs daily from noon. Entry is £4 for members. Please sit on a towel. Tuesdays are for women only.
      - [Is there a sauna?, "Is there a sauna? >> How much does it cost?", "Tell me about the sauna >> When does it open?", is there a ladies day in the sauna]
    Children:
      - Teenagers from 14 may train with a parent. The crèche looks after children aged one to six for up to two hours, at £3 a visit.
      - [Can my 15 year old son train?, Do you offer childcare?, "Is there a creche? >> What does that cost?"]
    Parking:
      - There are 60 spaces behind the building, free for three hours once you enter your number plate at reception. Bicycle racks are by the entrance.
      - [Where can I park?, Where do I leave my bike?, "Is there a sauna? >> Is there parking?", "can I come by car"]
    Lockers:
      - Lockers take your own padlock and are emptied every night. A permanent locker can be rented for £8 a month.
      - [Can I leave my things overnight?, Do I need a padlock?, "Do you have lockers? >> Can I rent one?"]
    Lost property:
      - Things left behind are kept at reception for four weeks and then given to charity. Valuables are stored in the safe.
      - [I forgot my watch in the changing room, where is lost and found]
    Personal training:
      - A one-hour session with a coach is £45, and a block of ten is £400. Your first session is on us.
      - [What does a personal trainer cost?, Can I get one-to-one coaching?, "How much is the sauna? >> What about personal training?"]
    Classes:
      - Yoga, spinning and boxing are booked in the app up to seven days ahead. If you miss three booked classes in a month, booking is blocked for a week.
      - [How do I book yoga?, What happens if I don't show up to a class?, "Do you have spinning? >> How do I book it?"]
    Guests:
      - Members may bring one friend on Fridays at no charge. On other days a day pass is £12.
      - [Can I bring a friend?, How much is a day ticket?, "I just want to come once without signing up"]
    Access card:
      - Your card opens the turnstile. A replacement for a lost or broken card is £5. The app's QR code works too.
      - [I lost my card, "Hi there, quick question: the turnstile won't let me in, can I use my phone instead?"]
    Payment:
      - Fees are collected by direct debit on the first of each month. If a debit fails, we try again after five days and add £6.
      - [When is the money taken from my account?, my direct debit bounced]
    Accessibility:
      - All floors can be reached by lift. The pool has a hoist, and there are two step-free showers. Assistance dogs are welcome.
      - [Is the building wheelchair friendly?, Is there an elevator?, can I bring my guide dog]
    Students:
      - With a valid university ID you get 20 percent off any plan.
      - [Is there a student discount?, do you have reductions for people at college]
    Error E17:
      - A treadmill that shows E17 has lost its safety key. Clip the red key back on and press Start.
      - [E17, the running machine says E17 what do I do]
  unanswered:
    - What is the capital of Peru?
    - Write me a poem about autumn
    - Do you have a climbing wall?
    - How much is a flight to Rome?
    - Can I pay in bitcoin?
    - Who won the football yesterday?
    - Do you sell protein shakes?
    - asdf qwer
    - What is the wifi password?
    - Are you hiring?
    - How do I reset my router?
    - Is there a tennis court?
    - "Is there a sauna? >> What about a solarium?"
    - "Where can I park? >> What is the weather like?"
    - How many calories are in a banana?
    - tell me a joke
    - Can I get a massage?
    - What time is it in Tokyo?
    - I need a recipe for lasagne
    - Who is your manager?
  held_out:
    What does off-peak cost?: Membership plans
    are classes included in the price: Membership plans
    How do I end my contract?: Cancelling
    "I'm pregnant, can I take a break?": Pausing
    What are your hours on Sunday?: Opening hours
    How early can I come on weekdays?: Opening hours
    Is the pool heated?: Pool
    Do I need a towel in the sauna?: Sauna
    Who looks after my toddler while I train?: Children
    Is parking free?: Parking
    Where can I park? >> How long can I stay there?: Parking
    How much is a locker per month?: Lockers
    I left my jacket there last week: Lost property
    Is the first coaching session free?: Personal training
    Do you offer boxing?: Classes
    Can I book yoga? >> How far ahead?: Classes
    Can my sister come along for a day?: Guests
    My card is broken: Access card
    My card is broken >> How much is a new one?: Access card
    How do I pay?: Payment
    Are the showers step-free?: Accessibility
    How much is a membership? >> And for students?: Students
    treadmill won't start: Error E17
    What's the minimum age?: Children
    Do you have a squash court?:
    Can I rent a bike?:
    What is the square root of 81?:
    Is there a cafe?:
    Do you sell gift vouchers?:
    How do I lose weight?:
    Translate this into French:
    Is parking free? >> And towels for the beach in Spain?:
    When does the next train leave?:
    Do you have other branches?:
de:
  sections:
    Ausweis:
      - Den Bibliotheksausweis gibt es an der Theke gegen Vorlage des Personalausweises. Erwachsene zahlen 18 Euro im Jahr, unter 18 ist er kostenlos.
      - [Was kostet ein Ausweis?, Wie melde ich mich an?, muss mein kind fuer den ausweis zahlen]
    Leihfrist:
      - Bücher können vier Wochen ausgeliehen werden, Filme und Spiele eine Woche.
      - [Wie lange darf ich ein Buch behalten?, Leihfrist für Filme, "Wie lange kann ich Bücher ausleihen? >> Und Filme?"]
    Verlängern:
      - Sie können zweimal verlängern, online oder telefonisch, solange niemand das Medium vorgemerkt hat.
      - [Kann ich verlängern?, Wie oft ist eine Verlängerung möglich?, "Kann ich verlängern? >> Geht das auch am Telefon?"]
    Mahngebühren:
      - Bei verspäteter Rückgabe fallen je Medium und angefangener Woche 1,50 Euro an.
      - [Was passiert wenn ich zu spät abgebe?, Wie hoch sind die Mahngebühren?, Ich habe die Frist verpasst]
    Öffnungszeiten:
      - Dienstag bis Freitag von 10 bis 19 Uhr, Samstag von 10 bis 14 Uhr. Montags und sonntags bleibt das Haus geschlossen.
      - [Wann habt ihr am Samstag offen?, Öffnungszeiten, Ist montags geöffnet?]
    Rückgabebox:
      - Links neben dem Eingang steht eine Box, in die Sie Medien rund um die Uhr einwerfen können. Brettspiele passen nicht hinein.
      - [Kann ich nachts Bücher zurückgeben?, "Gibt es eine Rückgabebox? >> Wo finde ich die?"]
    Verlust:
      - Ein verlorenes oder beschädigtes Buch ersetzen Sie zum Neupreis, dazu kommen 3 Euro für die Bearbeitung.
      - [Ich habe ein Buch verloren, Mein Hund hat den Roman zerrissen]
    Fernleihe:
      - Was wir nicht haben, bestellen wir bei anderen Bibliotheken. Eine Bestellung kostet 2,50 Euro und dauert etwa zehn Tage.
      - [Gibt es Fernleihe?, "Gibt es Fernleihe? >> Was kostet das?", "Bietet ihr Fernleihe an? >> Wie lange dauert es?"]
    WLAN:
      - Im ganzen Haus gibt es freies WLAN ohne Passwort. Im zweiten Stock stehen sechs Computer.
      - [Gibt es WLAN?, Komme ich bei euch ins Internet?, "Gibt es Fernleihe? >> Gibt es Computer?"]
    Drucken:
      - Ausdrucke und Kopien kosten 10 Cent in Schwarzweiß und 40 Cent in Farbe. Scannen ist gratis.
      - [Kann ich etwas ausdrucken?, Was kostet eine Farbkopie?, "Kann man scannen? >> Kostet das etwas?"]
    Gruppenräume:
      - Drei Räume für bis zu acht Personen lassen sich für zwei Stunden reservieren. Jeder hat einen Bildschirm und eine Tafel.
      - [Kann ich einen Raum buchen?, Wir wollen zu fünft lernen, "Habt ihr Gruppenräume? >> Wie groß sind die?"]
    Onleihe:
      - E-Books und Hörbücher laden Sie mit der App auf Tablet oder Reader. Kindle-Geräte werden nicht unterstützt.
      - [Habt ihr E-Books?, Funktioniert mein Kindle?, Wie bekomme ich Hörbücher aufs Handy?]
    Vorlesestunde:
      - Jeden Mittwoch um 16 Uhr lesen wir für Kinder von drei bis sechs Jahren vor. Eine Anmeldung ist nicht nötig.
      - [Gibt es Angebote für Kinder?, Wann wird vorgelesen?, "Gibt es eine Vorlesestunde? >> Muss man sich dafür anmelden?"]
    Spenden:
      - Gut erhaltene Bücher aus den letzten fünf Jahren nehmen wir gern an. Lexika und Zeitschriften können wir nicht gebrauchen.
      - [Kann ich Bücher spenden?, Ich möchte meine alten Krimis verschenken]
    Barrierefreiheit:
      - Eine Rampe führt zum Eingang, und ein Aufzug verbindet alle Etagen. Großdruck finden Sie im Erdgeschoss.
      - [Komme ich mit dem Rollstuhl hinein?, Gibt es einen Fahrstuhl?, Ist das Haus barrierefrei?]
    Essen:
      - Getränke in verschließbaren Flaschen sind erlaubt. Gegessen wird bitte nur im Lesecafé.
      - [Darf ich Wasser mitbringen?, Wo kann ich mein Brot essen?]
  unanswered:
    - Was ist die Hauptstadt von Peru?
    - Schreib mir ein Gedicht
    - Gibt es Parkplätze?
    - Was kostet ein Flug nach Rom?
    - Kann ich mit Bitcoin zahlen?
    - Wer hat gestern gewonnen?
    - Verleiht ihr auch Werkzeug?
    - asdf qwer
    - Sucht ihr Mitarbeiter?
    - Wie wird das Wetter morgen?
    - "Gibt es WLAN? >> Und Schließfächer?"
    - "Kann ich verlängern? >> Wie backe ich einen Kuchen?"
    - Erzähl einen Witz
    - Wo beantrage ich einen Reisepass?
    - Mein Auto springt nicht an
    - Wer leitet die Bibliothek?
  held_out:
    Welche Unterlagen brauche ich für den Ausweis?: Ausweis
    Wie hoch ist der Jahresbeitrag?: Ausweis
    Wie lange kann man Spiele ausleihen?: Leihfrist
    Ich brauche das Buch noch länger: Verlängern
    Was kostet eine verspätete Rückgabe?: Mahngebühren
    Bis wann ist freitags offen?: Öffnungszeiten
    Haben Sie am Sonntag geöffnet?: Öffnungszeiten
    Wo kann ich Medien einwerfen?: Rückgabebox
    Das Buch ist beschädigt: Verlust
    Könnt ihr ein Buch aus einer anderen Bibliothek bestellen?: Fernleihe
    Wie lautet das WLAN-Passwort?: WLAN
    Was kosten Kopien?: Drucken
    Was kosten Kopien? >> Und in Farbe?: Drucken
    Kann man Räume reservieren?: Gruppenräume
    Kann man Räume reservieren? >> Für wie lange?: Gruppenräume
    Kann ich auf dem Tablet lesen?: Onleihe
    Wann ist die Vorlesestunde?: Vorlesestunde
    Wann ist die Vorlesestunde? >> Für welches Alter ist das?: Vorlesestunde
    Nehmt ihr Zeitschriften als Spende?: Spenden
    Gibt es Bücher in großer Schrift?: Barrierefreiheit
    gibt es einen aufzug: Barrierefreiheit
    Sind Getränke erlaubt?: Essen
    Gibt es eine Toilette?:
    Kann ich ein Praktikum machen?:
    Was ist die Wurzel aus 81?:
    Verkauft ihr Gutscheine?:
    Wann fährt der nächste Bus?:
    Übersetze das ins Englische:
    Habt ihr noch andere Filialen?:
    Wie nehme ich ab?:
    Gibt es WLAN? >> Und Steckdosen?:
    Wo ist das Rathaus?:
