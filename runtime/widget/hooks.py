from runtime.conversations import turns
from runtime.widget.budget import Ration

turns.rations["widget"] = Ration
