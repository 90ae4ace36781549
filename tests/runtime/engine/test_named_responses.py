"""Named responses, and forms that follow their mappings, as an author writes them."""

from tests.support.bots import flow, form, make_bot, text


def says(name):
    return {"type": "response", "response": name}


async def test_variations_take_turns_unless_a_condition_holds(chat_with):
    variations = [{"text": "One {{ n }}"}, {"text": "Two"}, {"when": "n > 1", "text": "Many"}]
    flows = {"go": flow(says("count")), "more": flow({"type": "set", "slots": [{"name": "n", "value": "{{ 2 }}"}]})}
    chat = chat_with(make_bot(flows, responses=[{"name": "count", "variations": variations}]))
    assert [(await chat.send("/go")).texts for _ in range(3)] == [["One "], ["Two"], ["One "]]
    assert (await chat.send("/more", "/go")).texts == ["Many"]


async def test_a_slot_cannot_break_out_of_a_payload_and_is_initial_again_after_a_restart(chat_with):
    button = {"title": "Go", "payload": '/go{"name": "{{ name }}"}'}
    flows = {"go": flow(says("offer")), "rename": flow({"type": "set", "slots": [{"name": "name", "value": "B"}]})}
    responses = [{"name": "offer", "variations": [{"text": "?", "buttons": [button]}]}]
    chat = chat_with(make_bot(flows, responses=responses, slots=[{"name": "name", "initial": 'A"'}]))
    assert (await chat.send("/rename", "/restart", "/go")).buttons == {"Go": '/go{"name": "A\\""}'}


async def test_a_topic_chooses_the_response(chat_with):
    intents = [{"name": "faq/hours", "examples": ["when"]}, {"name": "faq/dogs", "examples": ["dogs"]}, {"name": "faq"}]
    responses = [{"name": "answer/hours", "variations": [{"text": "At nine."}]}]
    flows = {"ask": flow(says("answer"), text("More?")) | {"trigger": {"intents": ["faq"]}}}
    chat = chat_with(make_bot(flows, intents=intents, responses=responses), model=False)
    assert (await chat.send("when")).texts == ["At nine.", "More?"]
    assert (await chat.send("dogs")).texts == ["More?"]


def trips(**settings):
    def city(*intents):
        return {"mappings": [{"source": "entity", "entity": "city", "intents": list(intents)}]}

    trip = form({"seats": "integer", "start": city("leave"), "end": city("arrive")}, follows_mappings=True, **settings)
    other = form({"name": "text"}, id="other", closes_other_forms=True)
    flows = {"go": flow(trip), "other": flow(other, text("DONE")), "lost": flow(text("LOST"), examples=None)}
    intents, entities = [{"name": "leave"}, {"name": "arrive"}], [{"name": "city", "values": ["Bonn"]}]
    return make_bot(flows, intents=intents, entities=entities, fallback_flow="lost")


async def test_only_mappings_fill_such_a_form(chat_with):
    chat = chat_with(trips(), model=False)
    assert (await chat.send("/go", "4")).texts == ["LOST", "seats?"]
    assert (await chat.send('/arrive{"city": "Bonn"}')).slots == {"seats": None, "start": None, "end": "Bonn"}


async def test_a_closed_form_does_not_resume_and_may_keep_its_answers(chat_with):
    for keeps, end in ((True, "Bonn"), (False, None)):
        chat = chat_with(trips(keeps_answers=keeps), model=False)
        reply = await chat.send("/go", '/arrive{"city": "Bonn"}', "/other", "Ada")
        assert (reply.texts, reply.slots["end"]) == (["DONE"], end)
