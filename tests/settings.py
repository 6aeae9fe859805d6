"""The product's settings, on a throwaway data folder."""

import atexit
import os
import shutil
import tempfile

_data = tempfile.mkdtemp(prefix="valuesite-test-")
atexit.register(shutil.rmtree, _data, ignore_errors=True)
for _name in ("HOSTS", "PROXIES", "GATEWAYS", "DEBUG"):
    os.environ.pop(f"VALUESITE_{_name}", None)
os.environ["VALUESITE_DATA"] = _data

from valuesite.settings import *  # noqa: E402, F403
from valuesite.settings import DATA, DATABASES, STATIC_ROOT  # noqa: E402

STATIC_ROOT.mkdir()
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_USE_FINDERS = True
WHITENOISE_AUTOREFRESH = True

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, so that the collector's thread and the live server see what a test wrote.
    DATABASES["default"]["TEST"] = {"NAME": DATA / "test.sqlite3"}
