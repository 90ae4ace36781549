"""Names of months and weekdays in both languages, folded."""

from runtime.engine.answers.spelling import vocabulary


def _numbered(listing: str, start: int) -> dict[str, int]:
    return {name: number for number, names in enumerate(listing.split(","), start) for name in names.split()}


MONTHS = _numbered(
    """january januar jaenner jan, february februar feb, march maerz marz mar maer mrz, april apr, may mai,
    june juni jun, july juli jul, august aug, september sept sep, october oktober oct okt, november nov,
    december dezember dec dez""",
    start=1,
)
WEEKDAYS = _numbered(
    """monday montag, tuesday dienstag tues, wednesday mittwoch, thursday donnerstag thurs thur thu,
    friday freitag fri, saturday samstag sonnabend, sunday sonntag""",
    start=0,
)
# These are ordinary words too, and name a day only beside a date or with nothing else around.
SHORT_WEEKDAYS = _numbered("mon mo, tue di, wed mi, do, fr, sat sa, sun so", start=0)

MONTH = f"(?:{'|'.join(MONTHS)})(?![a-z])"
WEEKDAY = f"(?:{'|'.join(WEEKDAYS)})(?![a-z])"
# A lone ordinal is a day only where no noun follows it: "the 3rd works", but not "the 3rd floor".
_FOLLOWERS = (
    "please|at|is|would|works|then|or|and|for (?:\\d+|us)|around|in the|sounds|suits|thanks"
    "|bitte|um|gegen|ist|waere|passt|geht|wieder|zurueck|oder|fuer"
)
NO_NOUN = rf"(?= ?(?:[^\w '-]|$)| [-\d]| (?:{_FOLLOWERS})\b)"
MONTH_NAMES = frozenset(MONTHS) - {"may"}  # mostly the verb when it has no day

# Left over beside a date or a time, these shift it, repeat it, or put it in another zone.
CALENDAR_QUALIFIERS = MONTH_NAMES | vocabulary("""
    once twice times daily weekly monthly einmal zweimal taeglich woechentlich
    next last previous past following every each other ago later earlier early late latest earliest prior since through
    day days week weeks weekend fortnight month months year years hour hours minute minutes mins eve
    half quarter plus minus shortly easter christmas black holiday noon midnight
    naechste naechsten naechster naechstes uebernaechste uebernaechsten uebernaechster letzte letzten letzter letztes
    vorletzten vorige vorigen vergangene vergangenen kommende kommenden folgende folgenden darauf danach davor jeden
    spaeter frueher seit tag tage tagen woche wochen wochenende monat monate monaten monats jahr jahre jahren jahres
    stunde stunden minuten halb viertel dreiviertel kurz ostern weihnachten pfingsten advent mitternacht
    utc gmt cet cest mez mesz bst est edt cst cdt mst mdt pst pdt et pt ct aest jst eastern pacific central zone
""")
