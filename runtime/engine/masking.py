"""Keeps secrets and the values of sensitive slots out of all that is logged, stored as history, or shown.

A sensitive value stays in the state, where the bot needs it. A secret does not.
"""

from collections.abc import Collection, Mapping
from contextlib import suppress
from hashlib import blake2b
from secrets import token_hex
from typing import Any, TypeVar
from urllib.parse import quote

from pydantic import BaseModel
from pydantic_core import from_json, to_json, to_jsonable_python

from runtime.bot.expressions import printed
from runtime.engine.events import (
    Event,
    Failure,
    HttpCall,
    MessageButton,
    ModelCall,
    ScriptLog,
    ScriptRun,
    UnclaimedEvent,
    UserMessageEvent,
    ValueRefused,
)
from runtime.engine.secrecy import MASK as MASK
from runtime.engine.secrecy import Secrets
from runtime.engine.state import State
from runtime.sdk.protocol import MAX_LOG_CHARACTERS
from runtime.sdk.redaction import Redaction, Redactor, Rule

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
    "image",
    "attachment",
    "content",
    "written",
    "input",
    "result",
    "folder",
    "file",
    "heading",
}
_SLOTS = {"slots", "validated_slots", "value"}
Value = TypeVar("Value")


class Mask:
    def __init__(self, state: State, secrets: Secrets | None = None) -> None:
        self.names: Collection[str] = state.sensitive
        self._state, self.secrets = state, secrets
        self.is_needed = bool(self.names or secrets)
        self.covers_message = False
        """The user's message holds such a value, in who knows which spelling."""
        self._values: set[str] = set()
        self._redactor: Redactor | None = None
        if self.names:
            self.learn_from(state.slots)
            for form in (frame.form for frame in state.stack if frame.form):
                self.learn_from({name: [answer.given, answer.value] for name, answer in form.answers.items()})

    def learn_from(self, slots: Mapping[str, object]) -> None:
        for name in self.names:
            self.learn(slots.get(name))

    def learn(self, value: object) -> None:
        if isinstance(value, list | tuple | set | dict):
            for item in value.values() if isinstance(value, dict) else value:
                self.learn(item)
        elif not isinstance(value, bool) and len(text := printed(value)) >= SHORTEST and text not in self._values:
            self._values |= {text, str(value), quote(text, safe="")}
            self._redactor = None

    @property
    def redactors(self) -> list[Redactor]:
        if self._values and not self._redactor:
            self._redactor = Redactor([Rule(phrases=tuple(self._values), whole_words=True, replacement=MASK)])
        return [redactor for redactor in (self._redactor, self.secrets) if redactor]

    def text(self, text: str) -> str:
        return Redaction(*self.redactors).whole(text) if self._values else self.without_secrets(text)

    def fingerprint(self, text: str) -> str:
        """Without the salt, an author could try out every PIN. A secret counts as the same when it is renewed."""
        self._state.salt = self._state.salt or token_hex(12)
        written = self.without_secrets(text).encode(errors="surrogatepass")
        return blake2b(written, key=self._state.salt.encode(), digest_size=8).hexdigest()

    def without_secrets(self, value: Value) -> Value:
        return self.secrets.hidden(value) if self.secrets else value

    def values_without_secrets(self, values: Mapping[str, object]) -> Mapping[str, object]:
        return self.without_secrets(dict(values)) if self.secrets else values

    def clear_of_secrets(self, state: State) -> None:
        """For what came by another way than a script or an answer: typed by the user, or stored before it was one."""
        forms = [form for frame in state.stack for form in (frame.form, *frame.finished.values()) if form]
        held = [state.slots, *(values for frame in state.stack for values in (frame.offered, frame.shadowed))]
        for form in forms:
            held += form.parked, form.guesses, form.prefills, form.result
            for answer in form.answers.values():
                answer.given, answer.value = self.without_secrets((answer.given, answer.value))
            for choices in form.choices.values():
                choices.basis, choices.values = self.without_secrets((choices.basis, choices.values))
        for values in held:
            values.update(self.values_without_secrets(values))

    def slots(self, slots: Mapping[str, Any]) -> dict[str, Any]:
        return {name: MASK if name in self.names and v is not None else self._deep(v) for name, v in slots.items()}

    def _deep(self, value: Any) -> Any:
        if isinstance(value, dict):
            return self.slots(value)
        if isinstance(value, list):
            return [self._deep(item) for item in value]
        if isinstance(value, str):
            return self.text(value)
        return MASK if str(value) in self._values else self.without_secrets(value)

    def apply_to(self, event: Event) -> None:
        if self.covers_message and isinstance(event, UserMessageEvent | UnclaimedEvent):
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
            case ScriptLog():
                record.message = self._if_cut(record.message)
            case Failure() if self.secrets:
                record.message = self.secrets.hidden_in_error(self._if_cut(record.message))
                record.traceback = record.traceback and self.secrets.hidden_in_error(self._if_cut(record.traceback))
        self._apply_to_record(record)

    def _if_cut(self, text: str) -> str:
        """A worker cuts what is too long, maybe through a secret, and then strips the line break at its end."""
        return self.secrets.hidden_in_excerpt(text) if self.secrets and len(text) >= MAX_LOG_CHARACTERS - 1 else text

    def json_text(self, text: str) -> str:
        """JSON stays JSON, and a value is found however it was escaped."""
        with suppress(ValueError):
            if (masked := self._deep(self.without_secrets(parsed := from_json(text)))) != parsed:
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
        if isinstance(record, MessageButton):
            record.payload = self.without_secrets(record.payload)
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
