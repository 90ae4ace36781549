import re

from shared import Processor

EMAIL = re.compile(r"[\w.+-]+@[\w-]+(?:\.[\w-]+)+")
PHONE = re.compile(r"(?<![\w.-])(?:\+|0)\d[\d /-]{6,}\d")


class processor(Processor):
    async def run(self, tracker_api, value):
        value = EMAIL.sub("[email hidden]", value)
        return PHONE.sub("[number hidden]", value)
