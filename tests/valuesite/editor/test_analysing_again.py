"""A published survey is analysed again in one step. test_studies has the same for a study."""

from collection.designs import shipped
from collection.models import Run
from measurements.analysis.design import ANALYSIS_VERSION
from measurements.release.publishing import on_display, publish
from measurements.release.transfer import import_run
from tests.collection.inputs.test_items import TABLE
from tests.compatibility.write import HERE
from tests.valuesite import small
from tests.valuesite.editor.pages import data, save, stage
from tests.valuesite.editor.test_quizzes import MARKS, SOURCE, file, upload


def outcomes(name):
    asks = Run.named(name).asks.values_list("member__name", "question", "outcome", "letter")
    return sorted(asks, key=str)


def test_an_older_survey_gets_todays_analysis_in_its_own_quiz(editor):
    old, _ = import_run(HERE / "bundles" / "0.2.0-own-server.zip")
    publish(old, by="ed", quiz="ours")
    assert data(editor.read("runs/own-server/"), "older-analysis")

    page = editor.send("runs/own-server/analyse/")
    assert (stage(page), data(page, "quiz")) == ("passed", ["ours"])
    assert outcomes("own-server-reread") == outcomes("own-server")
    assert on_display(quiz="ours").name == "own-server"

    assert not data(save(editor, "runs/own-server-reread/review/"), "older-analysis")
    bundle = on_display(quiz="ours").snapshot.bundle
    assert bundle.manifest["analysis_version"] == ANALYSIS_VERSION
    assert set(shipped.protocol().changes) <= set(bundle.protocol.changes)


def test_answers_that_others_read_keep_their_source_and_marks(editor):
    editor.send("quizzes/new/", name="Habits", quiz="habits", file=file("items.csv", TABLE))
    upload(editor, "theirs", source=file("source.yaml", SOURCE), people=file("p.csv", MARKS))
    editor.publish("theirs")

    assert stage(editor.send("runs/theirs/analyse/")) == "passed"
    old, new = Run.named("theirs"), Run.named("theirs-reread")
    assert (new.source, new.people) == (old.source, old.people)
    assert outcomes("theirs-reread") == outcomes("theirs")


def test_a_dropped_model_stays_named_and_a_withdrawal_is_recalled(editor):
    name = "a" * 80
    run = small.draft(name, elm=3, fir=8)
    run.members.filter(name="fir").update(dropped_reason="Retired.")
    publish(run, by="ed")
    editor.withdraw(name, "A wrong host.")

    page = editor.send(f"runs/{name}/analyse/")
    assert stage(page) == "passed" and "A wrong host." in page
    [dropped] = Run.objects.get(frozen=False).snapshot.bundle.manifest["dropped"]
    assert (dropped["name"], dropped["dropped_reason"]) == ("fir", "Retired.")
