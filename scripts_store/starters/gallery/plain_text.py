from shared import StreamProcessor

MARKS = str.maketrans("", "", "*`")


class processor(StreamProcessor):
    async def run(self, tracker_api, chunk_text):
        # No cut can split a single character, so this is safe.
        return chunk_text.translate(MARKS)
