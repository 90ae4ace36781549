from runtime.conversations import chores
from runtime.conversations.keys import note_uses
from talkloom.teams.tidying import tidy

chores.every(5, note_uses)
chores.every(3600, tidy)
