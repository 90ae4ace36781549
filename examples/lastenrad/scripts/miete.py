from shared import FieldError, FormValidator

EURO_PRO_TAG = 24


class form_validator(FormValidator):
    async def run(self, tracker_api, validated_slots):
        tage = (validated_slots["rueckgabe"] - validated_slots["abholung"]).days + 1
        if tage < 1:
            raise ValueError("Die Rückgabe kann nicht vor der Abholung liegen.")
        if tage > 14:
            raise FieldError("rueckgabe", "Wir vermieten höchstens 14 Tage am Stück.")
        if validated_slots.get("kindersitze", 1) not in (1, 2):
            raise FieldError("kindersitze", "Auf ein Rad passen ein oder zwei Kindersitze.")

        return {**validated_slots, "preis": tage * EURO_PRO_TAG}
