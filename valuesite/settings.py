"""All settings, fed by the environment."""

import os
import sqlite3
from datetime import timedelta
from pathlib import Path
from typing import Any

import dj_database_url
from csp.constants import NONE, SELF
from django.conf.locale import LANG_INFO
from django.utils.functional import lazy
from django.utils.translation import to_language

from valuesite.environment import ASSETS, PACKAGE, listed, secret_key, switched_on, whole_number

FIXTURES = ASSETS / "fixtures"
DATA = Path(os.environ.get("VALUESITE_DATA") or "data").expanduser().resolve()

# Made on first use, so that a command that signs nothing writes nothing.
SECRET_KEY = os.environ.get("VALUESITE_SECRET_KEY") or lazy(secret_key, str)(DATA)
DEBUG = os.environ.get("VALUESITE_DEBUG") == "1"

# Naming a host says that the site is on the internet, behind a proxy that speaks HTTPS.
HOSTS = listed("VALUESITE_HOSTS")
ALLOWED_HOSTS = [*HOSTS, "127.0.0.1", "localhost", "[::1]"]
PROXIES = whole_number("VALUESITE_PROXIES", 1 if HOSTS else 0)
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = bool(HOSTS)
SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
if HOSTS:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    # Browsers' preload lists want a year, so the default commits a domain to nothing lasting.
    SECURE_HSTS_SECONDS = whole_number("VALUESITE_HSTS_DAYS", 30) * 86_400
    # Other sites may live under the same name, and some of them may have no HTTPS.
    SECURE_HSTS_INCLUDE_SUBDOMAINS = switched_on("VALUESITE_HSTS_SUBDOMAINS")
    SECURE_HSTS_PRELOAD = switched_on("VALUESITE_HSTS_PRELOAD")
    if SECURE_HSTS_PRELOAD and not SECURE_HSTS_INCLUDE_SUBDOMAINS:
        raise SystemExit(
            "VALUESITE_HSTS_PRELOAD needs VALUESITE_HSTS_SUBDOMAINS=1, "
            "as the preload lists cover every subdomain."
        )
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]  # They advise both.

# Beyond the known services and keyless loopback: where editors may send asks, as ADDRESS or
# ADDRESS=KEY_VARIABLE.
GATEWAYS = listed("VALUESITE_GATEWAYS")
MAX_UPLOAD_BYTES = 200_000_000

INSTALLED_APPS = [
    "valuesite",  # first, so that its commands stand in for those of the same name
    "valuesite.apps.Admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "axes",
    "django_cotton",
    "django_htmx",
    "collection",
    "measurements",
    "quiz",
    "valuesite.editor",  # last, as its groups need the others' permissions
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "valuesite.server.middleware.Compression",
    "csp.middleware.CSPMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "quiz.languages.by_address",
    "django.middleware.common.CommonMiddleware",
    "valuesite.server.middleware.Refusals",
    "valuesite.server.middleware.Sessions",
    "django.middleware.csrf.CsrfViewMiddleware",
    "valuesite.server.middleware.Authentication",
    "valuesite.server.middleware.Messages",
    "django_htmx.middleware.HtmxMiddleware",
    "axes.middleware.AxesMiddleware",
]

ROOT_URLCONF = "valuesite.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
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
# <c-fold> is templates/components/fold.html.
COTTON_DIR = "components"

DATABASES: dict[str, Any] = {
    "default": {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA / "valuesite.sqlite3"}
}
if os.environ.get("DATABASE_URL"):
    # No connection outlasts its request: each of the server's many threads would keep one.
    DATABASES["default"] = dj_database_url.config(conn_max_age=0)
if "sqlite" in DATABASES["default"]["ENGINE"]:
    DATABASES["default"]["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        # Before 3.51.3, WAL with several writers can, rarely, corrupt the file.
        "init_command": "PRAGMA synchronous=FULL;"
        + ("PRAGMA journal_mode=WAL;" if sqlite3.sqlite_version_info >= (3, 51, 3) else ""),
    }
else:
    DATABASES["default"].setdefault("OPTIONS", {}).setdefault("connect_timeout", 5)
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

SESSION_COOKIE_PATH = CSRF_COOKIE_PATH = "/admin/"
# The cookie store's path is the whole site.
MESSAGE_STORAGE = "django.contrib.messages.storage.session.SessionStorage"
LOGIN_URL = "admin:login"
LOGIN_REDIRECT_URL = "admin:index"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
# By name and address together: by either alone, a stranger could lock an editor out.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_CLIENT_IP_CALLABLE = "valuesite.server.middleware.client_address"
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_LOCKOUT_TEMPLATE = "admin/locked_out.html"

LOG_LINE = "%(asctime)s %(levelname)s %(message)s"
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "()": "valuesite.server.logs.WithoutQueries",
            "fmt": "%(asctime)s %(levelname)s %(message)s",
        }
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR"},
        "django.server": {"handlers": [], "level": "INFO", "propagate": True},
        "valuesite": {"level": "INFO"},
    },
}

USE_I18N = True
LANGUAGE_CODE = "en-gb"
TIME_ZONE = "UTC"
# A language is on offer once it has a folder of messages. An operator's own go in the data folder.
LOCALE_PATHS = [PACKAGE.parent / "quiz" / "locale", DATA / "locale"]
_FOUND = {to_language(one.name) for path in LOCALE_PATHS for one in path.glob("*/")}
LANGUAGES = [
    (LANGUAGE_CODE, "English"),
    *((code, LANG_INFO.get(code, {}).get("name_local", code)) for code in sorted(_FOUND)),
]

STATIC_URL = "/static/"
STATIC_ROOT = DATA / "static"
STATICFILES_DIRS = [ASSETS / "static"]
# The files keep their names from release to release, so a browser must ask whether its copy holds.
WHITENOISE_MAX_AGE = 0
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "valuesite.static_files.Storage"},
}

# A result link in the query string holds answers, so no page may pass its address on.
SECURE_REFERRER_POLICY = "strict-origin"
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:", "blob:"],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}
