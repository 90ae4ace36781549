"""What of a text is compared."""

import re
import unicodedata

from runtime.bot.model import Language
from runtime.engine.words import letter_words

MAX_CHARACTERS = 500  # a request is stated early, and a model's cost grows with the square of the length

_ADDRESS = re.compile(r"(?<!\S)(?:\S+@\S+|https?://\S+|www\.\S+)")
FUNCTION_WORDS: dict[Language, str] = {
    "en": (
        "a an the i me my we our you your it its this that there is are am was be been do does did have has can could "
        "would will to of for in on at with from and or s d m ll ve re what how where when want like need please"
    ),
    "de": (
        "der die das den dem des ein eine einen einem einer ich mir mich mein meine meinen meinem meiner wir uns du "
        "dir sie ihr ihre ihnen es ist sind bin habe hab hat haben habt kann kannst können möchte will würde hätte "
        "gern gerne zu zum zur von für in im am an auf mit und oder was wie wo wann gibt bitte"
    ),
}
_STOCK_REPLIES = (
    "yes yeah yep no nope ok okay sure fine right maybe please thanks thank sorry "
    "ja jo jawohl nein nee nö doch klar genau gut gern gerne vielleicht bitte danke dankeschön vielen dank"
)
_REPLY_WORDS = frozenset(_STOCK_REPLIES.split())
_SKIPPED = {language: frozenset(words.split()) for language, words in FUNCTION_WORDS.items()}


def cleaned(text: str) -> str:
    """Without email and web addresses, whose parts look like words but ask for nothing."""
    text = unicodedata.normalize("NFKC", text.lstrip()[:MAX_CHARACTERS]).encode(errors="ignore").decode()
    return " ".join(_ADDRESS.sub(" ", text[:MAX_CHARACTERS]).split())


def content_words(text: str, language: Language) -> list[str]:
    """All words if none has content, as in "how are you"."""
    words = letter_words(text)
    return [word for word in words if word not in _SKIPPED[language]] or words


def is_stock_reply(text: str, language: Language) -> bool:
    """Embedding models put these next to each other and to greetings: "yes" by "nope", "danke" by "hallo"."""
    return _REPLY_WORDS.issuperset(content_words(text, language))
