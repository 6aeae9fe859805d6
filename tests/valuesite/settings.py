"""For real processes: the product's settings, with the small fixtures in place of
the shipped ones.
"""

import os
from pathlib import Path

from valuesite.settings import *  # noqa: F403

# Compressing the static files would be the larger part of each start.
STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
FIXTURES = Path(os.environ["TEST_FIXTURES"])
PASSWORD_HASHERS = [
    f"django.contrib.auth.hashers.{name}PasswordHasher" for name in ("MD5", "PBKDF2")
]
