"""`talkloom backup` and `restore`, within SQLite and by way of PostgreSQL."""

import gzip
import json
import sqlite3
import stat
import subprocess
import sys
import threading
from contextlib import closing

import pytest

from talkloom.backups import BadBackup
from talkloom.backups.file import verified_header, writing
from tests.support.bots import bot_files, flow, text
from tests.support.clients import ApiConversation, Author, import_bot
from tests.support.product import Installation, Server, eventually
from tests.support.services import needs_services

ODD = "tab\t \\N \\. 😀 \u2028 {{ x }}"
BOT = bot_files({"go": flow(text("Gone.")), "ask": flow({"type": "knowledge"}, examples=None)}, fallback_flow="ask") | {
    "knowledge/hours.txt": "The sauna opens at seven."
}


def lines_of(backup):
    return gzip.decompress(backup.read_bytes()).splitlines(keepends=True)


def rewritten(backup, target, change):
    target.write_bytes(gzip.compress(b"".join(change(lines_of(backup)))))
    return target


def rows_in(installation):
    """Read without Talkloom. jsonb has an order of keys of its own."""
    with closing(sqlite3.connect(installation.folder / "home/talkloom.sqlite3")) as database:
        names = {name for (name,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}
        names -= {"django_migrations", "django_session", "sqlite_sequence"}
        names = {name for name in names if not name.startswith("conversation_search")}  # it is built anew
        rows = {name: database.execute(f"SELECT * FROM {name} ORDER BY 1").fetchall() for name in names}
    rows["conversations_deployment"] = [
        [json.loads(value) if str(value).startswith("{") else value for value in row]
        for row in rows["conversations_deployment"]
    ]
    return rows


def refusal(installation, *arguments):
    done = installation.run(*arguments, check=False)
    assert (done.returncode, "Traceback" in done.stderr) == (1, False), done.stderr
    return done.stderr


@pytest.fixture(scope="module")
def source(tmp_path_factory, shared_model_server):
    """A server that has been backed up while it took turns, and again when it had stopped."""
    server = Server(tmp_path_factory.mktemp("source"))
    try:
        author = Author(server)
        import_bot(server, "bot", BOT, "--deploy")
        server.chat = ApiConversation(server, author.call("POST", "/keys")["key"], "bot")
        server.chat.send(ODD, id="first")
        connection = {"base_url": shared_model_server.url, "model": "m", "api_key": "sk-private"}
        server.session_key = author.session.cookies["talkloom_session"]
        server.busy, server.backup, done = server.folder / "busy.gz", server.folder / "backup.gz", threading.Event()

        def talk():
            while not done.wait(0.002):
                ApiConversation(server, server.chat.headers["Authorization"][7:], "bot").send("/go")

        (talker := threading.Thread(target=talk)).start()
        try:
            server.run("backup", server.busy)
        finally:
            done.set()
            talker.join()
        server.in_use = refusal(server, "restore", server.busy, "--force")
        author.call("POST", "/model/connections", name="paid", **connection)
        server.run("secret", "bot", "TOKEN", stdin="bot-private")
    finally:
        server.kill()
    server.note = server.run("backup", server.backup).stderr
    server.secret_key = (server.folder / "home/secret-key").read_text()
    return server


def test_a_backup_of_a_busy_server_is_one_moment(source):
    tables = {}
    for line in map(json.loads, lines_of(source.busy)[1:-1]):
        if isinstance(line, dict):
            columns, rows = line["columns"], tables.setdefault(line["model"], [])
        else:
            rows.append(dict(zip(columns, line, strict=True)))
    conversations = {row["id"] for row in tables["conversations.conversation"]}
    assert len(conversations) > 1
    assert conversations == {row["conversation_id"] for row in tables["conversations.turn"]}


def test_it_is_private_and_gives_no_key_or_login_away(source):
    assert stat.S_IMODE(source.backup.stat().st_mode) == 0o600
    content = b"".join(lines_of(source.backup)).decode()
    assert [
        secret for secret in (source.secret_key, "sk-private", "bot-private", source.session_key) if secret in content
    ] == []
    assert "model connections and secrets" in source.note
    assert str(source.folder / "home/secret-key") in source.note


def test_a_running_server_is_not_restored_over(source):
    assert "Stop all servers" in source.in_use


def test_a_new_machine_asks_for_the_old_key_and_then_has_every_row(source, tmp_path, model_server):
    target = Installation(tmp_path)
    assert str(tmp_path / "home/secret-key") in refusal(target, "restore", source.backup)
    (tmp_path / "home/secret-key").write_text(source.secret_key)
    target.run("restore", source.backup)
    assert rows_in(target) == rows_in(source)

    assert "--force" in refusal(target, "restore", source.busy)
    orphaned = rewritten(source.busy, tmp_path / "orphaned", lambda lines: (x for x in lines if x[:7] != b'["bot",'))
    assert "foreign key" in refusal(target, "restore", orphaned, "--force")
    assert rows_in(target) == rows_in(source)

    server = Server(tmp_path)
    try:
        chat = ApiConversation(server, source.chat.headers["Authorization"][7:], "bot")
        chat.name = source.chat.name
        assert chat.stored()["messages"][0]["text"] == ODD
        eventually(lambda: chat.send("When does the sauna open?") and "opens at seven" in str(model_server.requests))
        assert model_server.headers[-1]["Authorization"] == "Bearer sk-private"
    finally:
        server.kill()


@needs_services
def test_the_way_to_postgresql_and_back_changes_nothing(source, cluster, tmp_path):
    shared = Installation(tmp_path, **cluster | {"TALKLOOM_SECRET_KEY": source.secret_key})
    shared.run("restore", source.backup)
    shared.run("backup", tmp_path / "second.gz")
    shared.run("key")  # its id follows the restored ones
    shared.run("restore", source.busy, "--force")
    embedded = Installation(tmp_path)
    assert "again" in embedded.run("restore", tmp_path / "second.gz", "--without-secrets").stderr
    assert rows_in(embedded) == rows_in(source)


def test_a_backup_of_an_earlier_release_is_migrated(tmp_path):
    old = Installation(tmp_path)
    migrate = [sys.executable, "-m", "django", "migrate", "conversations", "0001", "--settings", "talkloom.settings"]
    subprocess.run([*migrate, "--skip-checks"], env=old.environment, check=True, capture_output=True)
    with closing(sqlite3.connect(tmp_path / "home/talkloom.sqlite3")) as database, database:
        database.execute("INSERT INTO conversations_bot (id, rollbacks, created_at) VALUES ('old', 3, '2026-01-01')")
    old.run("backup", tmp_path / "old.gz")
    old.run("restore", tmp_path / "old.gz", "--force")
    rows = rows_in(old)
    [bot] = rows["conversations_bot"]
    assert {"old", 3} <= {*bot}
    assert rows["auth_permission"]
    assert rows["flows_editor_flowversion"] == []


def test_a_backup_of_a_later_release_is_refused(source, tmp_path):
    def change(lines):
        return [lines[0].replace(b'"migrations":[', b'"migrations":[["indexing","0999_future"],'), *lines[1:]]

    later = rewritten(source.backup, tmp_path / "later", change)
    assert "lacks the migration indexing.0999_future" in refusal(Installation(tmp_path), "restore", later)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: b"", "not a backup"),
        (lambda data: gzip.compress(b"something else entirely"), "not a backup"),
        (lambda data: data[: len(data) // 2], "cut short"),
        (lambda data: data[:-1], "cut short"),
        (lambda data: gzip.compress(gzip.decompress(data)[:-5]), "cut short"),
        (lambda data: data[:5000] + bytes([data[5000] ^ 16]) + data[5001:], "damaged"),
        (lambda data: gzip.compress(gzip.decompress(data).replace(b'backup":1', b'backup":2', 1)), "has format 2"),
    ],
)
def test_a_spoilt_file_is_refused_with_the_cause(source, tmp_path, spoil, cause):
    (tmp_path / "file").write_bytes(spoil(source.backup.read_bytes()))
    with pytest.raises(BadBackup, match=cause):
        verified_header(tmp_path / "file")


def test_a_failed_backup_leaves_the_last_one_and_no_other_file_is_replaced(source, tmp_path):
    (last := tmp_path / "last").write_bytes(source.backup.read_bytes())
    with pytest.raises(KeyboardInterrupt), writing(last):
        raise KeyboardInterrupt
    assert (list(tmp_path.iterdir()), last.read_bytes()) == ([last], source.backup.read_bytes())
    with pytest.raises(BadBackup, match="is no backup"), writing(source.folder / "home/talkloom.sqlite3"):
        pass
