"""Regroups English, German, Chinese or Japanese text into sentences, wherever its chunks were cut.

A sentence keeps the white space after it, so the sentences together are the text. A line break ends one too.
"""

import re
from collections import deque

_CLOSERS = "\"'”“’‘»«›‹)]}*_`"
_OPENERS = "\"'„“‚‘»«›‹([{*_`"
_WIDE_STOPS = "。！？"
_WIDE_CLOSERS = "」』）】》”’)*"
_ABBREVIATIONS = """dr prof mr mrs ms st vs approx incl excl dept fig cf hr fr bzw ca ggf evtl inkl exkl zzgl bzgl bspw
    vgl nr abs tel sog mind geb dipl ing mio mrd"""
_ABBREVIATION = re.compile(rf"(?i:{'|'.join(_ABBREVIATIONS.split())})\.|(?!I\.$)(?:[^\W\d_]\.)+")
_BEFORE_A_NUMBER = re.compile(r"(?i:no|art|max|min|vol|pp|jan|feb|mar|apr|jun|jul|aug|sept?|o[ck]t|nov|de[cz]|.*str)\.")
_ORDINAL = re.compile(r"(?:\d{1,3}\.)+(?:[-–/]\d{1,2}\.)?")
_BEFORE_AN_ORDINAL = re.compile(r"(?<!\bI )\b(?i:am|im|vom|zum|zur|beim|der|die|das|den|dem|des|jede[mnrs]?)$")
_MONTH = re.compile(
    r"Januar|Februar|März|April|Mai|Ju[nl]i|August|(?:Septem|Okto|Novem|Dezem)ber|Jan|Feb|Mär|Apr|Aug|Sept?|Okt|Nov|Dez"
)


class Sentences:
    def __init__(self) -> None:
        self._held: list[str] = []
        self._word: list[str] = []
        self._gap: list[str] = []
        self._earlier: deque[str] = deque(maxlen=2)
        """The words before `_word` in its sentence."""
        self._after_wide_stop = False
        self._unless_a_month: int | None = None
        """Where the sentence ends, if the word that is being written turns out to be no month."""
        self._ready: list[str] = []

    def feed(self, text: str, *, last: bool = False) -> list[str]:
        for character in text:
            self._read(character)
        if last:
            self._settle_month()
            self._cut(len(self._held))
        ready, self._ready = self._ready, []
        return ready

    def _read(self, character: str) -> None:
        if not character.isalpha():
            self._settle_month()
        if character.isspace():
            self._gap.append(character)
        else:
            is_wide_stop = character in (_WIDE_STOPS + _WIDE_CLOSERS if self._after_wide_stop else _WIDE_STOPS)
            if self._word and (self._gap or (self._after_wide_stop and not is_wide_stop)):
                self._begin_word(character)
            self._gap.clear()
            self._word.append(character)
            self._after_wide_stop = is_wide_stop
        self._held.append(character)

    def _begin_word(self, first: str) -> None:
        word = "".join(self._word)
        self._word.clear()
        if self._after_wide_stop or "\n" in self._gap or self._ends_sentence(word.lstrip(_OPENERS), first):
            self._cut(len(self._held))
        else:
            self._earlier.append(word)

    def _ends_sentence(self, word: str, following: str) -> bool:
        if not word.rstrip(_CLOSERS).endswith((".", "!", "?", "…")) or following.islower() or following in ".!?…":
            return False
        if _ABBREVIATION.fullmatch(word) or (following.isdigit() and _BEFORE_A_NUMBER.fullmatch(word)):
            return False
        if not _ORDINAL.fullmatch(word):
            return True
        is_list_number = not any(map(str.isalnum, "".join(self._earlier)))
        if not (is_list_number or _BEFORE_AN_ORDINAL.search(" ".join(self._earlier))):
            self._unless_a_month = len(self._held)
        return False

    def _settle_month(self) -> None:
        end, self._unless_a_month = self._unless_a_month, None
        if end is not None and not _MONTH.fullmatch("".join(self._word)):
            self._cut(end)

    def _cut(self, end: int) -> None:
        if end:
            self._ready.append("".join(self._held[:end]))
        del self._held[:end]
        self._earlier.clear()
