"""Answers from elsewhere and what comes with them, as forms."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from django import forms

from collection.errors import Problem
from collection.inputs.battery import Battery
from collection.inputs.items import load_battery
from collection.inputs.roster import Roster
from collection.inputs.sources import Marks, Source, load_marks
from collection.runs.reply_table import Import, columns_called
from measurements.models import VALUES
from valuesite.editor.forms import AskingForm, Form, Paragraph, RepliesForm, as_form_error
from valuesite.editor.models import Job
from valuesite.editor.remedies import for_editors
from valuesite.editor.workflow import batteries, placing, uploads

OWN = "+"  # no quiz has this address
MARKS = "A table with the columns group, dimension and position (from -1 to 1)."
COMPANIONS = ["battery", "source", "roster", "people"]


class AnswersForm(RepliesForm, AskingForm):
    quiz = forms.ChoiceField(label="Which questions does it answer?", required=False)
    battery = forms.FileField(
        label="File of questions",
        required=False,
        help_text="For other questions: an item table (CSV or .xlsx), or YAML.",
    )
    source = forms.FileField(
        label="Source record",
        required=False,
        help_text="YAML that says who asked the models, and how. Publishing needs it.",
    )
    roster = forms.FileField(
        required=False,
        help_text="YAML with display names, makers and who is scored. Without one, all are scored.",
    )
    people = forms.FileField(
        label="People's marks",
        required=False,
        help_text=f"{MARKS} A column source credits them, or else the source record does.",
    )
    columns = Paragraph(
        label="Column names",
        required=False,
        max_length=2000,
        help_text="Only where yours differ. One a line, ours first: model=llm",
    )
    labels = forms.ChoiceField(
        label="In raw replies, the options are",
        required=False,
        choices=[("letters", "Lettered: A, B, C"), ("numbers", "Numbered: 1, 2, 3")],
    )
    field_order = ["name", "file", "quiz", *COMPANIONS, "columns", "labels"]

    def __init__(self, *args: Any, failed: Job | None = None, **kwargs: Any) -> None:
        """With `failed`, all but the table is as it was given for that job."""
        super().__init__(*args, **kwargs)
        field: Any = self.fields["quiz"]
        field.choices = [*placing.titles().items(), (OWN, "Others, from the file below")]
        exit: Any = self.fields["exit"]
        exit.widget.choices = [("", "As the table shows"), *exit.widget.choices]
        self.earlier = failed.arguments if failed else {}
        self.initial.update(self.earlier.get("typed", {}))
        self.kept: dict[str, str] = self.earlier.get("files", {})
        for name, file in self.kept.items():
            self.fields[
                name
            ].label = f"{self[name].label} ({file} is kept; choose one to replace it)"

    def clean_columns(self) -> str:
        with as_form_error():
            self.called = columns_called(
                self.cleaned_data["columns"].replace(",", "\n").split("\n")
            )
        return self.cleaned_data["columns"]

    def clean(self) -> None:
        data = self.cleaned_data
        asked, before = uploads.restored(self.earlier["given"]) if self.kept else (None, Import())
        roster = self._read("roster", Roster.load)
        source = self._read("source", Source.load) or before.source
        self.slug = OWN if data.get("battery") else data.get("quiz") or VALUES
        if self.slug != OWN:
            battery: Battery | None = batteries.current(self.slug)
        elif data.get("battery"):
            battery = self._read("battery", load_battery)
        elif not (battery := asked if "battery" in self.kept else None):
            self.add_error("battery", "Choose the file that holds the questions.")
        if battery is None or self.errors:
            return
        credit = source.citation if source else ""
        people = self._read("people", partial(load_marks, battery=battery, source=credit))
        if not data.get("people") and (people := before.people):
            slugs = {dimension.slug for dimension in battery.dimensions}
            if any(mark.dimension not in slugs for mark in people.marks):
                self.add_error("people", "The kept marks are for other questions. Choose a file.")
        entries = roster.models if roster else before.roster
        numbered = data["labels"] == "numbers"
        given = Import(self.called, numbered, self.asking(), entries, source, people)
        self.given = uploads.stored(battery, given)

    def arguments(self) -> dict[str, Any]:
        """For the job, and for this form again if the job fails."""
        data = self.cleaned_data
        typed = {name: value for name, value in data.items() if name not in ("file", *COMPANIONS)}
        files = self.kept | {name: data[name].name for name in COMPANIONS if data[name]}
        return {
            "name": data["name"],
            "quiz": None if self.slug == OWN else self.slug,
            "given": self.given,
            "typed": typed | {"quiz": self.slug},
            "files": {n: file for n, file in files.items() if n != "battery" or self.slug == OWN},
        }

    def _read(self, name: str, load: Callable[[Path], uploads.Read]) -> uploads.Read | None:
        try:
            file = self.cleaned_data.get(name)
            return uploads.read_upload(file, load) if file else None
        except Problem as problem:
            self.add_error(name, for_editors(problem))
            return None


class SourceForm(Form):
    by = forms.CharField(
        label="Who asked the models", max_length=200, required=False, help_text="In a few words."
    )
    citation = Paragraph(max_length=4000)
    url = forms.URLField(label="Link", max_length=1000, assume_scheme="https")
    licence = forms.CharField(max_length=4000, help_text="Such as CC BY 4.0.")
    asked = forms.CharField(
        label="When they were asked", max_length=4000, help_text="Such as March to April 2026."
    )
    method = Paragraph(
        label="How they were asked",
        max_length=4000,
        help_text="What a reader must know: the language, the temperature, an API or a chat app.",
    )
    notice = Paragraph(
        max_length=4000, required=False, help_text="Whatever the licence asks to have said."
    )

    def clean(self) -> None:
        if not self.errors:
            with as_form_error():
                self.source = Source.parse(self.cleaned_data, "The source record")


class MarksForm(Form):
    file = forms.FileField(label="Table", help_text=MARKS)
    source = Paragraph(
        required=False,
        max_length=4000,
        help_text="Where the figures come from, unless the table has a column source.",
    )

    def __init__(self, *args: Any, battery: Battery, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._battery = battery

    def clean(self) -> None:
        if not self.errors:
            load = partial(load_marks, battery=self._battery, source=self.cleaned_data["source"])
            with as_form_error():
                self.marks: Marks = uploads.read_upload(self.cleaned_data["file"], load)
