from runtime.conversations import store
from runtime.insights import counting

store.turns_stored.connect(counting.count_turns)
