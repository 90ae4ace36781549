from datetime import UTC, datetime, timedelta

from rasa_sdk import Action, ActionExecutionRejection, FormValidationAction, ValidationAction
from rasa_sdk import events as e

SLOTS = ("start", "end", "fare", "number-plate", "cabin", "both_ways", "extras")
GREETING = {"intent": {"name": "hello"}, "entities": []}
EVENTS = {
    "slot": [e.SlotSet("pier", "South"), e.SlotSet("extras", "bike"), e.SlotSet("user", "T1")],
    "reset": [e.AllSlotsReset(), e.SlotSet("user", "T2")],
    "restart": [e.Restarted()],
    "session": [e.SessionStarted(), e.SlotSet("user", "T3")],
    "rewind": [e.UserUtteranceReverted()],
    "undo": [e.SlotSet("pier", "South"), e.ActionReverted()],
    "bot": [e.BotUttered("As an event.")],
    "user": [e.ActionExecuted("action_listen"), e.UserUttered("hi", GREETING)],
    "follow_response": [e.FollowupAction("utter_hello")],
    "follow_action": [e.FollowupAction("action_second")],
    "follow_form": [e.FollowupAction("parcel_form")],
    "listen": [e.FollowupAction("action_listen")],
    "open_form": [e.ActiveLoop("parcel_form")],
    "close_form": [e.ActiveLoop(None), e.SlotSet("requested_slot", None)],
    "pause": [e.ConversationPaused()],
    "resume": [e.ConversationPaused(), e.ConversationResumed()],
    "rejected": [e.ActionExecutionRejected("action_do")],
    "interrupted": [e.LoopInterrupted(True)],
    "remind": [e.ReminderScheduled("hello", datetime.now(UTC) + timedelta(days=1), name="board")],
    "forget": [e.ReminderCancelled(name="board")],
}


class Do(Action):
    def name(self):
        return "action_do"

    def run(self, dispatcher, tracker, domain):
        case = next(tracker.get_latest_entity_values("case"))
        if case == "refuse":
            raise ActionExecutionRejection(self.name())
        if case == "messages":
            dispatcher.utter_message(response="utter_price", price=40.0, buttons=[{"title": "No", "payload": "/no"}])
            dispatcher.utter_message(json_message={"deck": 2}, image="https://example.com/deck.png")
            dispatcher.utter_message(elements=[{"title": "Holm", "subtitle": "8:00"}])
        elif case == "tracker":
            earlier = tracker.get_last_event_for("user", skip=1)["text"]
            told = [earlier, tracker.get_intent_of_latest_message(), tracker.active_loop_name]
            dispatcher.utter_message(json_message=[*told, domain["responses"]["utter_price"][0]["text"]])
        else:
            return EVENTS[case]
        return []


class Second(Action):
    def name(self):
        return "action_second"

    def run(self, dispatcher, tracker, domain):
        dispatcher.utter_message(text="Second.")
        return []


class StartSession(Action):
    def name(self):
        return "action_session_start"

    def run(self, dispatcher, tracker, domain):
        visits = (tracker.get_slot("visits") or 0) + 1
        piers = [e.SlotSet("pier", pier) for pier in (tracker.get_slot("session_started_metadata") or {}).values()]
        return [e.SessionStarted(), e.SlotSet("visits", visits), *piers, e.ActionExecuted("action_listen")]


class CountWords(Action):
    def name(self):
        return "action_count_words"

    def run(self, dispatcher, tracker, domain):
        return [e.SlotSet("words", len(tracker.latest_message["text"].split()))]


class ValidateAnywhere(ValidationAction):
    def validate_user(self, value, dispatcher, tracker, domain):
        return {"user": value.upper() if value.lower().startswith("t") else None}

    def validate_coupon(self, value, dispatcher, tracker, domain):
        return {"coupon": value.upper()}


class ValidateCrossing(FormValidationAction):
    def name(self):
        return "validate_crossing_form"

    async def required_slots(self, domain_slots, dispatcher, tracker, domain):
        return [*domain_slots[:3], "number-plate"] if tracker.get_slot("fare") == "car" else domain_slots

    def extract_cabin(self, dispatcher, tracker, domain):
        return {"cabin": True} if "overnight" in tracker.latest_message["text"] else {}

    def validate_start(self, value, dispatcher, tracker, domain):
        if value == "Crash":
            raise RuntimeError
        if value == "Refuse":
            raise ActionExecutionRejection(self.name())
        if value == "Ice":
            dispatcher.utter_message(text="Nothing sails.")
            return {"start": None, "requested_slot": None}
        if value not in ("Holm", "Skarvik"):
            dispatcher.utter_message(text=f"No ferry calls at {value}.")
            return {"start": None}
        return {"start": value}

    def validate_number_plate(self, value, dispatcher, tracker, domain):
        return {"number-plate": value.replace(" ", "")}


class AskPlate(Action):
    def name(self):
        return "action_ask_number-plate"

    def run(self, dispatcher, tracker, domain):
        dispatcher.utter_message(text=f"Your {tracker.get_slot('requested_slot')}?")
        return []


class Issue(Action):
    def name(self):
        return "action_issue"

    def run(self, dispatcher, tracker, domain):
        dispatcher.utter_message(text=" ".join(str(tracker.get_slot(slot)) for slot in SLOTS))
        return [e.SlotSet(slot, None) for slot in SLOTS]


class ComplaintForm(Action):
    """It stands in for the form of that name."""

    def name(self):
        return "complaint_form"

    def run(self, dispatcher, tracker, domain):
        if tracker.get_slot("requested_slot"):
            text = tracker.latest_message["text"]
            return [e.SlotSet("complaint", text), e.ActiveLoop(None), e.SlotSet("requested_slot", None)]
        dispatcher.utter_message(text="What went wrong?")
        return [e.ActiveLoop(self.name()), e.SlotSet("requested_slot", "complaint")]
