from loguru import logger
from shared import PostProcessingAgent

RULES = (
    "You check a reply of a support assistant. It must be polite, "
    "and give no legal or medical advice. "
    "Answer OK if it is fine. Otherwise answer INSTEAD: "
    "and then a reply that keeps these rules."
)


class agent(PostProcessingAgent):
    async def run(self, tracker_api, value):
        question = tracker_api.get_latest_user_message()
        messages = [
            {"role": "system", "content": RULES},
            {"role": "user", "content": f"Question: {question}\nReply: {value}"},
        ]
        # If the model fails, so does the agent, and nothing is sent.
        verdict = await tracker_api.a_call_llm(messages)
        if verdict.strip(" .!\n").upper() == "OK":
            return None

        logger.warning("Held back: {}", value)
        alternative = verdict.partition("INSTEAD:")[2].strip()
        if alternative and value.strip() not in alternative:
            return alternative
        return "I cannot help with that. Please ask our team."
