"""With real llama.cpp, and a model small enough to load at once."""

import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest

from runtime.extras import install_command
from runtime.local_model import host as hosting
from runtime.local_model import supervisor
from runtime.local_model.host import Host, Served
from runtime.local_model.problems import Problem
from runtime.local_model.process import cause_of_end
from runtime.translation import author_language
from tests.support.clients import http
from tests.support.model_files import TEMPLATE, write_tiny_model
from tests.support.product import eventually, has_ended, model_processes


@pytest.fixture
def loaded():
    return []


@pytest.fixture
def open_host(folder, tiny, loaded, monkeypatch):
    monkeypatch.setenv("TALKLOOM_LOCAL_THREADS", "1")
    (folder.path / "tiny.gguf").write_bytes(tiny)
    with ExitStack() as stack:

        def open_one():
            host = stack.enter_context(closing(Host(folder.path, lambda address, served: loaded.append(served))))
            host.claim()
            return host

        yield open_one


@pytest.fixture
def host(open_host):
    return open_host()


def ask(host, text="Hello", key=None):
    """For the prompt that the model would get."""
    headers = {"Authorization": f"Bearer {key or host.address().key}"}
    body = {"messages": [{"role": "user", "content": text}]}
    return http.post(host.address().url.replace("/v1", "/apply-template"), json=body, headers=headers)


def refusal(host, text="Hello"):
    response = ask(host, text)
    assert response.status_code == 503
    return response.json()["error"]["message"]


def settled(host):
    return host.supervisor.wait_while_loading(60)


