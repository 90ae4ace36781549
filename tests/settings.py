"""The product's settings on a data folder of their own, for the tests that use Django in this process.

With `TALKLOOM_TEST_DATABASE=postgresql`, they run on a PostgreSQL of their own in place of SQLite.
"""

import atexit
import os
import tempfile

from tests.support.services import SECRET_KEY, Postgres

_home = tempfile.TemporaryDirectory(prefix="talkloom-tests-")
os.environ |= {"TALKLOOM_HOME": _home.name, "TALKLOOM_EMBEDDING_MODEL": "off"}
for name in ("OPENAI_BASE_URL", "OPENAI_API_KEY", "TALKLOOM_MODEL", "DATABASE_URL", "REDIS_URL"):
    os.environ.pop(name, None)
if os.environ.get("TALKLOOM_TEST_DATABASE") == "postgresql":
    atexit.register((_postgres := Postgres()).close)
    os.environ |= {"DATABASE_URL": _postgres.new_database(), "TALKLOOM_SECRET_KEY": SECRET_KEY}

from talkloom.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
RUNS_JOBS = False  # its child process would not see the test database

if "DATABASE_URL" not in os.environ:
    # Django's default, a database in memory, fails a thread that reads while another writes. A file makes it wait.
    _sqlite = DATABASES["default"]  # noqa: F405
    _sqlite["TEST"] = {"NAME": f"{_home.name}/tests.sqlite3"}
    _sqlite["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
