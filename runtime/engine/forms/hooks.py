"""What a form gets from scripts and slots while it is open: its choices, and which fields are required."""

from typing import Any

from runtime.bot.expressions import printed
from runtime.bot.slots import FormField
from runtime.engine.forms.open_form import OpenForm
from runtime.engine.ports import StepFailed
from runtime.engine.script_calls import ScriptCall
from runtime.engine.state import FetchedChoices
from runtime.translation import tr

MAX_CHOICES = 500


async def fetch_choices(form: OpenForm, field: FormField) -> None:
    """A script runs once for each state of the fields that the choices depend on."""
    if (source := field.choices_from) is None:
        return
    basis, known = form.basis_of_choices(field), form.state.choices.get(field.name)
    if source.script is None:
        listed = form.slots.get(source.slot or "") or []
    elif known and known.basis == basis and not known.outdated:
        return
    else:
        listed = await ScriptCall(form.turn, "choices", source.script, slots=form.slots, field=field.name).run()
    if isinstance(listed, dict):
        listed = list(listed.items())
    if not isinstance(listed, list | tuple) or len(listed) > MAX_CHOICES:
        message = tr(
            "The choices of {name!r} must be a list of at most {most}, not {given!r:.60}.",
            name=field.name,
            most=MAX_CHOICES,
            given=listed,
        )
        raise StepFailed("script", message, script=source.script)
    form.state.choices[field.name] = FetchedChoices(basis=basis, values=dict(map(_label_and_value, listed)))
    form.drop_stale_answers()


def _label_and_value(choice: Any) -> tuple[str, object]:
    if isinstance(choice, dict) and "label" in choice:
        return printed(choice["label"]), choice.get("value", choice["label"])
    if isinstance(choice, tuple | list) and len(choice) == 2:
        return printed(choice[0]), choice[1]
    return printed(choice), choice


async def compute_required_fields(form: OpenForm) -> None:
    if not (script := form.node.required_fields_script):
        form.state.required = None
        return
    declared = [field.name for field in form.node.fields if field.required]
    names = await ScriptCall(form.turn, "required_fields", script, slots=form.slots).run(declared)
    if not isinstance(names, list | tuple) or not all(map(form.node.field, names)):
        message = tr("`run` must return names of this form's fields, not {given!r:.80}.", given=names)
        raise StepFailed("script", message, script=script)
    form.state.required = list(names)
