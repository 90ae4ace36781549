import re

from shared import AdvancedStreamProcessor

WORDS = {"cheap": "affordable", "confidential": "internal"}
UNFINISHED_WORD = re.compile(r"\w*\Z")


def replaced(text):
    return re.sub(r"\w+", lambda word: WORDS.get(word[0], word[0]), text)


class processor(AdvancedStreamProcessor):
    async def run(self, tracker_api, event_stream):
        # Holds back no more than the word that is being written.
        held = ""
        async for event in event_stream:
            held += event.payload.text or ""
            cut = UNFINISHED_WORD.search(held).start()
            yield replaced(held[:cut])
            held = held[cut:]
        yield replaced(held)  # or the last word would be lost
