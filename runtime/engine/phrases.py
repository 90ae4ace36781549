"""The built-in replies."""

from dataclasses import dataclass

from runtime.bot.model import Language
from runtime.bot.nodes import FieldType


@dataclass(frozen=True)
class Phrases:
    apology: str
    not_understood: str
    unknown_command: str
    bad_values: str
    restarted: str
    cancelled: str
    nothing_to_cancel: str
    ask: str
    ambiguous: str
    refused: str
    could_not_check: str
    form_refused: str
    which_to_change: str
    try_again: str
    keep: str
    leave_out: str
    yes: str
    no: str
    expected: dict[FieldType, str]


PHRASES: dict[Language, Phrases] = {
    "en": Phrases(
        apology="Sorry, something went wrong on my side. Please try again.",
        not_understood="Sorry, I did not understand that.",
        unknown_command="Sorry, I do not know that command. You can leave this form with /cancel.",
        bad_values='I could not read the values in that message. Write them like {"name": "Ada"}.',
        restarted="Let's start again.",
        cancelled="All right, I have cancelled that.",
        nothing_to_cancel="There is nothing to cancel.",
        ask="Please tell me: {field}",
        ambiguous="I can read that in more than one way.",
        refused="Sorry, I cannot accept that.",
        could_not_check="Sorry, I could not check that just now.",
        form_refused="The form as a whole was not accepted.",
        which_to_change="Which answer would you like to change?",
        try_again="Try again",
        keep="Keep my earlier answer",
        leave_out="Leave it out",
        yes="Yes",
        no="No",
        expected={
            "text": "I need an answer in words.",
            "integer": "I need one whole number, such as 4.",
            "number": "I need one number, such as 2.5.",
            "boolean": "Please answer yes or no.",
            "date": "I need one date, such as 3 April or tomorrow.",
            "time": "I need one time of day, such as 19:30 or 7:30 pm.",
            "datetime": "I need a date and a time, such as 3 April at 7:30 pm.",
            "email": "I need one email address, such as name@example.com.",
            "phone": "I need one phone number, with its area code.",
            "choice": "Please choose one of these: {choices}.",
            "list": "I need one or more items, with commas between them.",
        },
    ),
    "de": Phrases(
        apology="Entschuldigung, bei mir ist etwas schiefgegangen. Bitte versuchen Sie es noch einmal.",
        not_understood="Entschuldigung, das habe ich nicht verstanden.",
        unknown_command="Diesen Befehl kenne ich nicht. Mit /cancel verlassen Sie dieses Formular.",
        bad_values='Die Werte in dieser Nachricht konnte ich nicht lesen. Schreiben Sie sie so: {"name": "Ada"}.',
        restarted="Fangen wir von vorn an.",
        cancelled="In Ordnung, ich habe das abgebrochen.",
        nothing_to_cancel="Es gibt nichts abzubrechen.",
        ask="Bitte nennen Sie mir: {field}",
        ambiguous="Das lässt sich auf mehr als eine Art lesen.",
        refused="Das kann ich leider nicht annehmen.",
        could_not_check="Das konnte ich gerade leider nicht prüfen.",
        form_refused="Das Formular wurde als Ganzes nicht angenommen.",
        which_to_change="Welche Angabe möchten Sie ändern?",
        try_again="Noch einmal versuchen",
        keep="Bisherige Angabe behalten",
        leave_out="Weglassen",
        yes="Ja",
        no="Nein",
        expected={
            "text": "Ich brauche eine Antwort in Worten.",
            "integer": "Ich brauche eine ganze Zahl, etwa 4.",
            "number": "Ich brauche eine Zahl, etwa 2,5.",
            "boolean": "Bitte antworten Sie mit Ja oder Nein.",
            "date": "Ich brauche ein Datum, etwa 3. April oder morgen.",
            "time": "Ich brauche eine Uhrzeit, etwa 19:30.",
            "datetime": "Ich brauche Datum und Uhrzeit, etwa 3. April um 19:30.",
            "email": "Ich brauche eine E-Mail-Adresse, etwa name@example.com.",
            "phone": "Ich brauche eine Telefonnummer mit Vorwahl.",
            "choice": "Bitte wählen Sie eines davon: {choices}.",
            "list": "Ich brauche einen oder mehrere Einträge, durch Kommas getrennt.",
        },
    ),
}
