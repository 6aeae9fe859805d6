import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.test import RequestFactory
from django.utils.html import escape

from collection.inputs.roster import RosterEntry
from collection.models import Run
from measurements.models import Series
from measurements.published import runs
from measurements.release.publishing import on_display, publish
from tests.collection.inputs.test_items import EXAMPLES, TABLE, workbook
from tests.measurements.page_text import text
from tests.scripted import scripted_run
from tests.valuesite import small
from tests.valuesite.conftest import Editor
from tests.valuesite.editor.pages import data, stage
from valuesite.editor.models import BatteryVersion, Candidate, Gateway, Job
from valuesite.editor.workflow import batteries

IDS = ["lists", "routes", "whims", "company", "surprises", "mornings"]
# Fir has no row for the last question.
ANSWERS = "llm,question,answer\n" + "".join(
    [f"elm,{id},1\n" for id in IDS] + [f"fir,{id},3\n" for id in IDS[:-1]]
)
SOURCE = (EXAMPLES / "source.yaml").read_text()
MARKS = "group,dimension,position\nNorth,Planning,0.5\n"


def file(name, content):
    return SimpleUploadedFile(name, content if isinstance(content, bytes) else content.encode())


def upload(editor, name, address="upload/", **fields):
    usual = {"file": file("a.csv", ANSWERS), "quiz": "habits", "columns": "model=llm"}
    sent = {f"replies-{key}": value for key, value in (usual | {"name": name} | fields).items()}
    return editor.send(address, kind="replies", **sent)


def publish_answers(editor, name):
    upload(editor, name, source=file("source.yaml", SOURCE))
    return editor.publish(name)


def front_page():
    return [(run.quiz.title, run.name) for run in runs.quizzes(RequestFactory().get("/"))]


def edit(editor, id, **changes):
    address = f"questions/{id}/?quiz=habits"
    form = editor.get(f"/admin/{address}").context["form"]
    return editor.send(address, **{field.name: field.value() for field in form} | changes)


@pytest.fixture
def habits(editor):
    return editor.send(
        "quizzes/new/", name="Habits", quiz="habits", file=file("x.xlsx", workbook(TABLE))
    )


def test_a_new_quiz_has_questions_of_its_own_and_is_private(editor, habits):
    assert (
        "New runs ask 6 questions. Visitors get 5 of them." in text(habits) and "Reversed" in habits
    )
    assert batteries.current() == small.battery() and not front_page()
    for address, told in [("habits", "Another quiz has"), ("A b", "cannot be a quiz")]:
        page = editor.send("quizzes/new/", name="X", quiz=address, file=file("x.csv", "id,text"))
        assert told in page and "x.csv: The table has no column named options" in page
    editor.send("quizzes/habits/discard/")
    assert "There is no quiz at" in editor.read("questions/?quiz=habits")


def test_items_are_edited_added_removed_and_replaced_within_their_quiz(editor, habits):
    edit(editor, "mornings", phrasing_1="Early?", text_4="Always", weight=-1)
    own = batteries.current("habits").dimensions[-1]
    assert (own.name, own.poles) == ("Early?", ("Always", "No"))
    words = {"id": "naps", "phrasing_1": "Naps?", "weight": 1, "quiz": "on"}
    options = {f"text_{n}": f"Option {n}" for n in range(1, 5)}
    editor.send("new-question/?quiz=habits&dimension=%2B&shape=item", **words, **options)
    editor.send("questions/mornings/remove/?quiz=habits")
    battery = batteries.current("habits")
    assert [d.slug for d in battery.dimensions] == ["planning", "sociability", "naps"]
    assert battery.quiz[-1].id == "naps"

    asked = editor.post("/admin/battery/?quiz=habits", {"file": file("items (2).csv", TABLE)})
    editor.send("battery/?quiz=habits", **{one.name: one.value() for one in asked.context["form"]})
    battery = batteries.current("habits")
    assert (battery.name, [q.id for q in battery.questions]) == ("Habits", IDS)
    assert not BatteryVersion.objects.filter(series__slug="values").exists()
    assert "make a new quiz" in editor.send("battery/", file=file("items.csv", TABLE))


