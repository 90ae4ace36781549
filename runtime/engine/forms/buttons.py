"""The buttons under a form's questions."""

from runtime.bot.slots import FormField
from runtime.engine.commands import command_text
from runtime.engine.events import MessageButton
from runtime.engine.forms.offer import AGREE, CHANGE, KEEP, LEAVE_OUT
from runtime.engine.forms.open_form import OpenForm

MAX_CHOICE_BUTTONS = 30


def buttons_for(form: OpenForm, field: FormField | None) -> list[MessageButton]:
    pairs = _for_answer(form, field) if field else _for_whole_form(form)
    return [MessageButton(title=title, payload=payload) for title, payload in pairs]


def _for_answer(form: OpenForm, field: FormField) -> list[tuple[str, str]]:
    phrases, choices = form.turn.phrases, list(form.choices(field))
    if field.name in form.state.guesses:
        return [(phrases.yes, command_text(AGREE)), (phrases.no, command_text(CHANGE, {"field": field.name}))]
    answers = [phrases.yes, phrases.no] if field.type == "boolean" else choices if field.type == "choice" else []
    pairs = [(answer, answer) for answer in answers if len(answers) <= MAX_CHOICE_BUTTONS]
    if field.name in form.state.answers:
        pairs.append((phrases.keep, command_text(KEEP)))
    if not form.is_required(field):
        pairs.append((phrases.leave_out, command_text(LEAVE_OUT, {"field": field.name})))
    return pairs


def _for_whole_form(form: OpenForm) -> list[tuple[str, str]]:
    phrases, phase = form.turn.phrases, form.state.phase
    if phase == "confirming":
        return [(phrases.yes, command_text(KEEP)), (phrases.no, command_text(CHANGE))]
    pairs = [(field.title, command_text(CHANGE, {"field": field.name})) for field in form.counting_fields()]
    going_on = {"failed": phrases.try_again, "choosing": phrases.keep_all}.get(phase)
    return [*pairs, (going_on, command_text(KEEP))] if going_on else pairs
