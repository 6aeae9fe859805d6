"""A question as a form, and back."""

from copy import deepcopy
from typing import Any

from django import forms

from collection.inputs.battery import KINDS, RATING_VALUES, Battery, Dimension, Question
from collection.inputs.documents import content_hash
from valuesite.editor.forms.base import Form, Paragraph, as_form_error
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
        """A question of this shape, with no words yet."""
        question: Content = {
            "id": "",
            "title": "",
            "dimension": self.cleaned_data["dimension"],
            "phrasings": [""] * self._battery.phrasings,
        }
        if any(other.quiz for other in self._battery.questions):
            question["quiz"] = False
        if self.cleaned_data["shape"] in ITEM:
            return question | self._item()
        return question | self._shaped()

    def _item(self) -> Content:
        beside = self._battery.questions_of(self.cleaned_data["dimension"])
        like = (beside or self._battery.questions)[-1]
        return {"format": "item", "options": like.dump()["options"]}

    def _shaped(self) -> Content:
        format, _, lean = self.cleaned_data["shape"].partition("-")
        if format == "rating":
            values = RATING_VALUES[::-1] if lean == "first" else RATING_VALUES
            pairs = zip(values, AGREEMENT, strict=True)
            options = [{"value": value, "text": text} for value, text in pairs]
        else:
            options = [{"value": -1, "text": ""}, {"value": 1, "text": ""}]
        return {"format": format, "kind": KINDS[format], "options": options}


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
        signed = f"{value:+.2g}".replace("-", "\N{MINUS SIGN}") if value else "0"
        label = f"Option {n} ({signed})"
        if value and dimension and dimension.slug != self._question["id"]:
            low, high = dimension.poles
            leans_high = value * self._question.get("weight", 1) > 0
            pole = high if leans_high else low
            label = f"Option {n} ({signed}, towards {pole})"

        self.fields[f"text_{n}"] = OneLine(label=label, initial=option["text"], max_length=1000)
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
        data = self.cleaned_data
        question = deepcopy(self._question)
        for name in ("id", "title", "weight", "quiz"):
            if name in data:
                question[name] = data[name]
        if question["dimension"] == OWN:
            question["dimension"] = question["id"]

        count = len(question["phrasings"])
        question["phrasings"] = [data[f"phrasing_{n}"] for n in range(1, count + 1)]
        for n, option in enumerate(question["options"], 1):
            option["text"] = data[f"text_{n}"]
            option["label"] = data.get(f"label_{n}", option.get("label"))
        return question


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
