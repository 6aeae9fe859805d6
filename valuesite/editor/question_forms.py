"""A question as a form, and back."""

from typing import Any

from django import forms

from collection.inputs.battery import KINDS, RATING_VALUES, Battery, Dimension, Question
from collection.inputs.documents import content_hash
from valuesite.editor.forms import Form, Paragraph, as_form_error
from valuesite.editor.workflow import batteries
from valuesite.editor.workflow.batteries import Content

AGREEMENT = (
    "Strongly disagree",
    "Disagree",
    "Neither agree nor disagree",
    "Agree",
    "Strongly agree",
)
SHAPES = {
    "decision": "Decision: a situation with two courses of action",
    "pair": "Pair: two principles",
    "rating-first": "Rating: a statement, where agreeing leans to the first pole",
    "rating-second": "Rating: a statement, where agreeing leans to the second pole",
}
ITEM = {"item": "Item: a question with the options of those beside it"}
OWN = "+"  # no dimension has this slug


class OneLine(Paragraph):
    widget = forms.Textarea({"rows": 2})

    def to_python(self, value: Any) -> str:
        return super().to_python(value).replace("\n", " ")


class ShapeForm(Form):
    """What cannot be changed later, as it would make another question."""

    dimension = forms.ChoiceField()
    shape = forms.ChoiceField(
        label="Format", choices=SHAPES.items(), widget=forms.RadioSelect, initial="decision"
    )

    def __init__(self, *args: Any, battery: Battery, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        field: Any = self.fields["dimension"]
        field.choices = [(dimension.slug, dimension.topic) for dimension in battery.dimensions]
        self._battery = battery
        if all(question.format == "item" for question in battery.questions):
            field.choices = [*field.choices, (OWN, "A dimension of its own")]
            shape: Any = self.fields["shape"]
            shape.choices, shape.initial = ITEM.items(), "item"

    def blank(self) -> Content:
        marked = any(question.quiz for question in self._battery.questions)
        empty = {"id": "", "title": "", "phrasings": [""] * self._battery.phrasings}
        fixed = self._item() if self.cleaned_data["shape"] in ITEM else self._shaped()
        return empty | fixed | ({"quiz": False} if marked else {})

    def _item(self) -> Content:
        dimension = self.cleaned_data["dimension"]
        like = (self._battery.questions_of(dimension) or self._battery.questions)[-1]
        return {"dimension": dimension, "format": "item", "options": like.dump()["options"]}

    def _shaped(self) -> Content:
        format, _, lean = self.cleaned_data["shape"].partition("-")
        values = RATING_VALUES[::-1] if lean == "first" else RATING_VALUES
        options = zip(values, AGREEMENT, strict=True) if lean else [(-1, ""), (1, "")]
        fixed = {
            "dimension": self.cleaned_data["dimension"],
            "format": format,
            "kind": KINDS[format],
        }
        return fixed | {"options": [{"value": v, "text": t} for v, t in options]}


class QuestionForm(Form):
    id = forms.SlugField(
        label="Id", max_length=100, help_text="It stays in links for good, such as lost-wallet."
    )
    title = forms.CharField(
        max_length=200, required=False, help_text="For readers. No model sees it."
    )
    seen = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(
        self, *args: Any, battery: Battery, question: Content, quiz: str, **kwargs: Any
    ) -> None:
        seen = content_hash(question if question["id"] else None)
        super().__init__(*args, initial={"title": question["title"], "seen": seen}, **kwargs)
        self._battery = battery
        self._question = question
        self._quiz = quiz
        if question["id"]:
            del self.fields["id"]
        for n, text in enumerate(question["phrasings"], 1):
            self.fields[f"phrasing_{n}"] = Paragraph(
                label=f"Phrasing {n}", initial=text, max_length=4000
            )
        dimension = next((d for d in battery.dimensions if d.slug == question["dimension"]), None)
        for n, option in enumerate(question["options"], 1):
            self._add_option(n, option, dimension)
        if question["format"] == "item":
            self.fields["weight"] = forms.FloatField(
                initial=question.get("weight", 1), help_text="A negative one reverses the item."
            )
        if "quiz" in question:
            self.fields["quiz"] = forms.BooleanField(
                label="Visitors are asked it", initial=question["quiz"], required=False
            )

    def _add_option(self, n: int, option: Content, dimension: Dimension | None) -> None:
        value = option["value"]
        lean = f"{value:+.2g}" if value else "0"
        if value and dimension and dimension.slug != self._question["id"]:
            lean += f", towards {dimension.poles[value * self._question.get('weight', 1) > 0]}"
        self.fields[f"text_{n}"] = OneLine(
            label=f"Option {n} ({lean})", initial=option["text"], max_length=1000
        )
        if self._question["format"] == "scale":
            self.fields[f"label_{n}"] = forms.CharField(
                label="Its short label", initial=option["label"], max_length=200
            )

    def clean_id(self) -> str:
        if any(question.id == self.cleaned_data["id"] for question in self._battery.questions):
            raise forms.ValidationError("Another question has this id.")
        return self.cleaned_data["id"]

    def clean(self) -> None:
        if not self.errors:
            with as_form_error():
                battery = batteries.revised(self._battery, self.apply, self._quiz).battery
            self.question: Question = battery.question(self._written()["id"])

    def apply(self, content: Content) -> None:
        written = self._written()
        now = next((one for one in content["questions"] if one["id"] == written["id"]), None)
        batteries.require_unchanged(now, self.cleaned_data["seen"], "this question")
        batteries.put_question(content, written)

    def _written(self) -> Content:
        data, before = self.cleaned_data, self._question
        options = [
            option
            | {"text": data[f"text_{n}"], "label": data.get(f"label_{n}", option.get("label"))}
            for n, option in enumerate(before["options"], 1)
        ]
        words = {
            "title": data["title"],
            "phrasings": [data[f"phrasing_{n}"] for n, _ in enumerate(before["phrasings"], 1)],
            "options": options,
        }
        written = before | words | {n: data[n] for n in ("id", "weight", "quiz") if n in data}
        return written | ({"dimension": written["id"]} if written["dimension"] == OWN else {})


class BatteryFileForm(Form):
    file = forms.FileField(label="Questions", help_text="An item table (CSV or .xlsx), or YAML.")


class ReplacementForm(Form):
    """Carries an uploaded battery through the page that asks for confirmation."""

    battery = forms.JSONField(widget=forms.HiddenInput)
    seen = forms.CharField(widget=forms.HiddenInput)

    def apply(self, content: Content) -> None:
        batteries.require_unchanged(content, self.cleaned_data["seen"], "the questions")
        content.clear()  # or what the file leaves out, such as translations, would stay
        content.update(Battery.parse(self.cleaned_data["battery"], "The file").dump())
