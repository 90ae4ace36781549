from shared import Action


class action(Action):
    async def run(self, tracker_api):
        name = tracker_api.get_slot("name")
        greeting = f"Hello, {name}!" if name else "Hello!"

        # A click sends the payload, or else the title.
        restart = {"title": "Start again", "payload": "/restart"}
        await tracker_api.utter(greeting, buttons=["Go on", restart])
