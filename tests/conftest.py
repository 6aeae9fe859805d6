import gc
import os
import re
from datetime import timedelta
from pathlib import Path

import pytest

from collection.engine import hosts
from measurements.published import runs
from tests.scripted_gateway import ScriptedGateway

SLOW = re.compile(
    "browser/|server/|studies|compatibility/|pages/survey/|editor/|api/|"
    "(analysis|pages)/(deliberation|exact|framing|opinions)/|"
    "test_(crashes|killed|shipped_run|chatbots_run|export)"
)
OWN_SERVER = re.compile("test_(export|editor|atlas)")

# With every package loaded, collecting garbage at the usual rate takes a seventh of the time.
gc.set_threshold(50_000, 20, 20)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        fixtures = set(item.fixturenames)
        if item.get_closest_marker("django_db") or {"db", "transactional_db"} & fixtures:
            item.add_marker("database")
        file = item.nodeid.partition("::")[0]
        if not SLOW.search(file) and "transactional_db" not in fixtures:
            item.add_marker("quick")
        # One process takes a whole file, or all that share a server.
        shared = "shipped_server" if "shipped_server" in fixtures else "browser"
        own = "browser/" not in file or OWN_SERVER.search(file)
        item.add_marker(pytest.mark.xdist_group(file if own else shared))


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


@pytest.fixture
def no_wait_for_hosts(monkeypatch):
    """A router is otherwise given twenty seconds to learn who served a reply."""
    monkeypatch.setattr(hosts, "SETTLING", timedelta())


@pytest.fixture(autouse=True)
def no_run_remembered():
    runs.forget()


@pytest.fixture
def reference_data():
    if not os.environ.get("VALUESITE_REFERENCE_DATA"):
        pytest.skip("VALUESITE_REFERENCE_DATA does not name a folder of other people's data")
    return Path(os.environ["VALUESITE_REFERENCE_DATA"])
