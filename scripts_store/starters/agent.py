from shared import PostProcessingAgent

PROMISES = ("i guarantee", "full refund")


class agent(PostProcessingAgent):
    async def run(self, tracker_api, value):
        # Sees each LLM reply of the bot, after the node's own script.
        # Return the text to send, or None to send it as it is.
        if any(promise in value.lower() for promise in PROMISES):
            return "I cannot promise that. Please ask our team."
        return None
