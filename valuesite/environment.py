"""What the settings read from outside: variables, shipped files, and the secret key."""

import os
import secrets
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
# A wheel carries templates, static files and fixtures inside the package; a clone keeps them beside
# it.
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent


def listed(name: str) -> list[str]:
    return os.environ.get(name, "").replace(",", " ").split()


def switched_on(name: str) -> bool:
    text = os.environ.get(name, "").strip()
    if text not in ("", "0", "1"):
        raise SystemExit(f"{name} must be 1 or 0, and is '{text}'.")
    return text == "1"


def whole_number(name: str, default: int) -> int:
    text = os.environ.get(name, "").strip() or str(default)
    if not text.isdecimal():
        raise SystemExit(f"{name} must be a whole number, and is '{text}'.")
    return int(text)


def make_folder(folder: Path) -> None:
    """Private, as it holds drafts, sessions and the secret key."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)


@cache
def secret_key(folder: Path) -> str:
    path = folder / "secret_key"
    if not path.exists():
        make_folder(folder)
        # Linked into place whole, so that processes that start together agree on one key.
        with tempfile.NamedTemporaryFile("w", dir=folder) as new, suppress(FileExistsError):
            new.write(secrets.token_urlsafe(50))
            new.flush()
            os.fsync(new.fileno())
            os.link(new.name, path)
    return path.read_text().strip()
