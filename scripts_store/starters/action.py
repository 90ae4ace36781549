from loguru import logger
from shared import Action


class action(Action):
    async def run(self, tracker_api):
        # Later nodes can use this slot as {{ visits }}.
        visits = tracker_api.get_slot("visits", 0) + 1
        tracker_api.set_slot("visits", visits)
        logger.info("Visit number {}", visits)
