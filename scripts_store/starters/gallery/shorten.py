import re

from shared import Processor

MAX_SENTENCES = 2


class processor(Processor):
    async def run(self, tracker_api, value):
        ends = list(re.finditer(r"[.!?](?=\s+\S)", value))
        if len(ends) < MAX_SENTENCES:
            return None  # short enough as it is
        return value[: ends[MAX_SENTENCES - 1].end()]
