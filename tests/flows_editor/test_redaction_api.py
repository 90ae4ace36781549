def preview(api, text, *rules, status=200):
    return api("post", "/redaction/preview", status, rules=rules, text=text)


def test_the_preview_marks_matches_by_rule_and_shows_what_waits(api):
    found = preview(
        api, "🙂 Top secret a@b.de", {"pattern": "a.*"}, {"phrase": "top secret"}, {"preset": "email", "with": ""}
    )
    assert [(part["text"], part["rule"], part["replacement"]) for part in found["parts"]] == [
        ("🙂 ", None, None),
        ("Top secret", 1, "[REDACTED]"),
        (" ", None, None),
        ("a@b.de", 2, ""),
    ]
    assert [step["held"] for step in found["steps"]] == ["", "Top", "Top secr", "Top secret", "a@b.", "a@b.de", ""]
    assert ("".join(step["sent"] for step in found["steps"]), found["skipped"]) == ("🙂 [REDACTED] ", [0])


def test_a_preview_past_a_limit_says_which(api):
    assert "2000" in preview(api, "a" * 2001, status=422)["detail"]
    assert "at most 100 patterns" in preview(api, "a", *[{"pattern": "a"}] * 101)["failure"]


def test_a_draft_with_a_faulty_rule_is_saved_and_not_deployed(api):
    settings = api("get", "/bots/bot/draft")["settings"]
    rules = [{"pattern": "a.*b", "with": "[X]"}]
    edit = {"base": settings["version"], "content": settings["content"] | {"redact": rules}}
    (problem,) = api("patch", "/bots/bot/draft", settings=edit)["status"]["problems"]
    assert (problem["file"], problem["location"]) == ("bot.yaml", ["redact", 0, "pattern"])
    assert api("get", "/bots/bot/draft")["settings"]["content"]["redact"] == rules
    api("post", "/bots/bot/deployments", 422)
