"""Forms in rules and stories, played on the engine."""

import pytest

from tests.support.canned_actions import slot_event
from tests.support.stories import converted

START, SUBMIT = "/book seat_form @seat_form", "@seat_form : seat_form @ requested_slot=null booked"
SEAT, MEAL = '/inform{"seat": 1}', '/inform{"meal": 2}'


async def test_a_form_and_its_submit_are_one_flow(play):
    project = converted([START, SUBMIT, "/hurry quick seat_form @seat_form", "/joke haha"], says=["default"])
    assert (project.shape("seat_form"), project.shape("hurry")) == (["seat_form", "booked"], ["quick", "to_seat_form"])
    said = await play(project, "/hurry", "/joke", "mumble", "/book", SEAT)
    assert said == ["quick seat?", "haha seat?", "default", "seat?", "booked"]


@pytest.mark.parametrize(
    "story",
    [
        "/book seat_form @seat_form @ booked /thanks welcome",
        "/book seat_form booked /thanks welcome",
        "/book seat_form @seat_form /inform seat_form @ booked /thanks welcome",
        "/book seat_form /joke haha seat_form booked /thanks welcome",
        "/book seat_form @seat_form >open",
    ],
)
async def test_without_a_submit_rule_the_story_goes_on(play, story):
    project = converted(stories=[story, ">open seat_form @ booked /thanks welcome", "/thanks plain"])
    assert await play(project, "/book", SEAT, "/thanks", "/thanks") == ["seat?", "booked", "welcome", "plain"]


async def test_a_submit_rule_that_leaves_out_the_forms_own_step(play):
    assert await play(converted([START, "@seat_form : @ booked"]), "/book", SEAT) == ["seat?", "booked"]


async def test_a_message_after_a_form_that_never_runs_again_is_no_interruption(play):
    project = converted(stories=["/book seat_form /thanks welcome", "/thanks plain"])
    assert await play(project, "/book", "/thanks", SEAT, "/thanks") == ["seat?", "plain seat?", "", "welcome"]


async def test_stories_that_go_on_differently_share_the_form(play):
    project = converted(stories=["/book seat_form @seat_form @ booked", "/move seat_form @seat_form @ moved"])
    assert [flow for flow, content in project.bot.flows.items() if content.forms] == ["seat_form_questions"]
    assert await play(project, "/book", SEAT) == ["seat?", "booked"]
    assert await play(project, "/move", SEAT) == ["seat?", "moved"]


async def test_interruptions(play):
    stories = [
        f"{START} /stop sure /affirm action_deactivate_loop @ stopped",
        f"{START} /stop sure /deny seat_form @ booked",
        f"{START} /joke haha seat_form @ booked",
    ]
    rules = [START, SUBMIT, "/joke haha", "@seat_form : /wait patience", "@seat_form : /nlu_fallback eh seat_form"]
    project = converted(rules, stories, says=["default"])
    handlers = {name for name, flow in project.bot.flows.items() if flow.trigger and flow.trigger.form}
    assert handlers == {"stop_in_seat_form", "wait_in_seat_form"}
    said = await play(project, "/book", "/stop", "/deny", "/wait", "mumble", "/stop", SEAT)
    assert said == ["seat?", "sure", "seat?", "patience", "eh seat?", "sure", "booked"]
    assert await play(project, "/book", "/stop", "/affirm", "/joke") == ["seat?", "sure", "stopped", "haha"]
    assert await play(project, "/stop", "/affirm", "mumble") == ["default"] * 3


async def test_a_rule_that_resumes_a_form_does_not_decide_how_it_ends(play):
    aside = "@seat_form : /joke haha seat_form @ "
    assert converted([START, SUBMIT, aside + "booked"]).noted("this step") == []
    project = converted([START, SUBMIT, aside + "other"])
    assert await play(project, "/book", "/joke", SEAT) == ["seat?", "haha seat?", "booked"]
    assert project.noted("never runs") == ["rules 2"]


