from shared import StreamProcessor

LIMIT = 120


class processor(StreamProcessor):
    # Each reply gets a new instance, so `self` can count.
    seen = 0

    async def run(self, tracker_api, chunk_text):
        room = LIMIT - self.seen
        self.seen += len(chunk_text)
        if room < 0:
            return ""
        return chunk_text[:room] + ("…" if self.seen > LIMIT else "")
