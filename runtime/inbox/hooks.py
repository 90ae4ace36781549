from runtime.conversations import chores, deadlines, store
from runtime.inbox import mirroring
from runtime.inbox.timeouts import timeouts

store.turns_stored.connect(mirroring.follow)
chores.every(deadlines.LOOK_SECONDS, timeouts.meet)
