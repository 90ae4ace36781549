from shared import AdvancedStreamProcessor, redact

DURCHWAHL = "4711"


class processor(AdvancedStreamProcessor):
    async def run(self, tracker_api, event_stream):
        # Das Modell kann mitten in der Zahl abschneiden. redact hält zurück, was noch zu ihr werden könnte.
        async for text in redact(event_stream, DURCHWAHL, replacement="(auf Anfrage)"):
            yield text
