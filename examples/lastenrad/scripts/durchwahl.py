from shared import AdvancedStreamProcessor
from shared import LLMStreamedUtteranceFinishedEventPayload as Ende

DURCHWAHL = "4711"


class processor(AdvancedStreamProcessor):
    async def run(self, tracker_api, event_stream):
        # Ziffern am Ende eines Stücks warten auf das nächste: Die Zahl könnte weitergehen.
        offen = ""
        async for event in event_stream:
            text = offen + (event.payload.text or "")
            fertig = text if isinstance(event.payload, Ende) else text.rstrip("0123456789")
            offen = text[len(fertig) :]
            event.payload.text = fertig.replace(DURCHWAHL, "(auf Anfrage)")
            yield event
