"""Every file, listener and process that a script tries here is one that the test has set up."""

import asyncio
import os
import signal
import socket
import ssl
import subprocess
import sys
from contextlib import aclosing, closing
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from runtime.environment import BadSetting
from runtime.sandbox import network
from runtime.sandbox.process import Access, ForkServer
from runtime.sdk import bounds
from runtime.toolbox import Toolbox
from runtime.translation import author_language
from tests.support.bots import action, flow, run, text, with_error_flow, write_files
from tests.support.chat import Chat
from tests.support.kernel import needs_confinement

pytestmark = needs_confinement


def listener(address="127.0.0.1", port=0, kind=socket.SOCK_STREAM):
    made = socket.socket(socket.AF_INET6 if ":" in address else socket.AF_INET, kind)
    made.bind((address, port))
    if kind == socket.SOCK_STREAM:
        made.listen()
    made.settimeout(5)
    return made


def waiting_process():
    return subprocess.Popen(["cat"], stdin=subprocess.PIPE)


@pytest.fixture(scope="module")
async def site(tmp_path_factory):
    """A server whose data folder lies among its libraries, and whose home and working directory are on its path."""
    root = tmp_path_factory.mktemp("site")
    private = ["site-packages/data/key", "site-packages/.env", "home/key", "work/key", "work/.git/config", "work/a.py"]
    modules = {"site-packages/library.py": "ANSWER = 1", "packages/extra/__init__.py": "ANSWER = 2"}
    write_files(root, dict.fromkeys(private, "private") | modules)
    with (
        listener() as listed,
        listener(port=listed.getsockname()[1], kind=socket.SOCK_DGRAM) as listed_udp,
        listener() as unlisted,
        listener(kind=socket.SOCK_DGRAM) as unlisted_udp,
        listener("127.0.8.1") as in_network,
        waiting_process() as process,
    ):
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("TALKLOOM_EMBEDDING_MODEL", "off")
            patch.setenv("TALKLOOM_HOME", str(root / "site-packages/data"))
            patch.setenv("HOME", str(root / "home"))
            patch.setenv("TALKLOOM_SCRIPT_PACKAGES", str(root / "packages"))
            patch.setenv("TALKLOOM_ALLOWED_NETWORKS", f"127.0.0.1:{listed.getsockname()[1]},127.0.8.0/24")
            patch.setattr(sys, "path", [*sys.path, str(root), str(root / "site-packages"), str(root / "work")])
            patch.chdir(root / "work")
            tools = Toolbox.from_environment()
            assert tools.workers.warm_up().obstacle is None

        async def script(body, bot="test"):
            scripts = {"go.py": action("import socket, subprocess, sys\n" + body)}
            made = with_error_flow({"go": flow(run("go.py"), text("RAN"))}, scripts).model_copy(update={"id": bot})
            return await Chat(made, tools.services("test", None)).send("/go")

        async def value(expression, before=""):
            reply = await script(f"{before}\napi.set_slot('value', {expression})")
            assert reply.texts == ["RAN"], reply.failure.traceback
            return reply.slots["value"]

        async def refusal(body):
            reply = await script(body)
            assert reply.texts == ["SORRY"], body
            return reply.failure.message

        async with aclosing(tools):
            yield SimpleNamespace(**locals())


async def test_private_files_stay_so_wherever_they_lie(site):
    for path in [site.root / name for name in site.private] + [Path(__file__)]:
        assert "reads only Python and its packages" in await site.refusal(f"open({str(path)!r})")
    assert "PermissionError" in await site.refusal(f"os.listdir({str(site.root / 'home')!r})")
    assert "PermissionError" in await site.refusal(f"os.symlink({str(site.root / 'home/key')!r}, 'a')\nopen('a')")


