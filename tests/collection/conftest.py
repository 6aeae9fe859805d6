import io
from dataclasses import dataclass
from functools import partial

import pytest
import yaml
from django.core.management import call_command

from collection.engine import control, store
from tests.scripted import completion, tiny_battery
from valuesite.management.commands import collect as command


@dataclass(frozen=True)
class QuickLimits(control.Limits):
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

    It gives --no-cap, unless there is a --max-cost or `waive` is false. Returns what it printed.
    """
    monkeypatch.setattr(command, "Limits", QuickLimits)
    monkeypatch.setattr(control, "TICK", 0.005)
    monkeypatch.setattr(store, "GATHER_SECONDS", 0.001)

    def run(*arguments, name="run", models=("m",), via=None, battery=None, waive=True):
        out = io.StringIO()
        flags = [
            "--gateway",
            via or gateway.url,
            "--battery",
            write_yaml(battery or tiny_battery().dump(), "b.yaml"),
        ]
        flags += [flag for model in models for flag in ("--model", model)]
        if waive and "--max-cost" not in arguments:
            flags.append("--no-cap")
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


@pytest.fixture
def paid(collect, gateway, service):
    """Runs the command at OpenRouter, which lists the models m, n and o, and waives no cap."""
    gateway.list_models("m", "n", "o", priced=True)
    gateway.script = lambda _: completion("A", provider="Host")
    return partial(collect, via="openrouter", waive=False)
