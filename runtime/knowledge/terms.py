"""The words by which passages are found. The index and the question go through the same code."""

import re
import unicodedata
from functools import lru_cache

from py_rust_stemmers import SnowballStemmer

from runtime.bot.model import Language
from runtime.matching.texts import FUNCTION_WORDS

# Chinese and Japanese have no spaces, so each pair of their characters counts as a word.
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(rf"[{_UNSPACED}]+|[^\W_{_UNSPACED}]+")
_IS_UNSPACED = re.compile(rf"[{_UNSPACED}]")
_MORE_FUNCTION_WORDS: dict[Language, str] = {
    "en": (
        "about also am any anything as but by get got had he hello her here hey hi him his if into just know may might "
        "much must no not ok okay really she should so some something t tell than thank thanks their them then these "
        "they those too us very were which who whom why wonder wondering yes"
    ),
    "de": (
        "aber als also auch aus bei beim bis da dafür damit danke dann darf dass dazu denn dies diese diesem diesen "
        "dieser dieses doch dort dürfen eigentlich eines er etwas euch euer eure hallo hier ihm ihn ihrem ihren ihrer "
        "ins ja könnte mal man muss müssen nach nein nicht noch nur ob sagen schon sehr sein seine sich so soll um "
        "unser unsere viel vom vor war warum welche welchem welchen welcher welches wenn wer werden wieso wieviel wird "
        "wissen über hoch"
    ),
}
STOP_WORDS = {
    language: frozenset(f"{FUNCTION_WORDS[language]} {more}".casefold().split())
    for language, more in _MORE_FUNCTION_WORDS.items()
}
_STEMMERS = {"en": SnowballStemmer("english"), "de": SnowballStemmer("german")}
_SPELT_OUT_UMLAUT = re.compile(r"(?<=[aou])e")
MAX_TERM_CHARACTERS = 60


def words_in(text: str) -> list[str]:
    return _WORD.findall(unicodedata.normalize("NFKC", text).casefold())


def terms_in(text: str, language: Language) -> list[str]:
    return [term for word in words_in(text) for term in _terms(word, language)]


@lru_cache(maxsize=2**16)
def _terms(word: str, language: Language) -> tuple[str, ...]:
    if word in STOP_WORDS[language]:
        return ()
    if _IS_UNSPACED.match(word):
        return tuple(word[start : start + 2] for start in range(max(len(word) - 1, 1)))
    plain = "".join(c for c in unicodedata.normalize("NFD", word[:MAX_TERM_CHARACTERS]) if not unicodedata.combining(c))
    return (_STEMMERS[language].stem_word(_SPELT_OUT_UMLAUT.sub("", plain) if language == "de" else plain),)
