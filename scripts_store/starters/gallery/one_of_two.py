from shared import FormValidator

# Optional fields, of which one must have a value.
CONTACTS = ("email", "phone")


class form_validator(FormValidator):
    async def run(self, tracker_api, validated_slots):
        # An optional field without a value is absent.
        if not any(name in validated_slots for name in CONTACTS):
            raise ValueError("We need an email or a phone number.")

        return validated_slots
