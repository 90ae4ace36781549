name: Fällt das Modell aus, lässt sich trotzdem mieten
steps:
  - user: Wie weit reicht der Akku?
    model: {fails: Der Server antwortet nicht.}
    contains: leider nicht beantworten
    events: [{type: FailureEvent, payload: {cause: model}}]
  - user: Lastenrad mieten
    bot: An welchem Tag holen Sie das Rad ab?
