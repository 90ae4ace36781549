name: Questions are answered from the house guide, without the porter's number
steps:
  - user: Do you have a sauna?
  - user: When is it open?
    contains: Daily from 4 pm
  - user: What if I arrive late?
    contains: call the night porter on the number on your key card
    not_contains: "900123"
  - user: Who won the chess olympiad?
    contains: I can book a room
