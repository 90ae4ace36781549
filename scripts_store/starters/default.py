from shared import Processor


class processor(Processor):
    async def run(self, tracker_api, value):
        # `value` is the whole reply. Return the text to send,
        # or None to send it as it is.
        return value.strip() + "\n\n(Written by an AI.)"
