from shared import Choices


class choices(Choices):
    async def run(self, tracker_api):
        # Earlier answers are there with tracker_api.get_slot().
        # A choice is a text, or a label with its value.
        return [{"label": f"{hour}:00", "value": hour} for hour in (9, 11, 14)]
