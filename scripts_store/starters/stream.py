from shared import StreamProcessor


class processor(StreamProcessor):
    async def run(self, tracker_api, chunk_text):
        # Runs for each chunk, which may be part of a word.
        # To find words or phrases, use advanced streaming.
        return chunk_text.upper()
