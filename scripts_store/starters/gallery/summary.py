from shared import Action, ModelError

TASK = "Sum up this conversation in one sentence."


class action(Action):
    async def run(self, tracker_api):
        history = tracker_api.get_history()
        lines = [f"{item.role}: {item.content}" for item in history]
        messages = [
            {"role": "system", "content": TASK},
            {"role": "user", "content": "\n".join(lines)},
        ]
        try:
            # The user does not see this reply.
            summary = await tracker_api.a_call_llm(messages)
        except ModelError:
            summary = tracker_api.get_latest_user_message()
        tracker_api.set_slot("summary", summary.strip())
