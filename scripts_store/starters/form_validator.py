from loguru import logger
from shared import FormValidator


class form_validator(FormValidator):
    async def run(self, tracker_api, validated_slots):
        # Runs once every required field has its value.
        logger.info("Checking {}", list(validated_slots))

        # A rule across two fields: put in your own names.
        start = validated_slots.get("start_date")
        end = validated_slots.get("end_date")
        if start and end and end < start:
            raise ValueError("The end cannot be before the start.")

        # What you return is stored, changed values included.
        return validated_slots
