"""Rules and stories without forms, played on the engine."""

import json

import pytest

from tests.support.canned_actions import slot_event
from tests.support.stories import converted

SORRY = {"says": ["default"]}


def sets(**values):
    return {"events": [slot_event(name, value) for name, value in values.items()]}


async def test_stories_branch_on_replies_and_give_way_to_other_intents(play):
    project = converted(["/hi hello"], ["/sad joke helped /affirm glad", "/sad joke helped /deny pity"], **SORRY)
    assert project.shape("sad") == ["joke", "helped", "reply", "glad", "pity"]
    assert await play(project, "/sad", "/deny", "/sad", "/affirm") == ["joke helped", "pity", "joke helped", "glad"]
    assert await play(project, "/sad", "/hi", "/sad", "mumble") == ["joke helped", "hello", "joke helped", "default"]


async def test_a_story_keeps_its_place_through_the_fallback(play):
    project = converted(stories=["/a sure /affirm one", "/b sure /affirm two"], intents=["lost"], **SORRY)
    said = await play(project, "/b", "mumble", "/lost", "/affirm", "/affirm")
    assert said == ["sure", "default", "default", "two", "default"]


def test_turns_that_need_no_context_are_flows_of_their_own():
    project = converted(["/bye|/leave ciao"], ["/hi hello /price prices /bye ciao", "/price prices"])
    assert [project.shape(flow) for flow in ("hi", "price", "bye")] == [["hello"], ["prices"], ["ciao"]]
    assert project.bot.flows["bye"].trigger.intents == ["bye", "leave"]


async def test_the_story_that_has_matched_the_most_decides(play):
    stories = ["/a one /b two /c long", "/b two /c middle", "/c short"]
    project = converted(stories=stories)
    assert await play(project, "/a", "/b", "/c", "/b", "/c", "/c") == ["one", "two", "long", "two", "middle", "short"]


async def test_a_shorter_story_takes_over_where_a_longer_one_ends(play):
    project = converted(stories=["/a one /b two", "/b two /deny three"], policies=[{"name": "MemoizationPolicy"}])
    assert await play(project, "/a", "/b", "/deny") == ["one", "two", "three"]


@pytest.mark.parametrize(
    ("kind", "written", "fitting", "others"),
    [
        ("text", "anything", ["x", "", 0, False], []),
        ("list", "[x]", [["y"]], []),
        ("bool", "true", [True, "True"], [False]),
        ("bool", "false", [False], [True]),
        ("categorical", "Gold", ["gOLD"], ["silver"]),
        ("categorical", '"it\'s"', ["It's"], ["its"]),
        ("float", "0", [0, 0.0], [0.5]),
    ],
)
async def test_a_rule_needs_its_slots(play, kind, written, fitting, others):
    project = converted([f"a-b={written} : /go yes", "/go no"], slots={"a-b": kind})
    for value in (*fitting, *others):
        expected = "yes" if any(value is one for one in fitting) else "no"
        assert await play(project, f"/go{json.dumps({'a-b': value})}") == [expected]
    assert await play(project, "/go") == ["no"]


async def test_values_past_a_slots_declared_ones_count_as_one(play):
    kinds = {"tier": {"type": "categorical", "values": ["Gold"]}, "sum": {"type": "float", "max_value": 100}}
    slots = {name: kind | {"mappings": [{"type": "from_entity", "entity": name}]} for name, kind in kinds.items()}
    rules = ["tier=__other__ : /go other", "sum=500 : /go much", "/go plain"]
    project = converted(rules, slots=dict.fromkeys(kinds), more={"slots": slots})
    said = await play(project, '/go{"tier": "gold", "sum": 99}', '/go{"sum": 100}', '/go{"tier": "tin", "sum": 1}')
    assert said == ["plain", "much", "other"]


async def test_a_lone_condition_is_the_triggers(play):
    project = converted(["name=null : /hi who", "note=x : /bye ciao"], slots={"name": "text", "note": "any"}, **SORRY)
    assert (project.bot.flows["hi"].trigger.when, project.bot.flows["bye"].trigger.when) == ("name is none", None)
    assert await play(project, "/hi", '/hi{"name": ""}') == ["who", "default"]


async def test_a_storys_slots_count_only_where_stories_part(play, server):
    stories = ["/go action_look ok=true found yes", "/go action_look ok=false found no", "/other ok=true fine"]
    project = converted(stories=stories, slots={"ok": "bool"}, url=server.settings["url"], **SORRY)
    assert project.shape("other") == ["fine"]
    for value, expected in ((True, "found yes"), (False, "found no"), (None, "found default")):
        server.answers["action_look"] = sets(ok=value)
        assert await play(project, "/go") == [expected]


