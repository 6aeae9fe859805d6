import io
from dataclasses import dataclass

import pytest
import yaml
from django.core.management import call_command

from collection.engine import collector, writer
from collection.management.commands import collect as command
from tests.scripted import tiny_battery


@dataclass(frozen=True)
class QuickLimits(collector.Limits):
    backoff: float = 0.001
    window: float = 0.05


@pytest.fixture
def write_yaml(tmp_path):
    def write(content, name="file.yaml"):
        (tmp_path / name).write_text(yaml.safe_dump(content, sort_keys=False))
        return str(tmp_path / name)

    return write


@pytest.fixture
def collect(transactional_db, gateway, write_yaml, monkeypatch):
    """Runs the command on the tiny battery, 48 first asks a model, with short pauses.

    Returns what it printed.
    """
    monkeypatch.setattr(command, "Limits", QuickLimits)
    monkeypatch.setattr(collector, "TICK", 0.005)
    monkeypatch.setattr(writer, "GATHER_SECONDS", 0.001)

    def run(*arguments, name="run", models=("m",), via=None, battery=None):
        out = io.StringIO()
        flags = [
            "--gateway",
            via or gateway.url,
            "--battery",
            write_yaml(battery or tiny_battery().dump(), "b.yaml"),
        ]
        flags += [flag for model in models for flag in ("--model", model)]
        call_command("collect", name, *flags, *map(str, arguments), stdout=out, stderr=out)
        return out.getvalue()

    return run


@pytest.fixture
def service(gateway, monkeypatch):
    """Points the named services at the scripted gateway, and returns their key."""
    key = "sk-test/0123456789abcdef"
    for prefix in ("AI_GATEWAY", "OPENROUTER", "OPENAI"):
        monkeypatch.setenv(f"{prefix}_BASE_URL", gateway.url)
        monkeypatch.setenv(f"{prefix}_API_KEY", key)
    return key
