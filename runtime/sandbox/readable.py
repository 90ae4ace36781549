"""Which files a script may read: Python, its libraries and what they need of the system."""

import os
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from pathlib import Path

import runtime

MACHINE_FACTS = ("/proc/cpuinfo", "/proc/meminfo")
SYSTEM = (
    *("/bin", "/lib", "/lib64", "/usr/bin", "/usr/lib", "/usr/lib64", "/usr/local/bin", "/usr/local/lib"),
    *("/etc/ld.so.cache", "/etc/mime.types", "/usr/share/fonts", "/usr/share/locale"),
    *("/etc/localtime", "/etc/timezone", "/usr/share/zoneinfo"),
    *("/etc/resolv.conf", "/etc/nsswitch.conf", "/etc/host.conf", "/etc/gai.conf", "/etc/services", "/etc/protocols"),
    *("/etc/ssl/certs", "/etc/ssl/cert.pem", "/etc/ssl/openssl.cnf", "/etc/ca-certificates", "/etc/crypto-policies"),
    *("/etc/pki/tls/certs", "/etc/pki/tls/openssl.cnf", "/etc/pki/ca-trust"),
    *("/usr/share/ca-certificates", "/usr/local/share/ca-certificates", "/usr/share/crypto-policies"),
    *("/dev/urandom", "/dev/random", "/dev/zero", *MACHINE_FACTS, "/sys/devices/system/cpu"),
)


def readable_paths(packages: str | None, closed: Iterable[str], personal: Iterable[str]) -> list[str]:
    """Of a `closed` or `personal` folder, only libraries that lie within it are readable, wherever it lies itself.

    A personal folder may also be a folder of libraries, and then keeps all but its modules to itself.
    """
    libraries = _existing([*filter(_holds_libraries, sys.path), packages])
    shut = {Path(path).resolve() for path in closed} | _existing(
        library / name for library in libraries for name in (".env", ".git")
    )
    mixed = _existing(personal)
    wanted = (libraries | _existing([*SYSTEM, *_python(), *_certificates()])) - shut
    return sorted({str(part) for path in wanted for part in _parts(path, shut, mixed)})


def _existing(paths: Iterable[str | Path | None]) -> set[Path]:
    return {Path(path).resolve() for path in paths if path and os.path.exists(path)}  # noqa: PTH110


def _holds_libraries(entry: str) -> bool:
    """Not so a checkout, which an editable install or the working directory puts on the path."""
    return Path(entry).name in ("site-packages", "dist-packages") or any(Path(entry).glob("*.dist-info"))


def _python() -> Iterator[str | Path]:
    yield from (sys.executable, sysconfig.get_path("stdlib"), Path(sys.prefix, "pyvenv.cfg"))
    yield from (Path(sys.base_prefix, name) for name in ("lib", sys.platlibdir, "ssl/cert.pem", "share/zoneinfo"))
    yield from (Path(runtime.__file__).with_name(name) for name in ("sdk", "translation"))


def _certificates() -> Iterator[str | None]:
    yield os.environ.get("SSL_CERT_FILE")
    yield from os.environ.get("SSL_CERT_DIR", "").split(os.pathsep)


def _parts(path: Path, shut: set[Path], mixed: set[Path]) -> Iterator[Path]:
    """Landlock grants whole trees, so one that holds something private is granted around it."""
    private = shut | mixed
    if not any(other.is_relative_to(path) for other in private):
        yield path
        return
    for child in path.iterdir():
        is_module = not child.name.startswith(".") and (child.is_dir() or child.suffix in (".py", ".so"))
        if child not in private and not child.is_symlink() and (is_module or path not in mixed):
            yield from _parts(child, shut, mixed)
