from loguru import logger
from shared import Action

POUNDS_A_NIGHT = {"Garden": 80, "Lake view": 110}


class action(Action):
    async def run(self, tracker_api):
        slots = tracker_api.slots
        nights = (slots["end_date"] - slots["start_date"]).days
        logger.info("{} nights in the {} room", nights, slots["room"])

        tracker_api.set_slot("nights", nights)
        tracker_api.set_slot("total", nights * POUNDS_A_NIGHT[slots["room"]])