def test_it_runs_closed_off_until_it_is_stopped(host, loaded, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-secret")
    host.start("tiny.gguf")
    assert "Hello" in ask(host).json()["prompt"]  # which was sent while it loaded
    assert loaded == [Served("tiny", 512)]
    assert ask(host, key="wrong").status_code == 401
    root, headers = host.address().url.removesuffix("v1"), {"Authorization": f"Bearer {host.address().key}"}
    assert http.get(root, headers=headers).status_code == 404
    defaults = http.get(f"{root}props", headers=headers).json()["default_generation_settings"]
    assert (defaults["n_ctx"], round(defaults["params"]["temperature"], 2)) == (512, 0.3)

    model, watch = model_processes(os.getpid())
    assert {link.laddr.ip for link in model.net_connections()} == {"127.0.0.1"}
    visible = str([model.cmdline(), model.environ()])
    assert "sk-secret" not in visible
    assert host.address().key not in visible

    host.stop()
    eventually(lambda: has_ended(model) and has_ended(watch))
    assert refusal(host, "long " * 500_000) == "The local model is stopped. Start it on the Models page."


def test_thinking_is_off(host, folder):
    switch = (
        "{% if enable_thinking is defined and enable_thinking is false %}<think></think>{% else %}<think>{% endif %}"
    )
    write_tiny_model(folder.path / "thinker.gguf", template=TEMPLATE + switch)
    host.start("thinker.gguf")
    assert ask(host).json()["prompt"].endswith("<think></think>")


def test_it_ends_with_a_server_that_is_killed_while_it_loads(tmp_path):
    os.mkfifo(endless := tmp_path / "endless.gguf")  # llama.cpp waits for its first byte
    program = f"""
from runtime.local_model.process import ModelProcess, Orders
ModelProcess(Orders({str(endless)!r}, 512, 1, "key")).wait_for_port()
"""
    with subprocess.Popen([sys.executable, "-c", program]) as server:
        try:
            eventually(lambda: any(process.net_connections() for process in model_processes(server.pid)))
            processes = model_processes(server.pid)
        finally:
            server.kill()
    eventually(lambda: all(map(has_ended, processes)))


def test_a_request_waits_for_the_model_but_not_for_ever(host, monkeypatch):
    host.start("tiny.gguf")
    (model := model_processes(os.getpid())[0]).suspend()
    with monkeypatch.context() as patch:
        patch.setattr(hosting, "LOADING_WAIT_SECONDS", 0.05)
        assert refusal(host) == "The local model is still loading."
    with ThreadPoolExecutor() as pool:
        answers = [pool.submit(ask, host) for _ in range(5)]
        model.resume()
        assert [answer.result().status_code for answer in answers] == [200] * 5


def test_it_is_restarted_after_a_crash_up_to_a_limit(host, monkeypatch):
    monkeypatch.setattr(supervisor, "MAX_RESTARTS", 1)
    host.start("tiny.gguf")
    for expected in ("running", "failed"):
        before = settled(host)
        model_processes(os.getpid())[0].kill()
        eventually(lambda: host.supervisor.state is not before)  # noqa: B023
        assert settled(host).phase == expected
        assert "lack of memory" in str(settled(host).problem)
        assert ask(host).status_code == (200 if expected == "running" else 503)


def test_a_model_that_cannot_load_shows_the_cause_and_is_not_connected(host, folder, tiny, loaded):
    (folder.path / "cut.gguf").write_bytes(tiny[:-8])
    write_tiny_model(folder.path / "new.gguf", architecture="future")
    for name, cause in [("cut.gguf", "cut.gguf is cut short"), ("new.gguf", "does not know models of the kind future")]:
        host.start(name)
        state = settled(host)
        assert state.phase == "failed"
        assert cause in str(state.problem)
        assert "error loading model" in state.log
    assert (refusal(host), loaded) == ("The local model has failed. The Models page shows why.", [])

    language = author_language.set("de")
    assert "kennt keine Modelle" in str(state.problem)
    author_language.reset(language)


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can limit the memory of another process.")
def test_a_model_that_does_not_fit_into_memory(host, folder, monkeypatch):
    import resource

    monkeypatch.setattr(hosting, "CONTEXT_TOKENS", 2**30)
    write_tiny_model(folder.path / "wide.gguf", context=2**30)
    host.start("wide.gguf")
    model_processes(os.getpid())[0].rlimit(resource.RLIMIT_AS, (2**31, 2**31))
    assert str(settled(host).problem) == "There is not enough memory for wide.gguf. Try a smaller model."


@pytest.mark.parametrize(
    ("status", "log", "cause"),
    [
        (-signal.SIGILL, "", "lacks instructions"),
        (-signal.SIGSEGV, "0.01 E harmless, earlier\n", "Segmentation fault"),
        (1, "0.01 I loading\n0.02 E the first\n0.03 E the second\nRuntimeError: Failed\n", "ended: the first"),
        (1, "Traceback\nImportError: libgomp.so.1: no such file\n", "ended: ImportError: libgomp"),
    ],
)
def test_other_causes(status, log, cause):
    assert cause in str(cause_of_end("m.gguf", status, log))


def test_a_refused_file_leaves_the_model_running_and_tells_nothing_of_other_files(host, folder, tiny, tmp_path):
    host.start("tiny.gguf")
    (folder.path / "text.gguf").write_text("words")
    with pytest.raises(Problem, match="not a GGUF"):
        host.start("text.gguf")
    (outside := tmp_path / "outside.gguf").write_bytes(tiny)
    for name in ("../outside.gguf", str(outside), "../absent.gguf", ".talkloom/lock"):
        for change in (host.start, host.delete):
            with pytest.raises(Problem, match="The folder of models has no file"):
                change(name)
    assert ask(host).status_code == 200

    (folder.path / "linked.gguf").symlink_to(outside)
    host.delete("linked.gguf")
    host.delete("tiny.gguf")
    assert (list(folder.sizes()), outside.exists()) == (["text.gguf"], True)
    assert (host.choice, host.supervisor.state.phase) == (None, "stopped")


def test_the_next_server_takes_over_what_was_on(open_host, folder):
    first = open_host()
    first.start("tiny.gguf")
    with pytest.raises(Problem, match="Another server"):
        open_host()
    first.close()

    (second := open_host()).resume()
    assert settled(second).phase == "running"
    second.stop()
    second.close()

    (third := open_host()).resume()
    assert third.supervisor.state.phase == "stopped"
    third.start("tiny.gguf")
    third.close()

    (folder.path / "tiny.gguf").unlink()
    (fourth := open_host()).resume()
    assert str(fourth.supervisor.state.problem) == "The folder of models has no file tiny.gguf."
    fourth.delete("tiny.gguf")
    assert fourth.choice is None


def test_without_the_extra_it_gives_the_command(host, monkeypatch):
    assert install_command("local") is None
    monkeypatch.setitem(sys.modules, "xllamacpp", None)
    with pytest.raises(Problem, match=r"pip install .*'talkloom\[local]'") as refused:
        host.start("tiny.gguf")
    assert sys.executable in str(refused.value)


def test_a_bad_number_of_threads(host, monkeypatch):
    monkeypatch.setenv("TALKLOOM_LOCAL_THREADS", "many")
    with pytest.raises(Problem, match="TALKLOOM_LOCAL_THREADS must be a number"):
        host.start("tiny.gguf")
