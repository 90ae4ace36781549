"""Makes one text of all that a turn says, piece by piece, so that a streamed answer is the same as a whole one."""

from dataclasses import dataclass
from urllib.parse import quote

from pydantic_core import to_json

from runtime.bot.model import Language
from runtime.conversations.outbox import Outbox
from runtime.engine.events import BotMessage, BotMessageEvent, Event, MessageAbortedEvent, Source

URL_PUNCTUATION = "%/:?#[]@!$&'()*+,;="


@dataclass(frozen=True)
class Remarks:
    """What stands in for the parts of a chat window that this protocol lacks."""

    sources: str
    page: str
    team: str
    broke_off: str
    lost: str
    with_the_team: str
    noted: str


REMARKS: dict[Language, Remarks] = {
    "en": Remarks(
        sources="Sources",
        page="page",
        team="Our team",
        broke_off="(That reply broke off. Please disregard it.)",
        lost="(I could not pick up our earlier messages, so I am starting afresh.)",
        with_the_team="(Our team has your message. Their answer will show here when you next write.)",
        noted="All right.",
    ),
    "de": Remarks(
        sources="Quellen",
        page="Seite",
        team="Unser Team",
        broke_off="(Diese Antwort ist abgebrochen. Bitte beachten Sie sie nicht.)",
        lost="(Ich konnte nicht an unsere früheren Nachrichten anknüpfen und beginne neu.)",
        with_the_team="(Unser Team hat Ihre Nachricht. Die Antwort erscheint hier, sobald Sie wieder schreiben.)",
        noted="In Ordnung.",
    ),
}


class Writer(Outbox):
    """Its frames are `{"text": …}`. Where nothing is streamed, a message that breaks off leaves no trace."""

    def __init__(self, language: Language, *, streams: bool) -> None:
        super().__init__()
        self.remarks, self._streams = REMARKS[language], streams
        self._pieces: list[str] = []
        self._is_in_message = False

    @property
    def text(self) -> str:
        return "".join(self._pieces)

    def paragraph(self, text: str) -> None:
        if text:
            self._write(f"\n\n{text}" if self._pieces else text)

    def _write(self, piece: str) -> None:
        self._pieces.append(piece)
        if self._streams:
            self.put({"text": piece})

    def on_delta(self, text: str) -> None:
        if self._streams and text:
            (self._write if self._is_in_message else self.paragraph)(text)
            self._is_in_message = True

    def on_partial_data(self, data: object) -> None:
        """It could not be replaced by the next."""

    def on_event(self, event: Event) -> None:
        if isinstance(event, BotMessageEvent):
            self.message(event.payload)
        elif isinstance(event, MessageAbortedEvent) and self._is_in_message and event.payload.text:
            self._is_in_message = False
            self.paragraph(self.remarks.broke_off)

    def message(self, message: BotMessage) -> None:
        if not self._is_in_message:
            self.paragraph(f"**{self.remarks.team}:** {message.text}" if message.human else message.text)
        self._is_in_message = False
        if message.link:
            link = f"<{quote(message.link, safe=URL_PUNCTUATION)}>"
            self.paragraph(f"![]({link})" if message.image else link)
        if message.structured is not None:
            self.paragraph(f"```json\n{to_json(message.structured, indent=2).decode()}\n```")
        if named := "; ".join(dict.fromkeys(map(self._source, message.sources))):
            self.paragraph(f"{self.remarks.sources}: {named}")
        # The engine takes a button's title for a click on it. Numbers could be answers themselves.
        self.paragraph("\n".join(f"- {button.title}" for button in message.buttons))

    def _source(self, source: Source) -> str:
        page = f"{self.remarks.page} {source.page}" if source.page else ""
        return ", ".join(filter(None, (source.file, page, source.heading)))
