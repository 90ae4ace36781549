"""Keeps the values of sensitive slots out of all that is logged, stored as history, or shown."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import Any
from urllib.parse import quote

from pydantic import BaseModel
from pydantic_core import from_json, to_json, to_jsonable_python

from runtime.bot.expressions import printed
from runtime.engine.events import Event, HttpCall, ModelCall, ScriptRun, UserMessageEvent, ValueRefused
from runtime.engine.state import State
from runtime.sdk.redaction import Redaction, Redactor, Rule

MASK = "••••"
SHORTEST = 3  # a shorter value is masked where it is stored, but not looked for in other text
_FREE_TEXT = {
    "text",
    "message",
    "traceback",
    "prompt",
    "arguments",
    "url",
    "title",
    "data",
    "content",
    "written",
    "input",
    "result",
    "folder",
    "file",
    "heading",
}
_SLOTS = {"slots", "validated_slots", "value"}


class Mask:
    def __init__(self, state: State) -> None:
        self.names: Collection[str] = state.sensitive
        self.covers_message = False
        """The user's message holds such a value, in who knows which spelling."""
        self._secrets: set[str] = set()
        self._redactor: Redactor | None = None
        if self.names:
            self.learn_from(state.slots)
            for form in (frame.form for frame in state.stack if frame.form):
                self.learn_from({name: [answer.given, answer.value] for name, answer in form.answers.items()})

    def learn_from(self, slots: Mapping[str, object]) -> None:
        for name in self.names:
            self._learn(slots.get(name))

    def _learn(self, value: object) -> None:
        if isinstance(value, list | tuple | set | dict):
            for item in value.values() if isinstance(value, dict) else value:
                self._learn(item)
        elif not isinstance(value, bool) and len(text := printed(value)) >= SHORTEST and text not in self._secrets:
            self._secrets |= {text, str(value), quote(text, safe="")}
            self._redactor = None

    @property
    def redactor(self) -> Redactor | None:
        if self._secrets and not self._redactor:
            self._redactor = Redactor([Rule(phrases=tuple(self._secrets), whole_words=True, replacement=MASK)])
        return self._redactor

    def text(self, text: str) -> str:
        return Redaction(self.redactor).whole(text) if self.redactor else text

    def slots(self, slots: Mapping[str, Any]) -> dict[str, Any]:
        return {name: MASK if name in self.names and v is not None else self._deep(v) for name, v in slots.items()}

    def _deep(self, value: Any) -> Any:
        if isinstance(value, dict):
            return self.slots(value)
        if isinstance(value, list):
            return [self._deep(item) for item in value]
        if isinstance(value, str):
            return self.text(value)
        return MASK if str(value) in self._secrets else value

    def apply_to(self, event: Event) -> None:
        if self.covers_message and isinstance(event, UserMessageEvent):
            event.payload.text = MASK
        match record := event.payload:
            case ModelCall():
                self._apply_to_model_call(record)
            case HttpCall():
                record.text = self.json_text(record.text)
            case ScriptRun() if record.field in self.names:
                record.input, record.result = (None if v is None else MASK for v in (record.input, record.result))
            case ValueRefused() if record.input is not None and (self.covers_message or record.field in self.names):
                record.input = MASK
        self._apply_to_record(record)

    def json_text(self, text: str) -> str:
        """JSON stays JSON, and a value is found however it was escaped."""
        with suppress(ValueError):
            if (masked := self._deep(parsed := from_json(text))) != parsed:
                return to_json(masked).decode()
        return self.text(text)

    def _apply_to_model_call(self, call: ModelCall) -> None:
        if call.chunks and (masked := self.text(call.text)) != call.text:
            call.chunks = [len(masked)]
        if not self.covers_message:
            return
        for made in (made for source in (call.tool_calls, *(m.tool_calls for m in call.messages)) for made in source):
            made.arguments = MASK
        if latest := next((message for message in reversed(call.messages) if message.role == "user"), None):
            call.prompt = MASK if latest is call.messages[0] else call.prompt
            latest.content = MASK

    def _apply_to_record(self, record: BaseModel) -> None:
        for key, value in record:
            if key == "failed_slots":
                setattr(record, key, {name: self.text(message) for name, message in value.items()})
            elif key in _FREE_TEXT or key in _SLOTS:
                setattr(record, key, self._deep(value))
            else:
                for inner in value if isinstance(value, list) else [value]:
                    if isinstance(inner, BaseModel):
                        self._apply_to_record(inner)


def shown_slots(state: State) -> dict[str, Any]:
    """The slots as JSON, for anyone outside the bot."""
    slots: dict[str, Any] = to_jsonable_python(state.slots)
    return Mask(state).slots(slots) if state.sensitive else slots
