"""The forms of a run's way from idea to published."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import fields, replace
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.html import format_html

from collection.designs import shipped
from collection.designs.dispatch import Asked
from collection.engine import embedding, steps
from collection.errors import Problem
from collection.inputs.asking import Asking
from collection.inputs.battery import MAX_PHRASINGS
from collection.inputs.protocol import MAX_REPEATS
from collection.models import Member, Run
from collection.people import People
from collection.runs.opening import Options, budgets_after
from collection.runs.planning import check_run_name, first_free
from measurements.models import VALUES
from valuesite.editor.models import Candidate, Embedder, Gateway
from valuesite.editor.remedies import for_editors
from valuesite.editor.workflow import batteries, cautions, destinations, placing
from valuesite.editor.workflow.study_files import Shipped, read_people


@contextmanager
def as_form_error() -> Iterator[None]:
    try:
        yield
    except Problem as problem:
        raise forms.ValidationError(for_editors(problem)) from problem


class Form(forms.Form):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        kwargs.setdefault("label_suffix", "")
        super().__init__(*args, **kwargs)

    @property
    def forgotten(self) -> list[str]:
        """A form that comes back has lost its files."""
        return [str(file) for file in self.files.values()]


class Paragraph(forms.CharField):
    widget = forms.Textarea({"rows": 3})

    def to_python(self, value: Any) -> str:
        """Browsers send CRLF, which would make an untouched text a changed one."""
        return str(super().to_python(value)).replace("\r\n", "\n")


class RunName(forms.CharField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(
            label="Name of the run",
            max_length=80,
            help_text="It stays in links for good.",
            **kwargs,
        )

    def validate(self, name: str) -> None:
        super().validate(name)
        if name:
            with as_form_error():
                check_run_name(name)
        if Run.objects.filter(name=name).exists():
            raise forms.ValidationError(
                f"A run named '{name}' exists already. Choose another name."
            )


def free_name(design: str = "survey") -> str:
    """For a study's design or a quiz's slug. The eleven dimensions go by the month alone."""
    kind = "survey" if design == VALUES else design
    month = f"{kind}-{timezone.now():%Y-%m}".removeprefix("survey-")
    taken = set(Run.objects.values_list("name", flat=True))
    return first_free(month, taken)


class CapForm(Form):
    cap = forms.FloatField(
        label="Spending cap, in US dollars",
        min_value=0,
        required=False,
        help_text="For the whole run, with what it has spent. Empty for no cap.",
    )


class AgainForm(Form):
    name = RunName()
    cap = forms.FloatField(
        label="Spending cap, in US dollars",
        min_value=0,
        help_text="Asking starts at once, and stops here. You can raise it later.",
    )


class AskingForm(Form):
    """How a survey asks. What is left empty stays as usual."""

    phrasings = forms.IntegerField(
        min_value=1,
        max_value=MAX_PHRASINGS,
        required=False,
        help_text="How many wordings of each question.",
    )
    orders = forms.IntegerField(
        label="Option orders",
        min_value=1,
        max_value=2,
        required=False,
        help_text="With 2, the options are also shown in reverse. The signal check needs that.",
    )
    repeats = forms.IntegerField(
        min_value=1,
        max_value=MAX_REPEATS,
        required=False,
        help_text="How often each exact prompt is sent.",
    )
    instruction = Paragraph(
        required=False,
        max_length=4000,
        help_text="Each prompt opens with it. Options are lettered.",
    )
    exit = forms.NullBooleanField(
        label="May a model decline?",
        required=False,
        widget=forms.Select(choices=[(True, "Yes, and it is asked once more"), (False, "No")]),
        help_text="If so, each prompt offers the reply ABSTAIN.",
    )

    def asking(self) -> Asking:
        given = {one.name: self.cleaned_data[one.name] for one in fields(Asking)}
        return Asking(**given | {"instruction": given["instruction"] or None})

    @property
    def asking_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in AskingForm.base_fields]

    @property
    def other_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in AskingForm.base_fields]

    @property
    def asking_touched(self) -> bool:
        return self.is_bound and any(
            f.errors or f.name in self.changed_data for f in self.asking_fields
        )


class EmbedderField(forms.ModelChoiceField):
    default_error_messages = {"required": "Choose the gateway that serves the embedding model."}

    def __init__(self, model: str = "the embedding model that the design names") -> None:
        about = format_html("It must serve {}. The estimate leaves embeddings out.", model)
        super().__init__(
            Gateway.objects.all(),
            label="Gateway for embeddings",
            help_text=about,
            empty_label="Choose one",
        )

    def validate(self, gateway: Gateway | None) -> None:
        super().validate(gateway)
        if gateway:
            with as_form_error():
                destinations.require_allowed(gateway.address, gateway.key_variable)


class EmbedderForm(CapForm):
    def __init__(self, *args: Any, run: Run, **kwargs: Any) -> None:
        super().__init__(*args, initial={"cap": run.max_cost}, **kwargs)
        offer_embedder(self, run)
        self.order_fields(["embedder", "cap"])


def offer_embedder(form: Form, run: Run) -> None:
    if wanted := embedding.wanted(run):
        form.fields["embedder"], form.initial["embedder"] = (
            EmbedderField(wanted.model),
            Embedder.of(run),
        )


class ModelsField(forms.MultipleChoiceField):
    widget = forms.CheckboxSelectMultiple
    default_error_messages = {"required": "Choose at least one model."}

    def offer(self, models: Sequence[Candidate | Member]) -> None:
        labels = [
            m.name if m.display_name in ("", m.name) else f"{m.display_name} ({m.name})"
            for m in models
        ]
        self.choices = [(model.name, label) for model, label in zip(models, labels, strict=True)]


class OpeningForm(CapForm):
    name = RunName()
    models = ModelsField(label="Models from the roster", required=False)
    kept = ModelsField(required=False)
    # Shown once there is something to be warned of.
    anyway = forms.BooleanField(
        label="Go on all the same", required=False, widget=forms.HiddenInput
    )
    field_order = [
        "name",
        "design_file",
        "people",
        "models",
        "kept",
        "source",
        "max_tokens",
        "choice_tokens",
        "cap",
    ]
    quiz = VALUES

    def _offer(self, roster: list[Candidate], kept: list[Member], label: str) -> None:
        for name, models in (("models", roster), ("kept", kept)):
            field: Any = self.fields[name]
            field.offer(models)
            if not models:
                del self.fields[name]
        if kept:
            self.fields["kept"].label = label
        self.initial["models"] = [candidate.name for candidate in roster if candidate.measured]
        self.fields["cap"].help_text = (
            f"The estimate sends {steps.PILOT} asks to each model that has a price, and keeps the "
            "replies. You can change the cap before the rest is sent. Empty for no cap."
        )

    def clean(self) -> None:
        self.chosen = self.cleaned_data.get("kept", []) + self.cleaned_data.get("models", [])
        if not self.chosen:
            raise forms.ValidationError("Choose at least one model.")
        if not self.errors:
            self._check(self.options())

    def options(self) -> Options:
        raise NotImplementedError

    def _check(self, options: Options) -> None:
        if stranded := cautions.stranded(options, self.chosen):
            raise forms.ValidationError(
                f"Not all answers of {', '.join(stranded)} can be reused with these questions and "
                "this budget, and there is no gateway to ask. "
                "Untick them, or put them on the roster."
            )
        kept, new = self.cleaned_data.get("kept", []), self.cleaned_data.get("models", [])
        scored = (
            Member.objects.filter(run=options.carry_from, name__in=kept, scored=True).exists()
            or Candidate.objects.filter(name__in=new, scored=True).exists()
        )
        found = cautions.before_paying(options, scored, self.quiz)
        if found and not self.cleaned_data["anyway"]:
            self.fields["anyway"].widget = forms.CheckboxInput()
            raise forms.ValidationError(found)

    @property
    def extends(self) -> list[str] | None:
        """The models that stay as the earlier run had them, if the new run extends it."""
        return None


def _any_hosted(candidates: QuerySet[Candidate]) -> bool:
    return candidates.exclude(hosted=False).exists()


class NewRunForm(OpeningForm):
    source = forms.ModelChoiceField(
        Run.objects.none(),
        label="Reuse answers from",
        required=False,
        empty_label="No run: ask everything afresh",
        help_text="An answer is reused only for the same model and an unchanged question.",
    )
    max_tokens = forms.IntegerField(
        label="Completion budget, in tokens",
        min_value=1,
        max_value=1_000_000,
        help_text=(
            "For each ask, reasoning included. With a smaller one than the reused run "
            "had, nothing is reused."
        ),
    )

    def __init__(
        self, *args: Any, shown: Run | None, design: str = "survey", **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs)
        source: Any = self.fields["source"]
        ours = Run.objects.filter(design=design).exclude(protocol__has_key="elsewhere")
        source.queryset = ours.only("name").order_by("-pk")
        shown = None if shown and shown.protocol.get("elsewhere") else shown
        roster = list(Candidate.objects.all())
        others = (
            list(shown.members.filter(dropped_reason="").exclude(name__in=[c.name for c in roster]))
            if shown
            else []
        )
        self._offer(
            roster,
            others,
            "Models on display that are not on the roster (their answers can only be reused)",
        )
        usual = budgets_after(shown, _any_hosted(Candidate.objects.filter(measured=True)))
        self.initial.update(max_tokens=usual.max_tokens, choice_tokens=usual.choice_tokens)
        self.initial.update(name=free_name(design), source=shown)

    def asked(self) -> Asked:
        return batteries.current(self.quiz)

    def options(self) -> Options:
        data = self.cleaned_data
        budgets: dict[str, int | None] = {
            name: data[name] for name in ("max_tokens", "choice_tokens") if name in data
        }
        protocol = shipped.protocol().model_copy(update=budgets)
        return Options(self.asked(), protocol, data["source"], max_cost=data["cap"])


class NewSurveyForm(NewRunForm, AskingForm):
    def __init__(self, *args: Any, shown: Run | None, quiz: str, **kwargs: Any) -> None:
        super().__init__(*args, shown=shown, **kwargs)
        self.quiz, self.battery = quiz, batteries.current(quiz)
        self.usual = batteries.usual_protocol(quiz, self.battery)
        self.initial.update(vars(Asking.of(self.usual)))
        self.initial["name"] = free_name(quiz)
        self.fields["phrasings"].widget.attrs["max"] = self.battery.phrasings

    def clean_phrasings(self) -> int | None:
        wanted, most = self.cleaned_data["phrasings"], self.battery.phrasings
        if wanted and wanted > most:
            raise forms.ValidationError(f"Some questions have only {most}. Add more, or ask fewer.")
        return wanted

    def options(self) -> Options:
        options, asking = super().options(), self.asking().over(Asking.of(self.usual))
        return replace(options, protocol=asking.applied(options.protocol, self.battery))


class NewStudyForm(NewRunForm):
    design_file = forms.FileField(
        required=False, help_text="YAML or JSON. Without one, the shipped design is run."
    )
    people = forms.FileField(
        label="People file",
        required=False,
        help_text=(
            "As import_people writes it. It stands in for the one that the design "
            "names, and is published."
        ),
    )
    choice_tokens = forms.IntegerField(
        label="Budget for a choice, in tokens",
        min_value=1,
        max_value=1_000_000,
        required=False,
        help_text=(
            "A smaller budget for the asks that offer options. "
            "Leave it empty for models that reason first."
        ),
    )

    def __init__(self, *args: Any, shown: Run | None, offered: Shipped, **kwargs: Any) -> None:
        super().__init__(*args, shown=shown, design=offered.name, **kwargs)
        self.offered = offered
        if not offered.has_people:
            del self.fields["people"]
        if offered.embeds:
            self.fields["embedder"], self.initial["embedder"] = EmbedderField(), Embedder.of(shown)

    def clean_people(self) -> People | None:
        with as_form_error():
            upload = self.cleaned_data["people"]
            return read_people(upload) if upload else None

    def clean(self) -> None:
        if not (self.has_error("design_file") or self.has_error("people")):
            try:
                self.study = self.offered.read(
                    self.cleaned_data["design_file"], self.cleaned_data.get("people")
                )
                self.study.plan(shipped.protocol())
            except Problem as problem:
                self.add_error("design_file", for_editors(problem))
        super().clean()

    def asked(self) -> Asked:
        return self.study


class ExtensionForm(OpeningForm):
    def __init__(self, *args: Any, source: Run, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        kept = list(source.members.filter(dropped_reason=""))
        others = list(Candidate.objects.exclude(name__in=[m.name for m in kept]))
        closed = source.protocol.get("elsewhere")  # this site cannot ask as others did
        self._offer([] if closed else others, kept, f"Carried from {source}")
        self.quiz = placing.quiz_of(source)
        if closed:
            self.fields["cap"].widget = forms.HiddenInput()
        name = free_name(source.design if self.quiz == VALUES else self.quiz)
        self.initial.update(name=name, kept=[member.name for member in kept])
        dropped = set(source.members.exclude(dropped_reason="").values_list("name", flat=True))
        self.initial["models"] = [name for name in self.initial["models"] if name not in dropped]
        offer_embedder(self, source)
        self.source = source

    def clean_models(self) -> list[str]:
        names, budget = self.cleaned_data["models"], self.source.protocol["max_tokens"]
        hosted = _any_hosted(Candidate.objects.filter(name__in=names))
        if budgets_after(self.source, hosted).max_tokens > budget:
            raise forms.ValidationError(
                f"{self.source} gives each reply {budget:,} tokens, which suits its small models "
                "and would cut a hosted one off. Start a new run for hosted models."
            )
        return names

    @property
    def extends(self) -> list[str] | None:
        return self.cleaned_data.get("kept", [])

    def options(self) -> Options:
        return Options.repeating(self.source, self.cleaned_data["cap"])


class MoreModelsForm(Form):
    models = ModelsField(label="Models from the roster")

    def __init__(self, *args: Any, run: Run, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        field: Any = self.fields["models"]
        if not run.protocol.get("elsewhere"):
            field.offer(list(Candidate.objects.exclude(name__in=run.members.values("name"))))


class ReasonForm(Form):
    reason = Paragraph(
        label="Reason", max_length=2000, help_text="It is published as you write it."
    )


class BundleForm(Form):
    file = forms.FileField(
        label="Bundle", help_text="A run's zip, as downloaded from this site or another."
    )


class RepliesForm(Form):
    name = RunName()
    file = forms.FileField(
        label="Table",
        help_text=(
            "CSV, .xlsx or JSON Lines, with the columns model, question, and either answer (an "
            "option's text or number) or reply (raw text). It may be gzipped."
        ),
    )
