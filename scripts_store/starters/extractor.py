import re

from shared import Extractor


class extractor(Extractor):
    async def run(self, tracker_api):
        # Return the value that the message holds, or None.
        message = tracker_api.get_latest_user_message()
        found = re.search(r"#(\d+)", message)
        return found and found[1]
