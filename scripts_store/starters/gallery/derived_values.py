from shared import FormValidator

PRICE_PER_NIGHT = 80


class form_validator(FormValidator):
    async def run(self, tracker_api, validated_slots):
        # Put in the names of your own date fields.
        start = validated_slots.get("start_date")
        end = validated_slots.get("end_date")
        if not (start and end):
            return validated_slots

        nights = (end - start).days
        if nights < 1:
            raise ValueError("A stay is at least one night.")

        # Further keys become slots, such as {{ price }}.
        price = nights * PRICE_PER_NIGHT
        return {**validated_slots, "nights": nights, "price": price}
