from shared import AdvancedStreamProcessor, sentences

UNWANTED = ("as an ai", "confidential")


class processor(AdvancedStreamProcessor):
    async def run(self, tracker_api, event_stream):
        # Each sentence comes whole, with the space after it.
        async for sentence in sentences(event_stream):
            if not any(words in sentence.lower() for words in UNWANTED):
                yield sentence
