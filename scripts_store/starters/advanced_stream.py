import re

from shared import AdvancedStreamProcessor
from shared import LLMStreamedUtteranceFinishedEventPayload as Finished

HIDDEN = re.compile(r"confidential|internal\s+only", re.IGNORECASE)
SENTENCE_END = re.compile(r"(?<=[.!?])(?=\s)")


class processor(AdvancedStreamProcessor):
    async def run(self, tracker_api, event_stream):
        # Sends whole sentences, so that a phrase is found
        # wherever the model's chunks happen to cut it.
        held = ""
        async for event in event_stream:
            held += event.payload.text or ""
            if isinstance(event.payload, Finished):
                ready = [held]  # the rest, with or without a full stop
            else:
                *ready, held = SENTENCE_END.split(held)
            event.payload.text = HIDDEN.sub("[REDACTED]", "".join(ready))
            yield event
