"""Django's settings. docs/commands.md lists the variables that change them."""

import sys
from pathlib import Path

import django_stubs_ext

from talkloom import exposure, home, logs, services

django_stubs_ext.monkeypatch()  # lets classes such as ModelAdmin take type arguments

HOME_DIR = home.prepared()
_package = Path(__file__).resolve().parent
_assets = _package if (_package / "templates").is_dir() else _package.parent  # a wheel has them in the package
EXAMPLES_DIR = _assets / "examples"
EDITOR_DIR = _assets / "static" / "editor"

SECRET_KEY = home.secret_key(HOME_DIR)

_url = exposure.public_url()
PUBLIC_URL = str(_url) if _url else None
HTTPS = _url is not None and _url.scheme == "https"
PROXIES = exposure.proxies()
ANONYMOUS_RATE = exposure.anonymous_rate()
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *exposure.listed("TALKLOOM_ALLOWED_HOSTS")]
ALLOWED_HOSTS += [_url.host_subcomponent or ""] if _url else []
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = HTTPS
SECURE_SSL_HOST = _url.host_port_subcomponent if _url else None
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if HTTPS else 0
# These two ask for HSTS on all subdomains, and for good. That binds other sites, so it is for the domain's owner.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

INSTALLED_APPS = [
    *(["daphne"] if "runserver" in sys.argv else []),  # it imports Twisted, which no other command needs
    "talkloom.teams.admin_site.WithSite",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "ninja",  # serves the API docs' own files, which would otherwise come from a CDN
    "runtime.conversations",
    "runtime.completions",
    "runtime.indexing",
    "runtime.inbox",
    "runtime.insights",
    "runtime.reminders",
    "runtime.transcripts",
    "runtime.webhooks",
    "runtime.widget",
    "talkloom.teams",
    "scripts_store",
    "flows_editor",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "servestatic.middleware.ServeStaticMiddleware",
    "talkloom.accounts.language.in_authors_language",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
ROOT_URLCONF = "talkloom.urls"
ASGI_APPLICATION = "talkloom.asgi.application"
DATA_UPLOAD_MAX_MEMORY_SIZE = 16 * 2**20

DATABASES = {"default": services.database(HOME_DIR)}
REDIS_URL = services.redis_url()
CACHES = {"default": services.cache(REDIS_URL)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTHENTICATION_BACKENDS = ["talkloom.teams.sign_in.ThrottledBackend"]
LOGIN_URL = "admin:login"
SESSION_COOKIE_NAME = "talkloom_session"  # cookies ignore the port, so Django's name would clash with other projects
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_assets / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]
STATIC_URL = "/static/"
STATICFILES_DIRS = [_assets / "static"]
SERVESTATIC_USE_FINDERS = True
SERVESTATIC_IMMUTABLE_FILE_TEST = r"^/static/editor/assets/"

TIME_ZONE = "UTC"

RUNS_JOBS = True  # tests turn it off

LOGGING = logs.configuration()
