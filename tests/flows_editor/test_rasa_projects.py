from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from flows_editor.reading import draft_files
from runtime.conversations.models import Bot
from talkloom.teams.models import AuditEntry

PROJECT = {
    "harbour/domain.yml": "intents: [hi]\nresponses:\n  utter_hi: [{text: Ahoy.}]\n  utter_none: []\n",
    "harbour/data/rules.yml": "rules:\n- rule: hi\n  steps: [{intent: hi}, {action: utter_hi}]\n",
    "__MACOSX/harbour/._domain.yml": "\0",
}


def upload(client, files):
    with ZipFile(data := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return client.post("/api/editor/rasa-projects", {"file": SimpleUploadedFile("main.zip", data.getvalue())})


def test_a_zipped_project_makes_a_new_bot_and_a_report(admin_client):
    made = upload(admin_client, PROJECT).json()
    message = "The response `utter_none` has nothing to send."
    assert made["findings"][0] == {"kind": "left_out", "file": "domain.yml", "line": 4, "message": message}
    assert "Ahoy." in draft_files(made["bot"])["bot.yaml"]
    assert [made["bot"], upload(admin_client, PROJECT).json()["bot"]] == ["harbour", "harbour-2"]
    assert AuditEntry.objects.filter(action="bot.imported").count() == 2


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ({"../domain.yml": ""}, "leads out of the archive"),
        ({"harbour/data/nlu.yml": " " * 2**25}, "at most 32 MB"),
        ({"harbour/data/nlu.yml": "nlu: ["}, "data/nlu.yml"),
    ],
    ids=["path", "size", "yaml"],
)
def test_a_refused_archive_makes_no_bot(admin_client, more, cause):
    response = upload(admin_client, PROJECT | more)
    assert (response.status_code, Bot.objects.count()) == (422, 0)
    assert cause in response.json()["detail"]