async def test_a_longer_story_yields_where_its_slot_is_otherwise(play):
    stories = ["/hi hello /go ok=true yes", "/go ok=false no"]
    project = converted(stories=stories, slots={"ok": "bool"})
    assert await play(project, "/hi", '/go{"ok": false}', "/hi", '/go{"ok": true}') == ["hello", "no", "hello", "yes"]


async def test_a_slot_from_long_ago_draws_no_one_out_of_a_story(play):
    project = converted(stories=["/hi hello /go along", "/go name=x aside", "/go plain"], slots={"name": "text"})
    assert await play(project, '/go{"name": "Bo"}', "/hi", "/go") == ["aside", "hello", "along"]


async def test_entities_tell_stories_apart_even_a_turn_later(play):
    stories = [
        "/go where",
        "/go+city when",
        "/go+city+day done",
        "/ask+city sure /affirm near",
        "/ask sure /affirm far",
    ]
    project = converted(stories=stories)
    said = await play(project, '/go{"day": 1}', '/go{"city": "Ulm"}', '/go{"city": "Ulm", "day": 0}')
    assert said == ["where", "when", "done"]
    assert await play(project, '/ask{"city": "Ulm"}', "/affirm", "/ask", "/affirm") == ["sure", "near", "sure", "far"]


async def test_an_entity_that_its_intent_ignores_is_no_condition(play):
    intents = ["come", {"go": {"ignore_entities": ["city"]}}]
    project = converted(["/go+city gone", "/come+city here"], more={"intents": intents}, **SORRY)
    assert await play(project, "/go", "/come") == ["gone", "default"]


async def test_an_entity_fills_its_slot_although_no_step_says_so(play):
    project = converted(stories=["/go+tier:gold lounge", "/go+tier:tin bench"], slots={"tier": "categorical"})
    assert await play(project, '/go{"tier": "tin"}', '/go{"tier": "gold"}') == ["bench", "lounge"]


async def test_rules_for_the_start_and_rules_that_go_on(play):
    rules = ["^ /hi welcome", "/hi hello", "/go look ...", "ok=true : look yes", "ok=false : look no"]
    project = converted(rules, slots={"ok": "bool"})
    said = await play(project, "/hi", "/hi", '/go{"ok": true}', '/go{"ok": false}')
    assert said == ["welcome", "hello", "look yes", "look no"]


async def test_what_begins_with_an_action_applies_wherever_that_runs(play):
    project = converted(["/a one more", "/b two more", "more /deny bye"], **SORRY)
    said = await play(project, "/a", "/deny", "/b", "/deny", "/deny")
    assert said == ["one more", "bye", "two more", "bye", "default"]


async def test_checkpoints_join_loop_and_have_conditions(play):
    stories = [
        "/quiz intro >ask",
        ">ask question >asked",
        ">asked /deny again >ask",
        ">asked /affirm >done",
        ">done?tier=gold prize",
        ">done thanks",
        ">nowhere lost",
    ]
    project = converted(stories=stories, slots={"tier": "text"})
    said = await play(project, "/quiz", "/deny", "/deny", '/affirm{"tier": "tin"}', "/quiz", '/affirm{"tier": "gold"}')
    assert said == ["intro question", "again question", "again question", "thanks", "intro question", "prize"]
    assert project.noted("No conversation reaches") == ["stories 6"]


async def test_a_story_that_ends_with_its_own_question_goes_round(play):
    stories = ["/game pick /choose won more /affirm pick", "/game pick /choose won more /deny bye"]
    said = await play(converted(stories=stories), "/game", "/choose", "/affirm", "/choose", "/deny")
    assert said == ["pick", "won more", "pick", "won more", "bye"]


@pytest.mark.parametrize(("end", "link"), [("more", "more"), ("more >asked", ">asked")])
async def test_a_story_that_takes_up_another_goes_round_too(play, server, end, link):
    stories = [f"/game pick /choose action_play {end}", f"{link} /affirm pick", f"{link} /deny bye", "/other pick"]
    server.answers["action_play"] = {"responses": [{"text": "won"}]}
    project = converted(stories=stories, url=server.settings["url"], **SORRY)
    said = await play(project, "/game", "/choose", "/affirm", "/choose", "/affirm", "/choose", "/deny")
    assert said == [*["pick", "won more"] * 3, "bye"]
    assert await play(project, "/other", "/choose") == ["pick", "default"]


async def test_an_intent_that_begins_nothing_goes_by_its_later_turns_unless_it_is_a_bare_reply(play, server):
    stories = ["/hi hello /order action_order", "/wipe sure /confirm_wipe action_wipe", "/wipe sure /deny kept"]
    server.answers["action_order"] = {"responses": [{"text": "ordered"}]}
    project = converted(stories=stories, url=server.settings["url"], **SORRY)
    assert await play(project, "/order", "/confirm_wipe", "/deny") == ["ordered", "default", "kept"]
    assert project.noted("No rule or story begins") == ["stories 0", "stories 2"]
    literal = converted(stories=stories, policies=[{"name": "RulePolicy"}, {"name": "MemoizationPolicy"}], **SORRY)
    assert await play(literal, "/order") == ["default"]


