import json

import pytest

NODE = {"id": "a", "type": "response", "text": "Hi"}


def clip(*nodes, **scripts):
    return json.dumps({"talkloom": "nodes", "nodes": nodes, "scripts": scripts})


def read(client, text):
    return client.post("/api/editor/clips", {"text": text}, content_type="application/json")


def test_a_clip_comes_back_as_a_draft_holds_it(admin_client):
    unfinished = {"id": "", "type": "action", "script": "gone.py", "next": "nowhere"}
    answer = read(admin_client, clip({**NODE, "text": "Hi\0"}, unfinished)).json()
    assert answer == json.loads(clip(NODE, unfinished))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (clip(NODE)[:-9], "damaged"),
        (clip(), "at least 1"),
        (clip({**NODE, "colour": "red"}), "colour"),
        (clip({**NODE, "type": "teleport"}), "teleport"),
        (clip({**NODE, "position": {"x": 1.5, "y": 0}}), "position.x"),
        (clip({**NODE, "position": {"x": 10**30, "y": 0}}), "outside the canvas"),
        (clip(NODE, **{"../up.py": ""}), "a script's path"),
        pytest.param(clip({**NODE, "text": "a" * 500_000}), "At most 500,000", id="long"),
    ],
)
def test_what_no_draft_can_hold_is_refused_with_its_cause(admin_client, text, cause):
    answer = read(admin_client, text)
    assert answer.status_code in (413, 422)
    assert cause in answer.json()["detail"]
