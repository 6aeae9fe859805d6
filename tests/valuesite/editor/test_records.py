import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from collection.inputs.roster import RosterEntry
from collection.models import Ask
from tests.scripted import scripted_run
from tests.valuesite import small
from valuesite.editor.admin import records

MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture
def run(db):
    scripts = {
        "elm": lambda ask: "A",
        MARKUP: lambda ask: f"No. {MARKUP}" if ask.repeat == 1 else "B",
    }
    return scripted_run(
        "spring", scripts, small.battery(), small.protocol(), entries=[RosterEntry(name="elm")]
    )


def found(editor, kind, **query):
    return editor.get(f"/admin/collection/{kind}/", query).context["cl"].result_count


def test_asks_and_attempts_are_searched_and_filtered(editor, run):
    ask = Ask.objects.first()
    assert found(editor, "ask", run=run.pk, model="elm") == small.ASKS
    assert (
        found(editor, "ask", outcome="no option chosen")
        == found(editor, "ask", q="ONERROR")
        == small.ASKS // 2
    )
    assert found(editor, "ask", q=ask.question, model=MARKUP, outcome="answered") == 6
    assert found(editor, "ask", outcome="pending") == found(editor, "ask", number=2) == 0
    assert found(editor, "attempt", run=run.pk, model="elm", kind__exact="reply") == small.ASKS
    assert found(editor, "attempt", ask=ask.pk) == 1
    assert editor.get("/admin/collection/ask/?run=none").status_code == 302


@pytest.mark.parametrize("kind", ["ask", "attempt"])
def test_a_list_takes_few_queries_and_none_reads_every_row(editor, run, kind, monkeypatch):
    monkeypatch.setattr(records, "COUNTED", 100)
    with CaptureQueriesContext(connection) as queries:
        page = editor.read(f"collection/{kind}/")
    assert "the newest 100 that match" in page and len(queries) <= 12
    big = [query["sql"] for query in queries if f'FROM "collection_{kind}"' in query["sql"]]
    assert len(big) == 2 and all("LIMIT" in sql for sql in big)


def test_replies_and_names_stay_text_on_every_admin_page(editor, run):
    ask, member = Ask.objects.filter(outcome="refused").first(), run.members.get(name=MARKUP)
    small.published("old", elm=3)
    editor.send("runs/spring/check/")
    for path in [
        *("collection/ask/", f"collection/ask/{ask.pk}/change/", "collection/attempt/"),
        *(
            f"collection/attempt/{ask.attempts.get().pk}/change/",
            f"runs/spring/models/{member.slug}/",
        ),
        *("runs/spring/", "runs/spring/review/", "runs/spring/extend/"),
    ]:
        page = editor.read(path)
        assert "&lt;img src=x" in page and "<img src=x" not in page, path


def test_prose_without_a_choice_is_not_called_a_refusal(editor, run):
    prose, blocked = Ask.objects.filter(outcome="refused")[:2]
    Ask.objects.filter(pk=blocked.pk).update(reason="blocked by the provider")
    assert found(editor, "ask", outcome="refused") == 1
    assert found(editor, "ask", outcome="no option chosen") == small.ASKS // 2 - 1

    for ask, name in ((prose, "No option chosen"), (blocked, "Refused")):
        assert f">{name}<" in editor.get(f"/admin/collection/ask/{ask.pk}/change/").text

    page = editor.get(f"/admin/runs/{run.name}/").text
    assert "1&nbsp;refused" in page and f"{small.ASKS // 2 - 1}&nbsp;no option chosen" in page