@pytest.mark.parametrize(
    "attempt",
    [
        *("open(path, 'w')", "os.remove(path)", "os.truncate(path, 0)", "os.link(path, 'mine')"),
        *("os.chmod(path, 0o777)", "os.utime(path, (0, 0))", "os.fchmod(os.open(path, os.O_RDONLY), 0)"),
        "open(path + '.new', 'w')",
    ],
)
async def test_a_file_that_can_be_read_cannot_be_changed(site, attempt):
    path = site.root / "packages/extra/__init__.py"
    before = path.stat()
    assert "A script " in await site.refusal(f"path = {str(path)!r}\n{attempt}")
    assert path.stat().st_ctime_ns == before.st_ctime_ns


async def test_libraries_and_the_operators_packages_work(site):
    before = "import extra, library, numpy, sqlite3, zoneinfo\nsqlite3.connect('a').execute('create table a(b)')"
    seen = "[library.ANSWER, extra.ANSWER, int(numpy.ones(3).sum()), zoneinfo.ZoneInfo('Asia/Tokyo').key, os.listdir()]"
    assert await site.value(seen, before) == [1, 2, 3, "Asia/Tokyo", ["a"]]
    certificates = await site.value("len(ssl.create_default_context().get_ca_certs())", "import ssl")
    assert certificates == len(ssl.create_default_context().get_ca_certs())
    assert "TALKLOOM_SCRIPT_PACKAGES" in await site.refusal("import absent")
    with pytest.raises(ModuleNotFoundError):
        __import__("extra")


async def test_libraries_can_ask_for_the_users_name(site):
    assert await site.value("getpass.getuser()", "import getpass") == "script"


