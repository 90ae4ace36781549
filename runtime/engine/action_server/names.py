from runtime.bot.model import Bot
from runtime.bot.remembering import remembered
from runtime.engine.forms.open_form import REQUESTED_SLOT


class SlotNames:
    """A server may know a slot as `amount-of-money`, which no template could name."""

    def __init__(self, bot: Bot) -> None:
        self._theirs = bot.settings.action_server.slot_names if bot.settings.action_server else {}
        self._ours = {theirs: ours for ours, theirs in self._theirs.items()}
        self._slots = bot.declared_slots

    def theirs(self, name: str) -> str:
        return self._theirs.get(name, name)

    def ours(self, name: str) -> str:
        return self._ours.get(name, name)

    def for_us(self, name: str, value: object) -> tuple[str, object]:
        slot = self._slots.get(self.ours(name))
        if value and slot and slot.type == "list" and not isinstance(value, list):
            value = [value]
        return self.ours(name), self.ours(value) if name == REQUESTED_SLOT and isinstance(value, str) else value

    def for_them(self, name: str, value: object) -> tuple[str, object]:
        return self.theirs(name), self.theirs(value) if name == REQUESTED_SLOT and isinstance(value, str) else value


slot_names_of = remembered(SlotNames)
