from shared import Processor, sentences

MAX_SENTENCES = 2


class processor(Processor):
    async def run(self, tracker_api, value):
        found = sentences(value)
        if len(found) <= MAX_SENTENCES:
            return None  # short enough as it is
        return "".join(found[:MAX_SENTENCES]).rstrip()