def test_a_user_who_is_not_in_the_systems_list_is_confined_too(tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text("import pwd\npwd.getpwuid = {}.__getitem__")
    monkeypatch.syspath_prepend(tmp_path)
    with closing(ForkServer(Access(), must_confine=False)) as fork_server:
        assert fork_server.obstacle is None


async def test_a_sigterm_to_all_processes_ends_no_script_but_a_script_can_end_its_own(site):
    before = "child = subprocess.Popen(['sleep', '60'])\nchild.terminate()"
    before += f"\nwith socket.create_connection({site.in_network.getsockname()}) as test:"
    before += "\n test.send(str(os.getpid()).encode())\n test.recv(1)\nopen('a', 'w')"
    running = asyncio.create_task(site.value("child.wait()", before))
    with (await asyncio.to_thread(site.in_network.accept))[0] as connection:
        worker = psutil.Process(int(connection.recv(20)))
        for process in (worker, *worker.parents()[:2]):  # with the fork server and the warden
            process.terminate()
    assert await running == -signal.SIGTERM


@pytest.mark.parametrize("folder", ["absent", "."])
def test_an_unfit_folder_of_packages_is_refused(folder, tmp_path, monkeypatch):
    monkeypatch.setenv("TALKLOOM_HOME", str(tmp_path / "data"))
    monkeypatch.setenv("TALKLOOM_SCRIPT_PACKAGES", str(tmp_path / folder))
    with pytest.raises(BadSetting, match="TALKLOOM_SCRIPT_PACKAGES"):
        Toolbox.from_environment()


async def test_no_other_process_is_within_reach(site):
    other = (await site.script("open('mine', 'w')\napi.set_slot('at', [os.getpid(), os.getcwd()])", "other")).slots
    worker, folder = other["at"]
    fork_server = psutil.Process(worker).parent()
    attempts = [
        *("os.kill(pid, 0)", "open(f'/proc/{pid}/environ')", "open(f'/proc/{pid}/mem')", "open(f'/proc/{pid}/fd/0')"),
        *("resource.prlimit(pid, resource.RLIMIT_CORE, (0, 0))", "os.setpriority(os.PRIO_PROCESS, pid, 1)"),
        "os.sched_setaffinity(pid, os.sched_getaffinity(0))",
    ]
    for attempt in attempts:
        pids = [site.process.pid, worker, fork_server.pid, fork_server.ppid()]
        before = (
            f"import resource\nrefused = 0\nfor pid in {pids}:\n try: {attempt}\n except PermissionError: refused += 1"
        )
        assert await site.value("refused", before) == 4, attempt
    for attempt in (f"open('{folder}/mine')", f"open('{folder}/new', 'w')", "os.listdir('..')", "os.listdir('/proc')"):
        assert "PermissionError" in await site.refusal(attempt)


async def test_a_worker_inherits_no_descriptor_and_cannot_lift_its_limits(site):
    def descriptors(pid):
        return {str(link.readlink()) for link in Path(f"/proc/{pid}/fd").iterdir()} - {os.devnull}

    worker = psutil.Process(await site.value("os.getpid()"))
    assert not {link for link in descriptors(worker.pid) & descriptors(worker.ppid()) if "anon_inode" not in link}
    assert not any("seccomp" in link for link in descriptors(worker.pid))
    assert "not allowed" in await site.refusal("import resource\nresource.setrlimit(resource.RLIMIT_AS, (-1, -1))")


async def test_local_sockets_shared_memory_and_listening_are_refused(site):
    for address in (str(site.root / "socket"), f"\0{site.root}"):
        with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as local:
            local.bind(address)
            assert "local sockets" in await site.refusal(f"socket.socket(socket.AF_UNIX).connect({address!r})")
            await site.refusal(f"socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b'a', {address!r})")
    await site.script(f"socket.socketpair()[0].bind({str(site.root / 'made')!r})")
    assert not (site.root / "made").exists()
    assert "cannot listen" in await site.refusal("socket.create_server(('127.0.0.1', 0))")
    assert "PermissionError" in await site.refusal("import multiprocessing\nmultiprocessing.Lock()")


CONNECTIONS = [
    "socket.create_connection(({host!r}, {port}))",
    "socket.socket(socket.AF_INET6).connect(('::ffff:' + {host!r}, {port}))",
    "await asyncio.open_connection({host!r}, {port})",
    "await asyncio.to_thread(socket.create_connection, ({host!r}, {port}), 1)",
]


@pytest.mark.parametrize("connection", CONNECTIONS)
async def test_only_listed_addresses_are_reached(site, connection):
    for allowed in (site.listed, site.in_network):
        host, port = allowed.getsockname()
        await site.value(1, connection.format(host=host, port=port))
        allowed.accept()[0].close()
    host, port = site.unlisted.getsockname()
    message = await site.refusal(connection.format(host=host, port=port))
    assert message.endswith(f"add 127.0.0.1:{port} to TALKLOOM_ALLOWED_NETWORKS.")


async def test_datagrams_and_ipv6_follow_the_policy(site):
    sending = "socket.socket(type=socket.SOCK_DGRAM).sendto(b'a', {})"
    await site.value(sending.format(site.listed_udp.getsockname()))
    assert site.listed_udp.recv(9) == b"a"
    assert "TALKLOOM_ALLOWED_NETWORKS" in await site.refusal(sending.format(site.unlisted_udp.getsockname()))
    with listener("::1") as six:
        port = six.getsockname()[1]
        assert f"add [::1]:{port} to" in await site.refusal(f"socket.create_connection(('::1', {port}))")


async def test_a_refusal_is_named_through_libraries_and_when_it_is_caught(site):
    port = site.unlisted.getsockname()[1]
    for body in (
        f"import aiohttp\nasync with aiohttp.ClientSession() as web: await web.get('http://localhost:{port}')",
        f"import urllib.request\nurllib.request.urlopen('http://localhost:{port}')",
    ):
        assert f"add 127.0.0.1:{port} to TALKLOOM_ALLOWED_NETWORKS" in await site.refusal(body)
    caught = f"socket.socket().connect_ex(('localhost', {port}))"
    (log,) = (await site.script(caught)).payloads("ScriptLogEvent")
    assert (log.level, log.message.startswith("127.0.0.1 is not a public address")) == ("WARNING", True)
    token = author_language.set("de")
    assert "Arbeitsordner" in await site.refusal("open('../a', 'w')")
    author_language.reset(token)


async def test_a_connection_that_hangs_holds_up_no_other_worker(site):
    with socket.create_server(("127.0.8.2", 0), backlog=0) as full, socket.create_connection(full.getsockname()):
        hanging = asyncio.create_task(site.script(f"socket.create_connection({full.getsockname()})", "other"))
        for _ in range(5):
            await site.value(1, "await asyncio.sleep(0.05)\nopen('a', 'w').close()")
        assert not hanging.done()
        full.accept()[0].close()
        assert (await hanging).texts == ["RAN"]


def test_the_resolvers_are_open_for_name_resolution_alone(tmp_path, monkeypatch):
    monkeypatch.setattr(network, "RESOLVER_FILE", tmp_path / "resolv.conf")
    assert network.endpoint_rules(network.resolvers()) == ["127.0.0.1/32:53"]
    network.RESOLVER_FILE.write_text("# a\nsearch b\nnameserver 127.0.0.53\nnameserver fe80::1%eth0\nnameserver c\n")
    assert network.endpoint_rules(network.resolvers()) == ["127.0.0.53/32:53", "[fe80::1/128]:53"]


async def test_names_in_the_hosts_file_are_known(site):
    for name in ["localhost", *(rule.removeprefix("icmp://") for rule in network.host_rules())][:3]:
        lookup = f"[found[4][0] for found in socket.getaddrinfo({name!r}, 80, flags=socket.AI_ADDRCONFIG)]"
        assert socket.getaddrinfo(name, 80)[0][4][0] in await site.value(lookup)


@pytest.mark.parametrize(
    "body",
    [
        "open('a', 'wb').write(bytes(40 * 2**20))",
        "for n in range(3): open(str(n), 'wb').write(bytes(30 * 2**20))",
        "import tempfile\nkept = [tempfile.TemporaryFile() for _ in 'abc']\nfor a in kept: a.write(bytes(30 * 2**20))",
        "for n in range(3000): open(str(n), 'w')",
        "while True: os.mkdir('a'); os.chdir('a')",
    ],
)
async def test_the_scratch_folder_is_small(site, body):
    assert bounds.scratch_full() in await site.refusal(f"{body}\ntime.sleep(60)")


@pytest.mark.parametrize(
    ("start", "most"),
    [
        ("subprocess.Popen(['sleep', '60'])", bounds.PROCESSES),
        ("os.fork() or os.execlp('sleep', 'sleep', '60')", bounds.PROCESSES),
        ("threading.Thread(target=time.sleep, args=[60]).start()", bounds.THREADS),
    ],
)
async def test_processes_and_threads_are_counted_for_each_worker(site, start, most):
    reply = await site.script(f"import threading\nfor n in range(100):\n print(n)\n {start}")
    assert "at most 8 processes and 64 threads" in reply.failure.message
    assert most - 2 <= len(reply.payloads("ScriptLogEvent")) <= most
    assert await site.value("subprocess.run(['true']).returncode") == 0


async def test_a_subprocess_is_as_confined_and_ends_with_its_worker(site):
    inner = (
        f"import extra, socket; print(extra.ANSWER, socket.socket().connect_ex({site.unlisted.getsockname()}) > 0); "
        f"open({str(site.root / 'home/key')!r})"
    )
    before = f"ran = subprocess.run([sys.executable, '-c', {inner!r}], capture_output=True, text=True)"
    assert await site.value("[ran.stdout, 'PermissionError' in ran.stderr]", before) == ["2 True\n", True]
    assert "PermissionError" in await site.refusal("subprocess.Popen(['sleep', '60'], start_new_session=True)")
    body = (
        "os.mkdir('a', 0o300)\nopen('a/b', 'w')\nprint(subprocess.Popen(['sleep', '60']).pid, os.getcwd())\nos._exit(0)"
    )
    pid, folder = (await site.script(body)).payloads("ScriptLogEvent")[0].message.split()
    async with asyncio.timeout(20):
        while psutil.pid_exists(int(pid)) or os.path.exists(folder):  # noqa: ASYNC110, ASYNC240, PTH110
            await asyncio.sleep(0.02)
