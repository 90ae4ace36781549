from runtime.completions import exchanges
from runtime.conversations import chores

chores.every(3600, exchanges.prune)
