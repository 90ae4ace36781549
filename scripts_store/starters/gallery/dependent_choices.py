from shared import Choices

ROOMS = {
    "Berlin": ["Spree", "Havel"],
    "Hamburg": ["Alster", "Elbe"],
}


class choices(Choices):
    async def run(self, tracker_api):
        # Let the field depend on `city`, so that this runs
        # again when the user changes that answer.
        return ROOMS.get(tracker_api.get_slot("city"), [])
