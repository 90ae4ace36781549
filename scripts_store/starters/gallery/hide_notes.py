from shared import AdvancedStreamProcessor

OPEN, CLOSE = "<note>", "</note>"


class processor(AdvancedStreamProcessor):
    async def run(self, tracker_api, event_stream):
        held, hiding = "", False
        async for event in event_stream:
            held += event.payload.text or ""
            while (tag := CLOSE if hiding else OPEN) in held:
                before, _, held = held.partition(tag)
                yield "" if hiding else before
                hiding = not hiding

            # The end may be the first half of a tag.
            cut = held.rfind("<")
            if cut < 0 or not tag.startswith(held[cut:]):
                cut = len(held)
            yield "" if hiding else held[:cut]
            held = held[cut:]
        yield "" if hiding else held
