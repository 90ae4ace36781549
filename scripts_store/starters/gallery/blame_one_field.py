from shared import FieldError, FormValidator

SEATS = {"inside": 12, "terrace": 6}


class form_validator(FormValidator):
    async def run(self, tracker_api, validated_slots):
        # Put in the names of your own fields.
        guests = validated_slots.get("guests", 0)
        limit = SEATS.get(validated_slots.get("seat"))

        # FieldError asks again for one field and keeps the others.
        if limit and guests > limit:
            raise FieldError("guests", f"We seat at most {limit} there.")

        return validated_slots
