"""`collect` at a real terminal, with a person's answers typed in."""

import os
import pty
import subprocess
import sys
from contextlib import suppress

import pytest
from django.conf import settings

from collection.models import Member, Run
from tests.collection.engine.test_crashes import database_url
from tests.scripted import completion

END_OF_INPUT = "\x04"


@pytest.fixture
def at_terminal(transactional_db, gateway, service):
    gateway.script = lambda _: completion("A", provider="Host")

    def run(typed):
        """Returns the exit code, and all that the terminal showed."""
        command = [sys.executable, "manage.py", "collect", "run", "--gateway=openrouter"]
        command += ["--model=m", f"--battery={settings.FIXTURES}/examples/battery.yaml"]
        variables = {"DATABASE_URL": database_url(), "DJANGO_SETTINGS_MODULE": "valuesite.settings"}
        keyboard, terminal = pty.openpty()
        streams = {"stdin": terminal, "stdout": terminal, "stderr": terminal}
        with subprocess.Popen(
            command, cwd=settings.ASSETS, env=os.environ | variables, **streams
        ) as process:
            os.close(terminal)
            # A question too many meets the end of the input, and does not hang the test.
            os.write(keyboard, (typed + END_OF_INPUT).encode())
            shown = b""
            with suppress(OSError):  # Linux's way to say that the terminal has closed
                while more := os.read(keyboard, 4096):
                    shown += more
        os.close(keyboard)
        return process.returncode, shown.decode()

    return run


def test_it_shows_the_estimate_and_asks_for_a_price_and_then_a_cap(at_terminal, gateway):
    gateway.list_models("m")
    code, shown = at_terminal("1\n10\nlots\n-3\n$2.50\n")
    assert code == 0, shown
    order = ["million input tokens", "$7.7", "Only a reply that costs more", '"no cap"', "cap for"]
    places = [shown.index(words) for words in order]
    assert places == sorted(places)
    assert shown.count("Type a number") == 2
    assert Member.objects.get().price == {"input": 1, "output": 10}
    assert (Run.objects.get().max_cost, len(gateway.asked)) == (2.5, 48)


@pytest.mark.parametrize(("priced", "typed"), [(True, "\n"), (True, ""), (False, "\nyes\n")])
def test_no_answer_is_no_consent(at_terminal, gateway, priced, typed):
    gateway.list_models("m", priced=priced)
    code, shown = at_terminal(typed)
    assert code == 1 and "Nothing was asked" in shown
    assert (gateway.asked, Run.objects.count()) == ([], 0)


def test_the_cap_can_be_waived_once_the_price_was_asked_for(at_terminal, gateway):
    gateway.list_models("m")
    code, shown = at_terminal("\nno cap\n")
    assert code == 0 and shown.index("million input tokens") < shown.index('"no cap"')
    assert (Run.objects.get().max_cost, len(gateway.asked)) == (None, 48)
