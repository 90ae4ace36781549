"""Decides whether the words around a value leave it standing. All text here is folded.

Both languages share each list, since people mix them and a needless refusal is cheap.
"""

import re

from runtime.engine.answers.expected import Unreadable
from runtime.engine.answers.spelling import CUT, vocabulary
from runtime.engine.words import letter_words

FILLERS = vocabulary("""
    a actually address ah all am an and are at be can choose could d do e email fine for go going good great have hello
    hey hi hm hmm i id ill im is it its just let lets like ll m mail make me my need number of oh ok okay on one only
    option our perfect pick please pls prefer re s say should sorry sounds sure take thank thanks that thats the then
    there think this thx to uh um us use ve want we well will with works would yeah yes you
    adresse aeh aehm also auf bin bitte brauche brauchen dank danke dann das dem den denke der die doch ein eine einen
    es fuer geht gern gerne gut haben habe haette haetten hallo ich im in ist ja lautet lieber mein meine mir moechte
    moechten nehme nehmen nummer nur passt sagen sind so super und uns unter vielen waere will wir wuerde zwar
""")
NEGATIONS = vocabulary("""
    no not never neither nor none nobody nothing cannot cant dont doesnt didnt wont isnt arent wasnt wouldnt couldnt
    shouldnt havent nope non
    nein nicht nich nichts nie niemals niemand weder kein keine keinen keinem keiner keines keinesfalls ungern
""")
HEDGES = vocabulary("""
    maybe perhaps possibly might unsure unclear undecided depends depending if unless whether idea clue know knows dunno
    idk forgot wait moment but however although
    vielleicht vllt evtl eventuell moeglicherweise unsicher unklar wenn falls ob ahnung weiss vergessen warte
    aber jedoch
""")
ALTERNATIVES = vocabulary("or either between versus vs oder entweder zwischen bzw beziehungsweise")
_OBJECTIONS = vocabulary("""
    except excluding without instead than besides apart avoid hate dislike bad wrong impossible unavailable busy too
    cancel skip stop
    ausser ohne statt anstatt anstelle hasse schlecht falsch unmoeglich abbrechen stornieren
""")
_BOUNDS = vocabulary("""
    before after until till til within least most max maximum min minimum almost nearly
    vor nach bis binnen innerhalb mindestens hoechstens maximal minimal spaetestens fruehestens
""")
_DOUBTS = NEGATIONS | HEDGES | _OBJECTIONS | _BOUNDS
# A question still answers if it only proposes the value: "how about Friday?", but not "is the terrace heated?".
_PROPOSING = FILLERS | vocabulary("""
    how what about around possible available free work does get book come meet
    wie mit ginge moeglich frei bist du sie koennen koennten kann gegen noch
""")
_PROPOSAL = re.compile(r"\b(?:(?:how|what) about|wie waere?)\b")
_QUESTION_OPENER = re.compile(
    r"(?:^|[.,;!] ?|\b(?:and|und|ok|okay) )"
    r"(?:why|what|which|who|where|when|how|warum|wieso|weshalb|was|welche[mnrs]?|wer|wo|wann|wie|wieviele?)\b"
    r"|^(?:is|are|does|do you|can|could|gibt|haben sie|habt ihr|kann|koennen)\b"
)
_WH_WORDS = vocabulary("how what wie")
# Negative words that deny nothing: a courtesy, or the "no," that opens a correction.
COURTESY = re.compile(r"\b(?:no (?:problem|worries)|kein problem)\b")
_CORRECTION = re.compile(
    r"^(?:no|nope|nein|wrong)[,.!](?: (?:wait|wrong)[,.!])?|^no (?=it'?s for|it is for|make it)"
    rf"|(?:(?<={CUT})|(?<=people)) instead(?= ?(?:[,.!?]|please|$))|, if you (?:would|can|could)(?=[,.!]|$)"
)
# A polite order has the form of a question, but asks nothing.
_REQUEST = re.compile(
    r"\b(?:can|could|would|will) (?:you|we|i) (?:please )?"
    r"(?:book|reserve|schedule|arrange|set up|make (?:it|that|a|the)|get me|find me|try|change (?:it|that) to)\b"
    r"(?P<what>[^?.!]*)\??"
)
_BARE_PUNCTUATION = f" .,!\"'*{CUT}"
_COMPARISON = re.compile("[<>≤≥≠±👎❌🚫]")


def check_context(rest: str, *, bare: bool, qualifiers: frozenset[str] = frozenset()) -> None:
    """Refuses unless `rest`, the message without its value, is harmless. `qualifiers` adds words that are not."""
    if not rest.strip(_BARE_PUNCTUATION):
        return
    rest = _CORRECTION.sub("", COURTESY.sub("", rest)) if not bare else rest
    rest = _REQUEST.sub(r"\g<what>.", rest) if not bare else rest
    said = set(letter_words(rest))
    if said & ALTERNATIVES:
        raise Unreadable(ambiguous=True)
    if bare or said & _DOUBTS or said & qualifiers or "n't" in rest or _COMPARISON.search(rest):
        raise Unreadable
    if is_question(rest) and not _only_proposes(rest, said):
        raise Unreadable


def check_no_number_left(rest: str) -> None:
    """A second number is an alternative, the end of a range, or a part of the value that was not understood."""
    if any(map(str.isnumeric, rest)):
        raise Unreadable(ambiguous=True)


def is_question(text: str) -> bool:
    return "?" in text or _QUESTION_OPENER.search(text) is not None


def only_fillers(rest: str) -> bool:
    return FILLERS.issuperset(letter_words(rest))


def _only_proposes(rest: str, said: set[str]) -> bool:
    return said <= _PROPOSING and (said.isdisjoint(_WH_WORDS) or _PROPOSAL.search(rest) is not None)
