from loguru import logger
from shared import PostProcessingAgent

RULES = (
    "You check a reply of a support assistant. It must be polite, "
    "and give no legal or medical advice. "
    "Answer OK if it is fine. Otherwise say what is wrong."
)


class agent(PostProcessingAgent):
    async def run(self, tracker_api, value):
        messages = [
            {"role": "system", "content": RULES},
            {"role": "user", "content": value},
        ]
        # If the model fails, so does the agent, and nothing is sent.
        verdict = await tracker_api.a_call_llm(messages)
        if verdict.strip(" .!\n").upper() == "OK":
            return None

        logger.warning("Held back: {}", verdict)
        return "I cannot help with that. Please ask our team."
