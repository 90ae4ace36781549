from runtime.conversations import chores, store
from runtime.webhooks import deliveries, events

store.turns_stored.connect(events.add_deliveries)
chores.every(3600, deliveries.prune)