async def test_a_bare_reply_sets_off_no_action_by_way_of_a_rule(play):
    project = converted(["fine action_wipe"], ["/wipe sure /affirm fine ..."])
    assert await play(project, "/affirm") == ["fine"]


async def test_contradictions_are_decided_and_reported(play):
    project = converted(["/a rule"], ["/a story", "/b rare", "/b common", "/b common", "/c one", "/c one two"])
    assert await play(project, "/a", "/b", "/c") == ["rule", "common", "one two"]
    assert project.noted("never runs") == ["stories 0", "stories 1"]
    assert project.noted("data/rules/000.yml:") == ["stories 0"]
    assert project.noted("does not stop") == ["stories 4"]


async def test_steps_that_mean_nothing_here_are_reported(play):
    stories = [
        "/a missing one",
        "/b two /missing three",
        "/c action_back three",
        {"steps": [{"user": "no intent"}, {"action": "utter_one"}]},
        {"steps": [{"user": "Hello", "intent": "d"}, {"bot": "Hi {% there"}, "nonsense", {"slot_was_set": ["lost"]}]},
        "/e four /nlu_fallback five",
    ]
    project = converted(stories=stories)
    assert await play(project, "/a", "/b", "/c", "/d") == ["one", "two", "three", "Hi {% there"]
    for index, words in enumerate(["is skipped", "no intent '", "undo", "Give it one", "cannot be read", "understood"]):
        assert project.noted(words) == [f"stories {index}"]
    assert project.noted("no slot") == ["stories 4"]


async def test_no_flow_takes_a_name_that_means_something_else(play):
    rules = [
        "/cancel stopped",
        "/fallback fell",
        "/Hi loud",
        "/hi quiet",
        "/start_over again",
        "/x_form named",
        "/go x_form",
    ]
    project = converted(rules, **SORRY)
    said = await play(project, "/cancel", "/fallback", "/Hi", "/hi", "/start_over", "?", "/x_form", "/go")
    assert said == ["stopped", "fell", "loud", "quiet", "again", "default", "named", "x?"]


async def test_fallbacks(play, server):
    project = converted(["/nlu_fallback rephrase"], intents=["lost"], **SORRY)
    assert await play(project, "mumble", "/lost") == ["rephrase", "default"]
    policies = [{"name": "RulePolicy", "core_fallback_action_name": "utter_oops"}]
    assert await play(converted(says=["oops", "default"], policies=policies), "mumble") == ["oops"]
    assert converted().shape("fallback") == ["fallback"]
    two = "action_two_stage_fallback"
    stages = converted([f"/nlu_fallback {two} @{two}", f"@{two} : {two} @ gave_up"], says=["ask_rephrase"])
    assert (await play(stages, "mumble"), stages.noted("two-stage")) == (["ask_rephrase"], ["rules 1", "rules 0"])
    server.answers["action_default_fallback"] = {"responses": [{"text": "theirs"}]}
    overridden = converted(actions=["action_default_fallback"], url=server.settings["url"], **SORRY)
    assert await play(overridden, "mumble") == ["theirs"]


async def test_restart(play):
    rules = ["name=x : /hi known", "/hi unknown", "/bye ciao action_restart"]
    quiet = converted(rules, slots={"name": "text"})
    said = await play(quiet, '/hi{"name": "Bo"}', "/restart", "/hi", '/bye{"name": "Bo"}', "/hi")
    assert said == ["known", "", "unknown", "ciao", "unknown"]
    assert await play(converted(says=["restart"]), "/restart") == ["restart"]


async def test_overridden_defaults_run_on_the_action_server(play, server):
    names = [f"action_{name}" for name in ("session_start", "extract_slots", "restart", "listen")]
    server.answers |= {name: {"responses": [{"text": name.removeprefix("action_")}]} for name in names}
    project = converted(["/hi hello"], actions=names, url=server.settings["url"])
    assert await play(project, "/hi", "/session_start", "/restart") == [
        "session_start extract_slots hello listen",
        "extract_slots session_start listen",
        "restart listen",
    ]


@pytest.mark.parametrize("rules", [["/faq faq"], []])
async def test_retrieval_intents(play, rules):
    project = converted(rules, intents=["faq", "faq/hours"], says=["faq/hours"])
    assert await play(project, "/faq/hours") == ["faq/hours"]
    assert bool(project.noted("No rule answers")) == (not rules)