@pytest.mark.django_db(transaction=True)
def test_a_new_run_asks_in_the_way_that_the_form_says(editor, habits, gateway):
    lab = Gateway.objects.create(name="Lab", address=gateway.url, host="Lab")
    Candidate.objects.create(name="elm", gateway=lab, hosted=True)
    form = {"name": "own", "models": ["elm"], "max_tokens": 50, "orders": 1, "repeats": 3}
    form |= {"instruction": "Pick a letter.", "exit": "False"}
    assert "have only 1" in editor.send("new-run/?quiz=habits", phrasings=2, **form)
    assert "18 asks to make" in editor.send("new-run/?quiz=habits", **form)
    assert stage(editor.send("runs/own/collect/")) == "passed"
    prompts = [request.prompt for request in gateway.asked]
    assert (len(prompts), len(set(prompts))) == (18, 6)
    assert all(p.startswith("Pick a letter.\n\n") and "ABSTAIN" not in p for p in prompts)

    editor.publish("own")
    assert on_display(quiz="habits").name == "own" and on_display() is None
    usual = editor.get("/admin/new-run/?quiz=habits").context["form"].initial
    assert (usual["orders"], usual["repeats"], usual["exit"]) == (1, 3, False)
    assert data(edit(editor, "lists", phrasing_1="Lists?"), "to-ask-again") == ["3"]


def test_a_failed_upload_keeps_all_but_the_table(editor):
    files = {
        "battery": file("Daily habits.csv", TABLE),
        "source": file("source.yaml", SOURCE),
        "roster": file("roster.yaml", "models: [{name: fir, display_name: Fir, scored: false}]"),
        "people": file("people.csv", MARKS),
    }
    page = upload(editor, "theirs", quiz="values", columns="", repeats=2, **files)
    assert "write model=YOURS" in page and not Run.objects.exists()
    again = f"upload/?again={Job.objects.get().pk}"
    typed = editor.get(f"/admin/{again}").context["replies"].initial
    assert (typed["name"], typed["repeats"]) == ("theirs", 2)
    page = upload(editor, "theirs", again, quiz=typed["quiz"])
    assert "1 ask has no row" in page
    page = editor.read("runs/theirs/")
    assert stage(page) == "passed" and data(page, "quiz-unchosen")
    run = Run.objects.get()
    assert run.people["source"] == run.source["citation"]
    assert run.members.get(scored=False).display_name == "Fir"


def test_a_faulty_companion_is_named_on_the_form(editor, habits):
    files = {"source": file("s.yaml", "citation: X"), "roster": file("r.yaml", "models: elm")}
    page = upload(editor, "x", columns="llm", **files)
    assert all(told in page for told in ("url: is missing", "r.yaml needs", "names no column"))
    assert not Job.objects.exists()


def test_numbered_replies_get_their_source_and_marks_on_the_draft(editor, habits):
    table = file("a.csv", ANSWERS.replace("answer", "reply"))
    upload(editor, "theirs", file=table, labels="numbers")
    page = editor.read("runs/theirs/")
    assert "Add the source record" in page and "host label" not in page
    assert Run.objects.get().asks.filter(outcome="answered").count() == 11
    assert "was not published" in editor.publish("theirs")
    record = {"citation": "<b>Them", "url": "example.org", "licence": "MIT"}
    page = editor.send("runs/theirs/source/", asked="2026", method="By hand.", **record)
    assert stage(page) == "passed" and escape("<b>Them") in page
    page = editor.send("runs/theirs/people/", file=file("p.csv", MARKS), source="A poll")
    assert "Marks of 1 group." in page and "people.csv" in Run.objects.get().snapshot.bundle
    review = editor.read("runs/theirs/review/")
    assert data(review, "signal") == ["one_order"] and "flipping" not in data(review, "weakness")
    editor.publish("theirs")
    assert "cannot be changed" in editor.send("runs/theirs/people/", remove="")


def test_each_quiz_rolls_back_and_is_withdrawn_by_itself(editor, habits):
    publish_answers(editor, "first")
    small.published("dimensions", elm=3)
    assert "Roll back to first" in publish_answers(editor, "second")
    assert "Roll back" not in editor.read("runs/dimensions/")
    assert data(editor.read("runs/first/review/"), "compared-with") == ["second"]
    assert set(data(editor.read(""), "on-display")) == {"second", "dimensions"}
    assert "first is on display again" in editor.roll_back("second")
    editor.publish("second")
    assert "first is on display" in editor.withdraw("second", "Wrong")
    assert {name for _, name in front_page()} == {"dimensions", "first"}
    assert "stays in its quiz" in editor.send("runs/first/quiz/", address="other")
    assert "keeps its questions" in editor.send("quizzes/habits/discard/")
    with pytest.raises(CommandError, match="belongs to the quiz 'habits'"):
        call_command("publish", "first", "--quiz=other")


