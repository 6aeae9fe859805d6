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
from valuesite.editor.forms.asking import AskingForm
from valuesite.editor.forms.base import Form, Paragraph, as_form_error
from valuesite.editor.forms.fields import RunName
from valuesite.editor.models import Job
from valuesite.editor.remedies import for_editors
from valuesite.editor.workflow import batteries, placing, uploads

OWN = "+"  # no quiz has this address
# The files that may come with a table.
OTHER_FILES = ["battery", "source", "roster", "people"]


class BundleForm(Form):
    file = forms.FileField(
        label="Bundle", help_text="A run's zip, as downloaded from this site or another."
    )


class AnswersForm(AskingForm):
    name = RunName()
    file = forms.FileField(
        label="Table",
        help_text=(
            "CSV, .xlsx or JSON Lines, with the columns model, question, and either answer (an "
            "option's text or number) or reply (raw text). It may be gzipped."
        ),
    )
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
        help_text=(
            "A table with the columns group, dimension and position (from -1 to 1). "
            "A column named source credits them, or else the source record does."
        ),
    )
    columns = Paragraph(
        label="Column names",
        required=False,
        max_length=2000,
        help_text="Only where yours differ. One a line, ours first: model=llm. "
        "To take the models’ reasons, name their column: reason=justification",
    )
    labels = forms.ChoiceField(
        label="In raw replies, the options are",
        required=False,
        choices=[("letters", "Lettered: A, B, C"), ("numbers", "Numbered: 1, 2, 3")],
    )
    numbers = forms.ChoiceField(
        label="An answer’s number counts the options",
        required=False,
        choices=[
            ("", "Not stated"),
            ("battery", "In the order of the questions’ file"),
            ("shown", "In the order that the model saw"),
        ],
        help_text="Needed only if answers are numbers, and some rows have order 2.",
    )
    field_order = ["name", "file", "quiz", *OTHER_FILES, "columns", "labels", "numbers"]

    def __init__(self, *args: Any, failed: Job | None = None, **kwargs: Any) -> None:
        """With `failed`, all but the table is as it was given for that job."""
        super().__init__(*args, **kwargs)
        quiz: Any = self.fields["quiz"]
        quiz.choices = [*placing.titles().items(), (OWN, "Others, from the file below")]
        exit: Any = self.fields["exit"]
        exit.widget.choices = [("", "As the table shows"), *exit.widget.choices]

        self.earlier = failed.arguments if failed else {}
        self.initial.update(self.earlier.get("typed", {}))
        self.kept: dict[str, str] = self.earlier.get("files", {})
        for name, file in self.kept.items():
            label = f"{self[name].label} ({file} is kept; choose one to replace it)"
            self.fields[name].label = label

        # What the other files hold that goes unused, by field.
        self.unused: dict[str, list[str]] = dict(self.earlier.get("unused_by_field", {}))

    def clean_columns(self) -> str:
        pairs = self.cleaned_data["columns"].replace(",", "\n").split("\n")
        with as_form_error():
            self.called = columns_called(pairs)
        return self.cleaned_data["columns"]

    def clean(self) -> None:
        data = self.cleaned_data
        kept_battery, kept = None, Import()
        if self.kept:
            kept_battery, kept = uploads.restored(self.earlier["given"])

        roster = self._read("roster", Roster.load)
        source = self._read("source", Source.load) or kept.source
        self.slug = OWN if data.get("battery") else data.get("quiz") or VALUES
        battery = self._battery(kept_battery)
        if battery is None or self.errors:
            return

        given = Import(
            called=self.called,
            numbered=data["labels"] == "numbers",
            numbers=data["numbers"] or None,
            asking=self.asking(),
            roster=roster.models if roster else kept.roster,
            source=source,
            people=self._people(battery, source, kept.people),
        )
        self.given = uploads.stored(battery, given)

    def arguments(self) -> dict[str, Any]:
        """For the job, and for this form again if the job fails."""
        data = self.cleaned_data
        typed = {name: value for name, value in data.items() if name not in ("file", *OTHER_FILES)}
        files = self.kept | {name: data[name].name for name in OTHER_FILES if data[name]}
        if self.slug != OWN:
            files.pop("battery", None)
        return {
            "name": data["name"],
            "quiz": None if self.slug == OWN else self.slug,
            "given": self.given,
            "typed": typed | {"quiz": self.slug},
            "files": files,
            "unused_by_field": {name: self.unused.get(name, []) for name in files},
        }

    def _battery(self, kept: Battery | None) -> Battery | None:
        if self.slug != OWN:
            return batteries.current(self.slug)
        if self.cleaned_data.get("battery"):
            unused = self.unused["battery"] = []
            return self._read("battery", partial(load_battery, tell=unused.append))
        if "battery" in self.kept:
            return kept
        self.add_error("battery", "Choose the file that holds the questions.")
        return None

    def _people(self, battery: Battery, source: Source | None, kept: Marks | None) -> Marks | None:
        if self.cleaned_data.get("people"):
            unused = self.unused["people"] = []
            credit = source.citation if source else ""
            load = partial(load_marks, battery=battery, source=credit, tell=unused.append)
            return self._read("people", load)

        slugs = {dimension.slug for dimension in battery.dimensions}
        if kept and any(mark.dimension not in slugs for mark in kept.marks):
            self.add_error("people", "The kept marks are for other questions. Choose a file.")
        return kept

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
    file = forms.FileField(
        label="Table",
        help_text="It needs the columns group, dimension and position (from -1 to 1).",
    )
    source = Paragraph(
        required=False,
        max_length=4000,
        help_text="Where the figures come from, unless the table has a column named source.",
    )

    def __init__(self, *args: Any, battery: Battery, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._battery = battery
        self.unused: list[str] = []

    def clean(self) -> None:
        if not self.errors:
            load = partial(
                load_marks,
                battery=self._battery,
                source=self.cleaned_data["source"],
                tell=self.unused.append,
            )
            with as_form_error():
                self.marks: Marks = uploads.read_upload(self.cleaned_data["file"], load)