async def test_a_rule_for_one_question_is_a_handler_of_that_field(play):
    rules = [START, "@seat_form requested_slot=seat : /why because seat_form @seat_form", "/why general"]
    project = converted(rules, slots={"requested_slot": "categorical"})
    assert project.bot.flows["why_in_seat_form"].trigger.field == "seat"
    assert await play(project, "/why", "/book", "/why") == ["general", "seat?", "because seat?"]


async def test_rules_with_and_without_an_open_form(play):
    rules = [START, "@ : /news fresh", "/quit sure", "@seat_form : sure /affirm action_deactivate_loop @ left"]
    project = converted(rules, says=["default"])
    said = await play(project, "/news", "/book", "/news", "/quit", "/affirm", "/news")
    assert said == ["fresh", "seat?", "default", "sure", "left", "fresh"]


async def test_a_long_interruption_that_two_handlers_share_still_holds_up_the_form(play):
    stories = [
        f"{START} /stop one >shared",
        f"{START} /quit two >shared",
        ">shared really sure /affirm action_deactivate_loop @ stopped",
        ">shared really sure /deny seat_form",
    ]
    said = await play(converted([START], stories), "/book", "/stop", "/deny", "/quit", "/affirm")
    assert said == ["seat?", "one really sure", "seat?", "two really sure", "stopped"]


async def test_an_aside_in_a_form_is_answered_outside_it_too(play):
    project = converted(stories=[f"{START} /joke haha seat_form @ booked"])
    assert await play(project, "/joke", "/book", "/joke") == ["haha", "seat?", "haha seat?"]


async def test_switching_to_another_form_and_back(play, server):
    rules = [
        f"@ : {START}",
        "@ : /eat meal_form @meal_form",
        "@seat_form left=null : seat_form @ booked",
        "@meal_form left=null : meal_form @ ordered",
    ]
    switch = f"{START} /eat switch /affirm action_switch left=seat meal_form @meal_form @ ordered action_ask left=null"
    stories = [f"{START} /eat switch /deny seat_form", f"{switch} /affirm seat_form @seat_form", f"{switch} /deny fine"]
    server.answers["action_switch"] = {"events": [slot_event("left", "seat")]}
    server.answers["action_ask"] = {"events": [slot_event("left", None)], "responses": [{"text": "back?"}]}
    project = converted(rules, stories, slots={"left": "text"}, url=server.settings["url"])
    said = await play(project, "/book", "/eat", "/deny", "/eat", "/affirm", MEAL, "/affirm", SEAT)
    assert said == ["seat?", "switch", "seat?", "switch", "meal?", "ordered back?", "seat?", "booked"]
    assert (await play(project, "/book", "/eat", "/affirm", MEAL, "/deny"))[-1] == "fine"
    assert await play(project, "/eat", MEAL) == ["meal?", "ordered"]
    assert [where for where, _ in project.findings if ".yml" not in where] == ["stories 2"]


@pytest.mark.parametrize("rule", ["/book action_start", "/book action_start @seat_form"])
async def test_an_action_starts_a_form_by_its_name(play, server, rule):
    server.answers["action_start"] = {"events": [{"event": "followup", "name": "seat_form"}]}
    project = converted([rule, SUBMIT], url=server.settings["url"])
    assert await play(project, "/book", SEAT) == ["seat?", "booked"]


async def test_an_overridden_deactivation_runs_on_the_action_server(play, server):
    ending = {"events": [{"event": "active_loop", "name": None}], "responses": [{"text": "theirs"}]}
    server.answers["action_deactivate_loop"] = ending
    rules = [START, "@seat_form : /stop action_deactivate_loop @ stopped", "/joke haha"]
    project = converted(rules, actions=["action_deactivate_loop"], url=server.settings["url"])
    said = await play(project, "/book", "/stop", "/joke", "/book", "/cancel")
    assert said == ["seat?", "theirs stopped", "haha", "seat?", "theirs"]
