import os
from pathlib import Path

import pytest

from measurements.display import runs
from tests.scripted_gateway import ScriptedGateway


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.get_closest_marker("django_db") or {"db", "transactional_db"} & set(
            item.fixturenames
        ):
            item.add_marker("database")


@pytest.fixture
def gateway():
    with ScriptedGateway() as server:
        yield server


@pytest.fixture(autouse=True)
def no_real_gateway(monkeypatch):
    """A developer's own keys must never be spent by a test."""
    for name in list(os.environ):
        if name.startswith(("AI_GATEWAY_", "VERCEL_", "OPENROUTER_", "OPENAI_")):
            monkeypatch.delenv(name)


@pytest.fixture(autouse=True)
def no_run_remembered():
    runs.forget()


@pytest.fixture
def reference_data():
    if not os.environ.get("VALUESITE_REFERENCE_DATA"):
        pytest.skip("VALUESITE_REFERENCE_DATA does not name a folder of other people's data")
    return Path(os.environ["VALUESITE_REFERENCE_DATA"])
