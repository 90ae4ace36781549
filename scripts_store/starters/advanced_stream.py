from shared import AdvancedStreamProcessor, redact

HIDDEN = ["confidential", "internal only"]


class processor(AdvancedStreamProcessor):
    async def run(self, tracker_api, event_stream):
        # Finds a phrase wherever the model's chunks happen to cut it.
        # What you yield is sent.
        async for text in redact(event_stream, HIDDEN):
            yield text
