import sys

import pytest

from runtime.conversations.models import ApiKey
from talkloom import cli
from talkloom.teams.models import AuditEntry

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def run(monkeypatch, capfd):
    def command(*arguments):
        monkeypatch.setattr(sys, "argv", ["talkloom", *arguments])
        monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "tests.settings")  # which the command overwrites
        cli.main()
        return capfd.readouterr().out.strip()

    return command


def test_a_key_takes_its_terms(person, run):
    key = run("key", "--bot", "bot", "--name", "Shop", "--chat-only", "--per-minute", "5", "--days", "7")
    stored = ApiKey.objects.get(beginning=key[:9], bots="bot", all_bots=False, expires_at__isnull=False)
    assert (stored.name, stored.reads_transcripts, stored.per_minute) == ("Shop", False, 5)
    assert AuditEntry.objects.get(action="key.created").actor == "command line"
    for options, cause in [(["--bot", "missing"], "no bot 'missing'"), (["--days", "0"], "days: ")]:
        with pytest.raises(SystemExit, match=cause):
            run("key", *options)


def test_an_operator_gets_back_in(person, ada, run):
    ada("patch", f"/people/{person('bea').user.id}", active=False)
    for arguments, name in [(["bea"], "bea"), ([], "new")]:
        token, credentials = run("recover", *arguments).partition("#")[2], {"username": "new", "password": "a long one"}
        login = person()("post", "/join", token=token, credentials=credentials)
        assert (login["username"], login["administrator"]) == (name, True)
    with pytest.raises(SystemExit, match="The accounts are: ada, bea, new"):
        run("recover", "eve")
