"""The form or the wait node that a message comes to, and whether the message is for it."""

from runtime.bot.nodes import WaitNode
from runtime.bot.nodes.talk import Option
from runtime.engine import stack
from runtime.engine.forms.buttons import buttons_for
from runtime.engine.forms.offer import Offer
from runtime.engine.forms.open_form import OpenForm, waiting_form
from runtime.engine.intents import intents_of
from runtime.engine.turn import Turn
from runtime.engine.words import words_of

Waiting = OpenForm | WaitNode | None


def what_waits(turn: Turn) -> Waiting:
    if not turn.state.stack:
        return None
    node = stack.node_of(turn.bot, turn.state.stack[-1])
    return node if isinstance(node, WaitNode) else waiting_form(turn, turn.state.stack[-1])


def chosen_option(turn: Turn, node: WaitNode) -> Option | None:
    words = words_of(turn.text)
    titled = (o for o in node.options if o.title and (o.title == turn.text or (words and words_of(o.title) == words)))
    meant = (option for option in node.options if option.intent and option.intent == turn.intent)
    return next(titled, None) or next(meant, None)


def takes_any_reply(node: WaitNode) -> bool:
    return node.next is not None or not node.options


def passes_by(turn: Turn, waiting: Waiting) -> bool:
    return isinstance(waiting, WaitNode) and waiting.optional and not chosen_option(turn, waiting)


def is_button_of_another_flow(form: OpenForm) -> bool:
    text = form.turn.text
    if text not in form.turn.state.buttons.values() or form.asks_by_script or form.node.follows_mappings:
        return False
    return all(button.payload != text for button in buttons_for(form, form.asked))


def form_that_follows_mappings(turn: Turn, offer: Offer) -> OpenForm | None:
    """The one that waits, unless the model or its own rules have read the message for it."""
    form = what_waits(turn)
    if not (isinstance(form, OpenForm) and form.node.follows_mappings) or offer.calls or offer.steers:
        return None
    if turn.text.startswith("/"):  # a command that names a flow, and no intent, is no answer
        return None if turn.intent in turn.bot.flows and turn.intent not in intents_of(turn.bot).declared else form
    return None if offer.values else form
