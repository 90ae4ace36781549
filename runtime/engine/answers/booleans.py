"""Yes and no."""

import re

from runtime.engine.answers.context import ALTERNATIVES, COURTESY, FILLERS, HEDGES, NEGATIONS, is_question
from runtime.engine.answers.expected import Expected, Unreadable
from runtime.engine.answers.spelling import CUT, fold_answer, vocabulary
from runtime.engine.words import letter_words

# The plain words mean the same whatever follows. The others do not: "right now", "ok let me check", "no clue".
_PLAIN_YES = "yes+|yeah|yep|yup|ja+|jawohl|jep|jup"
_PLAIN_NO = "nope|nah|nein|nee+|noe|no(?= ?[,.!;]| -|$| (?:thanks|thank you|i|we|it)\\b)"
_EMPHASIS = "of course|absolutely|definitely|certainly|natuerlich|selbstverstaendlich|sicher|bestimmt|absolut|definitiv"
_YES = (
    rf"{_PLAIN_YES}|{_EMPHASIS}|y|j|jo|yea|true|sure(?: thing)?|ok|okay|alright|all right|correct|right|exactly|indeed"
    r"|agreed?|confirm(?:ed)?|affirmative|fine|sounds (?:good|great)|go ahead|please do|(?:i|we) (?:do|am|are|have)$"
    r"|wahr|(?:na |alles )?klar|gerne?|genau|richtig|korrekt|stimmt|passt|doch|einverstanden|in ordnung|auf jeden fall"
)
_NO = (
    rf"(?:{_EMPHASIS}|rather|lieber|eher|leider|bitte|stimmt|passt) (?:not|nicht)|{_PLAIN_NO}|no way|no+|n|ne|false"
    r"|never|negative|not (?:really|at all|ok|okay|correct|right|true)|(?:i |we )?(?:do not|don'?t) (?:think so|agree)"
    r"|(?:i|we) (?:do not|don'?t)$|disagree|incorrect|wrong|falsch|niemals|auf (?:gar )?keinen fall|keinesfalls"
    r"|(?:ich )?(?:denke|glaube) nicht(?=[,.!]|$)|nicht (?:wirklich|richtig|korrekt|einverstanden)"
)
_VERDICT = re.compile(rf"\b(?:(?P<no>{_NO})|{_YES})\b(?!')")
_PLAIN_OPENING = re.compile(rf"\W*(?:(?P<no>{_PLAIN_NO})|{_PLAIN_YES})\b")
_ANY_PLAIN_YES = re.compile(rf"\b(?:{_PLAIN_YES})\b")
_EMOJI = str.maketrans(dict.fromkeys("👍👌✅✔", " yes ") | dict.fromkeys("👎❌", " no ") | dict.fromkeys("🏻🏼🏽🏾🏿"))
_UNDECIDED = HEDGES | vocabulary("later check ask unsure spaeter schauen mal ueberlegen nachdenken")
# "Not sure", "no one" and "I'm fine" hold a yes or a no without being one.
_AROUND_A_VERDICT = (FILLERS | vocabulary("very totally said sagte sehr ganz leider")) - vocabulary(
    "a an one i im m am we me make let number option ein eine einen ich bin wir"
)
_SPEAKER = re.compile(
    r"\b(?:i|we|ich) (?=agree|confirm|disagree|think (?:yes|no)|said (?:yes|no)|sagte (?:ja|nein)|denke (?:ja|nein))"
)
_NOT_SURE = re.compile(r"(?:\bnot|n't|\bnicht) (?:\w+ )?(?:sure|certain|sicher|yet)\b|\bnoch nicht\b|\blet me\b")


def _folded(text: str) -> str:
    return " ".join(fold_answer(text).translate(_EMOJI).split()).rstrip(".! ")


def bare_verdict(text: str) -> bool | None:
    """Of a text that is nothing but a yes or a no."""
    whole = _VERDICT.fullmatch(_folded(text).strip("\"'*"))
    return whole["no"] is None if whole else None


def read_boolean(text: str, expected: Expected, bare: bool) -> bool:
    if bare:
        if (verdict := bare_verdict(text)) is None:
            raise Unreadable
        return verdict
    text = _folded(text)
    text = COURTESY.sub("", text).strip(", ")
    said = set(letter_words(text))
    if is_question(text) or said & _UNDECIDED or _NOT_SURE.search(text):
        raise Unreadable
    verdicts = {match["no"] is None for match in _VERDICT.finditer(text)}
    if verdicts and said & ALTERNATIVES:
        raise Unreadable(ambiguous=True)
    if opening := _PLAIN_OPENING.match(text):
        return _unless_taken_back(opening["no"] is None, text[opening.end() :], verdicts)
    if len(verdicts) != 1:
        raise Unreadable(ambiguous=bool(verdicts))
    if not _AROUND_A_VERDICT.issuperset(letter_words(_VERDICT.sub(CUT, _SPEAKER.sub("", text)))):
        raise Unreadable
    return verdicts.pop()


def _unless_taken_back(verdict: bool, rest: str, verdicts: set[bool]) -> bool:
    if verdict:
        taken_back = False in verdicts or "n't" in rest or not NEGATIONS.isdisjoint(letter_words(rest))
    else:
        taken_back = _ANY_PLAIN_YES.search(rest) is not None
    if taken_back:
        raise Unreadable(ambiguous=True)
    return verdict
