from shared import AdvancedStreamProcessor, redact

WORDS = {"cheap": "affordable", "confidential": "internal"}


class processor(AdvancedStreamProcessor):
    async def run(self, tracker_api, event_stream):
        # Each step reads what the one before it lets through.
        stream = event_stream
        for old, new in WORDS.items():
            stream = redact(stream, old, replacement=new, whole_words=True)
        async for text in stream:
            yield text
