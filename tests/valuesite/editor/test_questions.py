from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.utils.html import escape

from collection.designs import survey
from collection.models import Run
from tests.valuesite import small
from tests.valuesite.editor.pages import data
from valuesite.editor.models import BatteryVersion, Candidate, Gateway
from valuesite.editor.workflow import batteries

SCALE, TWIN, *_, RATING = small.battery().questions


def edit(editor, question, **changes):
    form = editor.get(f"/admin/questions/{question.id}/").context["form"]
    return editor.send(
        f"questions/{question.id}/", **{field.name: field.value() for field in form} | changes
    )


def test_a_question_shows_the_six_prompts_that_are_sent(editor):
    sent = {
        ask.messages[0]["content"]
        for ask in survey.expand(small.battery(), small.protocol())
        if ask.question == SCALE.id
    }
    page = editor.read(f"questions/{SCALE.id}/")
    assert len(sent) == 6 and all(escape(prompt) in page for prompt in sent)


def test_a_preview_and_an_untouched_form_save_nothing(editor):
    assert edit(editor, RATING, phrasing_1="Tea is best.", preview="").count("Tea is best.") == 3
    assert "Nothing was changed" in edit(editor, SCALE)
    assert not BatteryVersion.objects.exists()


def test_a_used_battery_is_frozen_and_the_new_version_lists_what_to_ask_again(editor, gateway):
    run = small.published("old", elm=3)
    page = edit(editor, SCALE, phrasing_2="Line one.\r\nLine two?")
    assert "Saved in version 2" in page and "To ask again: 24 asks for each model" in page
    assert batteries.current().question(TWIN.id).phrasings[1] == "Line one.\nLine two?"
    assert Run.objects.get(pk=run.pk).battery == small.battery().dump()

    page = edit(editor, RATING, title="A title is in no prompt")
    assert "Saved in version 2" in page and data(page, "to-ask-again") == ["24"]

    lab = Gateway.objects.create(name="Lab", address=gateway.url)
    Candidate.objects.create(name="elm", gateway=lab, hosted=True)
    editor.send("new-run/", name="new", models=["elm"], source=run.pk, max_tokens=8000)
    pending = (
        Run.objects.get(name="new").asks.filter(state="pending").values_list("question", flat=True)
    )
    assert sorted(pending) == sorted([SCALE.id, TWIN.id] * 12)
    assert "Saved in version 3" in edit(editor, RATING, title="Another")


def test_a_faulty_edit_names_the_fault_and_keeps_the_typing(editor):
    page = edit(editor, RATING, phrasing_1="Same words.", phrasing_2="Same words.")
    assert "appears twice" in page and "Same words.</textarea>" in page
    assert not BatteryVersion.objects.exists()


def test_questions_are_added_and_removed_but_a_quiz_question_stays(editor):
    words = {f"phrasing_{n}": f"Words {n}." for n in (1, 2, 3)} | {
        "text_1": "This",
        "text_2": "That",
    }
    address = f"new-question/?dimension={SCALE.dimension}&shape=pair"
    assert "Another question has this id" in editor.send(address, id=RATING.id, **words)
    editor.send(address, id="fresh", **words)
    assert [(o.value, o.text) for o in batteries.current().question("fresh").options] == [
        (-1, "This"),
        (1, "That"),
    ]

    editor.send(f"questions/{TWIN.id}/remove/")
    assert "needs its quiz question" in editor.send(f"questions/{SCALE.id}/remove/")
    assert (
        batteries.current().question(SCALE.id).predecessor is None
        and TWIN not in batteries.current().questions
    )


def upload(editor, content):
    """Returns the page that asks for confirmation, and the fields that give it."""
    page = editor.post("/admin/battery/", {"file": SimpleUploadedFile("b", content)})
    return page.text, {field.name: field.value() for field in page.context["form"]}


def test_the_download_can_be_edited_and_uploaded_once_confirmed(editor):
    text = editor.read("battery.yaml")
    _, fields = upload(editor, text.encode("utf-8-sig"))
    assert "Nothing was changed" in editor.send("battery/", **fields)
    assert "needs mending" in editor.send("battery/", file=SimpleUploadedFile("b", b"name: x"))
    page, fields = upload(editor, text.replace("- Autonomy", "- Liberty").encode())
    assert "The dimensions change" in page and not BatteryVersion.objects.exists()
    editor.send("battery/", **fields)
    assert batteries.current().dimensions[0].poles == ("Protection", "Liberty")


def test_one_editors_change_is_not_lost_to_anothers(editor):
    form = editor.get(f"/admin/questions/{RATING.id}/").context["form"]
    stale = {field.name: field.value() for field in form} | {"phrasing_2": "Coffee is best."}
    _, replacement = upload(editor, editor.read("battery.yaml").encode())
    edit(editor, RATING, phrasing_1="Tea is best.")
    page = editor.send(f"questions/{RATING.id}/", **stale)
    assert "Someone else has changed this question" in page and "Coffee is best." in page
    assert "Someone else has changed the questions" in editor.send("battery/", **replacement)
    assert batteries.current().question(RATING.id).phrasings[0] == "Tea is best."


def test_a_command_asks_the_questions_as_editors_have_left_them(editor, gateway, capsys):
    def plan(name, *flags):
        call_command(
            "collect",
            name,
            "--gateway",
            gateway.url,
            "--model",
            "m",
            "--dry-run",
            "--pilot",
            0,
            *flags,
        )
        return capsys.readouterr().out

    name, version = small.battery().name, small.battery().version
    assert f"Questions: {name}, version {version}." in plan("before")
    edit(editor, RATING, phrasing_1="Tea is best.")
    for flags in ([], ["--edited-battery"], ["--quiz", "values"]):
        assert f"Questions: {name}, version {version + 1}." in plan("after", *flags)


def test_prompts_can_be_exported_for_the_edited_questions(editor, tmp_path, settings):
    settings.DATA = tmp_path
    edit(editor, RATING, phrasing_1="Tea is best.")
    call_command("export_prompts", tmp_path / "prompts.csv")
    assert "Tea is best." in (tmp_path / "prompts.csv").read_text()