def test_a_draft_is_published_in_the_quiz_that_was_reviewed_with_its_words(editor, habits):
    upload(editor, "theirs", source=file("source.yaml", SOURCE))
    with pytest.raises(CommandError, match=r"needs eleven dimensions.*--quiz"):
        call_command("publish", "theirs", "--quiz=values")
    assert "valid choice" in editor.send("runs/theirs/quiz/", quiz="values")
    editor.send("runs/theirs/quiz/", address="days")
    assert (
        editor.get("/admin/preview/theirs/runs/theirs/bundle.zip").wsgi_request.preview.quiz.slug
        == "days"
    )
    sent = {"checksum": Run.objects.get().snapshot.checksum, "title": "Days", "about": "Lines."}
    assert "moved to another quiz" in editor.send("runs/theirs/publish/", quiz="habits", **sent)
    editor.send("runs/theirs/publish/", quiz="days", **sent)
    public = Series.objects.front_page().values_list("slug", "title", "about")
    assert list(public) == [("days", "Days", "Lines.")]


def test_the_command_publishes_a_draft_in_the_quiz_that_was_chosen_for_it(editor):
    small.published("shown", elm=3)
    small.draft("city", elm=4)
    editor.send("runs/city/quiz/", address="city")
    call_command("publish", "city")
    assert (on_display().name, on_display(quiz="city").name) == ("shown", "city")


def test_a_draft_with_other_questions_has_no_quiz_until_one_is_chosen(editor, habits):
    files = {"battery": file("Habits.csv", TABLE), "source": file("source.yaml", SOURCE)}
    upload(editor, "theirs", **files)
    assert "data-quiz-unchosen" in editor.read("runs/theirs/review/")
    assert editor.get("/admin/preview/theirs/").status_code == 200
    with pytest.raises(CommandError, match=r"needs eleven dimensions.*--quiz"):
        call_command("publish", "theirs")

    offered = editor.get("/admin/runs/theirs/quiz/").context["form"].initial
    assert offered == {"quiz": "", "address": "habits-2"}
    editor.send("runs/theirs/quiz/", **offered)
    assert data(editor.read("questions/?quiz=habits-2"), "questions") == ["6"]
    assert not front_page()
    editor.publish("theirs")
    assert front_page() == [("Habits", "theirs")]


def test_a_private_quiz_stays_while_it_has_questions_or_drafts(editor, habits):
    def slugs():
        return set(Series.objects.values_list("slug", flat=True))

    upload(editor, "theirs")
    assert "has drafts: theirs" in editor.send("quizzes/habits/discard/")
    for address in ("dyas", "days"):
        editor.send("runs/theirs/quiz/", address=address)
    assert slugs() == {"habits", "days"}
    editor.send("runs/theirs/delete/")
    assert slugs() == {"habits"}


def test_others_answers_can_be_copied_and_no_model_is_asked_in_their_name(editor, habits, gateway):
    lab = Gateway.objects.create(name="Lab", address=gateway.url)
    for name in ("fir", "oak"):
        Candidate.objects.create(name=name, gateway=lab, hosted=True)
    publish_answers(editor, "first")
    page = editor.send("runs/first/extend/", name="copy", kept=["elm", "fir"], models=["oak"])
    assert stage(page) == "passed" and "oak" not in page
    assert "cannot add to it" in editor.send("runs/copy/models/", models=["oak"])
    editor.publish("copy")
    assert on_display(quiz="habits").name == "copy" and not (gateway.asked or gateway.got)
    assert Run.objects.get(name="copy").asks.filter(outcome="answered").count() == 11


def test_hosted_models_put_the_dimensions_first_once_and_publishers_have_the_last_word(
    editor, habits
):
    def dimensions(name, **hosted):
        entries = [
            RosterEntry(name="elm", hosted=False),
            RosterEntry(name="fir", hosted=True, **hosted),
        ]
        scripts = dict.fromkeys(["elm", "fir"], lambda ask: "A")
        run = scripted_run(name, scripts, small.battery(), small.protocol(), entries=entries)
        publish(run, by="test")
        return [name for _, name in front_page()]

    publish_answers(editor, "theirs")
    assert dimensions("unscored", scored=False) == ["theirs", "unscored"]
    assert dimensions("hosted") == ["hosted", "theirs"]
    for _ in range(2):
        editor.send("quizzes/habits/move/", before="values")
    assert dimensions("later") == ["theirs", "later"]
    opened = editor.hidden_fields("quizzes/habits/words/")
    editor.send("quizzes/habits/words/", title="Your habits", **opened)
    late = editor.send("quizzes/habits/words/", title="From an older page", **opened)
    assert "Someone else has changed these words" in late
    assert front_page()[0] == ("Your habits", "theirs")
    junior = Editor("junior", "Editors")
    assert "only the group Publishers" in junior.read("quizzes/")
    for path in ("words", "move"):
        assert junior.post(f"/admin/quizzes/habits/{path}/").status_code == 403
