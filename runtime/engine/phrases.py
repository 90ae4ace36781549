"""The built-in replies."""

from dataclasses import dataclass
from datetime import date, datetime

from runtime.bot.expressions import printed
from runtime.bot.model import Language
from runtime.bot.slots import FieldType


@dataclass(frozen=True)
class Phrases:
    apology: str
    not_understood: str
    not_found: str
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
    did_you_mean: str
    really_cancel: str
    cancel_it: str
    gave_up: str
    why: str
    no_choices: str
    read_back: str
    is_that_right: str
    keep_all: str
    getting_a_person: str
    no_person: str
    date_format: str
    decimal_mark: str
    expected: dict[FieldType, str]
    limits: dict[str, str]

    def spoken(self, value: object) -> str:
        """A value as a reply shows it."""
        if isinstance(value, bool):
            return self.yes if value else self.no
        if isinstance(value, date):
            return value.strftime(f"{self.date_format}, %H:%M" if isinstance(value, datetime) else self.date_format)
        return printed(value).replace(".", self.decimal_mark) if isinstance(value, float) else printed(value)


PHRASES: dict[Language, Phrases] = {
    "en": Phrases(
        apology="Sorry, something went wrong on my side. Please try again.",
        not_understood="Sorry, I did not understand that.",
        not_found="Sorry, I could not find anything about that.",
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
        did_you_mean="Did you mean one of these?",
        really_cancel="Would you like to cancel? Otherwise, let's go on.",
        cancel_it="Cancel",
        gave_up="We do not seem to be getting anywhere, so I have stopped here. You can start again at any time.",
        why="I need it to take care of your request. You can also say cancel.",
        no_choices="There is nothing to choose from for that.",
        read_back="Here is what I have:",
        is_that_right="Is that right?",
        keep_all="Nothing",
        getting_a_person="I am getting a person for you. One moment, please.",
        no_person="Sorry, nobody is free right now.",
        date_format="%A, %d %B %Y",
        decimal_mark=".",
        limits={
            "min": "It must be at least {}.",
            "max": "It can be at most {}.",
            "earliest": "It cannot be before {}.",
            "latest": "It cannot be after {}.",
            "min_characters": "It needs at least {} characters.",
            "max_characters": "It can have at most {} characters.",
            "min_items": "Please name at least {}.",
            "max_items": "Please name at most {}.",
            "pattern": "That does not have the right form.",
            "future": "It cannot be in the past.",
            "past": "It cannot be in the future.",
        },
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
        not_found="Dazu habe ich leider nichts gefunden.",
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
        did_you_mean="Meinten Sie eines davon?",
        really_cancel="Möchten Sie abbrechen? Sonst machen wir weiter.",
        cancel_it="Abbrechen",
        gave_up="Wir kommen so leider nicht weiter, deshalb höre ich hier auf. Sie können jederzeit neu beginnen.",
        why="Ich brauche die Angabe für Ihr Anliegen. Sie können auch abbrechen.",
        no_choices="Dafür steht leider nichts zur Auswahl.",
        read_back="Das habe ich notiert:",
        is_that_right="Stimmt das so?",
        keep_all="Nichts",
        getting_a_person="Ich hole jemanden aus unserem Team dazu. Einen Moment, bitte.",
        no_person="Leider ist gerade niemand erreichbar.",
        date_format="%d.%m.%Y",
        decimal_mark=",",
        limits={
            "min": "Der Wert muss mindestens {} sein.",
            "max": "Der Wert darf höchstens {} sein.",
            "earliest": "Frühestens möglich ist {}.",
            "latest": "Spätestens möglich ist {}.",
            "min_characters": "Es müssen mindestens {} Zeichen sein.",
            "max_characters": "Es dürfen höchstens {} Zeichen sein.",
            "min_items": "Bitte nennen Sie mindestens {}.",
            "max_items": "Bitte nennen Sie höchstens {}.",
            "pattern": "Das hat nicht die richtige Form.",
            "future": "Das darf nicht in der Vergangenheit liegen.",
            "past": "Das darf nicht in der Zukunft liegen.",
        },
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
