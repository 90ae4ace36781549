from pydantic import BaseModel
from shared import Action

TASK = "Write a support ticket for this message."


class Ticket(BaseModel):
    title: str
    urgent: bool


class action(Action):
    async def run(self, tracker_api):
        message = tracker_api.get_latest_user_message()
        messages = [
            {"role": "system", "content": TASK},
            {"role": "user", "content": message},
        ]
        stream = await tracker_api.a_stream_call_response_model(Ticket, messages)

        # The client gets the ticket as data while it is written.
        ticket = await tracker_api.stream_response_model(stream)
        tracker_api.set_slot("ticket", ticket)
