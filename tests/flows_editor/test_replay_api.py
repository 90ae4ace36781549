def test_a_bot_that_nobody_has_talked_to_has_nothing_to_replay(api):
    report = api("post", "/bots/bot/replays")
    assert (report["same"], report["turns"], report["findings"]) == (0, 0, [])


def test_what_cannot_be_replayed_is_refused(api):
    api("post", "/bots/gone/replays", 404)
    api("post", "/bots/bot/replays", 422, conversations=1001)
    broken = {"nodes": [{"id": "a", "type": "action", "script": "gone.py"}]}
    api("patch", "/bots/bot/draft", flows={"new": {"base": None, "content": broken}})
    assert "problems are mended" in api("post", "/bots/bot/replays", 422)["detail"]
