from shared import Processor, redact


class processor(Processor):
    async def run(self, tracker_api, value):
        value = redact(value, presets="email", replacement="[email hidden]")
        return redact(value, presets="phone", replacement="[number hidden]")
