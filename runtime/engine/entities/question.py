"""What the open question asks for."""

from runtime.bot.slots import Mapping
from runtime.engine.forms.open_form import OpenForm, latest_form
from runtime.engine.turn import Turn


def asking_form(turn: Turn) -> OpenForm | None:
    form = latest_form(turn)
    return form if form and form.asked else None


def asked_mappings(form: OpenForm | None) -> list[Mapping]:
    """Those of the asked field whose condition holds."""
    if not (form and form.asked):
        return []
    mappings: list[Mapping] = form.setting(form.asked, "mappings") or []
    return [mapping for mapping in mappings if not mapping.when or form.turn.holds(mapping.when, form.slots)]
