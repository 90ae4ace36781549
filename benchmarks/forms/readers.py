"""The two ways to read a turn. Each starts from the true values so far, and returns those that it changes."""

import json
from contextlib import aclosing
from dataclasses import asdict
from hashlib import sha256

from runtime.engine.answers import Expected, read_value
from runtime.engine.forms.by_model import PARAMETERS
from runtime.engine.loop import run_turn
from runtime.engine.ports import Completion, FunctionCall, Listener, ModelRequest
from runtime.engine.state import Answer, FormState, Frame, State
from runtime.engine.turn import Incoming, Turn
from tests.support.bots import flow, make_bot

# It is never answered, so the form stays open and its values can be read.
LAST_FIELD = {"name": "end", "ask": "?", "mappings": [{"source": "text", "when": "false"}]}


class CountingModel:
    """Keeps replies in a file, so that a run can be resumed. Calls that only word a reply are counted, not made."""

    def __init__(self, model, file):
        self.model, self.file, self.calls = model, file, 0
        self.replies = json.loads(file.read_text()) if file and file.exists() else {}

    async def stream(self, request):
        self.calls += 1
        if request.tool_choice != "required" and not request.schema:
            text, calls = "…", []
        else:
            key = sha256(repr((self.model.connection.model, request)).encode()).hexdigest()
            if key not in self.replies:
                self.replies[key] = await self._reply(request)
                if self.file:
                    self.file.write_text(json.dumps(self.replies))
            text, calls = self.replies[key]
        if text:
            yield [text]
        yield Completion([FunctionCall(**call) for call in calls])

    async def _reply(self, request):
        text = ""
        async with aclosing(self.model.stream(request)) as stream:
            async for item in stream:
                if isinstance(item, Completion):
                    return text, [asdict(call) for call in item.calls]
                if len(text := text + "".join(item)) > 600:
                    break
        return text, []


async def by_talkloom(turn, services):
    bot = make_bot({"go": flow({"id": "form", "type": "form", "fields": [*turn.fields, LAST_FIELD]})})
    answers = {}
    for field in (field for field in turn.fields if field["name"] in turn.before):
        value = read_value(
            turn.before[field["name"]], Expected(field["type"], "en", turn.now, field.get("choices", ()))
        )
        answers[field["name"]] = Answer(type=field["type"], given=value, value=value)
    phase = "confirming" if turn.confirming else "asking"
    # Confirming ends the form with its result, which here is what it had.
    result = {name: answer.value for name, answer in answers.items()}
    form = FormState(phase=phase, answers=answers, asked=turn.asked, result=result)
    state = State(stack=[Frame(flow="go", node="form", form=form)])

    async def history(_turns):
        return [{"role": "assistant", "content": turn.bot}] if turn.bot else []

    await run_turn(Turn(bot, state, Incoming("id", turn.text, "key", turn.now), services, history, Listener()))
    return {name: answer.value for name, answer in form.answers.items() if answer.value != result.get(name)}


async def by_single_prompt(turn, services):
    """What most builders do: describe the fields, ask for JSON of that schema, and store what comes back."""
    properties = {}
    for field in turn.fields:
        parameter = PARAMETERS[field["type"]] | ({"enum": field["choices"]} if "choices" in field else {})
        properties[field["name"]] = parameter | {
            "description": f"{field['description']} {parameter.get('description', '')}".strip()
        }
    task = (
        "Extract the values that the user's message gives or corrects, as a JSON object with these optional keys. "
        f"Leave out all others, and never guess.\n{json.dumps(properties)}\nToday is {turn.now:%A, %Y-%m-%d}."
    )
    context = f"Values so far: {json.dumps(turn.before)}\nAssistant: {turn.bot or ''}\nUser: {turn.text}"
    messages = [{"role": "system", "content": task}, {"role": "user", "content": context}]
    request = ModelRequest(messages, schema={"type": "object", "properties": properties, "additionalProperties": False})
    text = "".join(["".join(item) async for item in services.model.stream(request) if isinstance(item, list)])
    try:
        values = json.loads(text)
    except ValueError:
        return {}
    changed = ((name, value) for name, value in values.items() if name in properties and value not in (None, ""))
    return {name: value for name, value in changed if str(value) != turn.before.get(name)}
