"""The forms that open a run: a survey, a study, or an extension of an earlier run."""

from dataclasses import replace
from typing import Any

from django import forms
from django.db.models import QuerySet

from collection.designs import shipped, survey
from collection.designs.dispatch import SURVEY, Asked
from collection.errors import Problem
from collection.inputs.asking import Asking
from collection.models import Member, Run
from collection.people import People
from collection.runs.opening import Options, budgets_after
from measurements.models import VALUES
from measurements.release.quizzes import quiz_of
from valuesite.editor.forms.asking import AskingForm
from valuesite.editor.forms.base import Form, as_form_error
from valuesite.editor.forms.fields import (
    EmbedderField,
    ModelsField,
    RunName,
    free_name,
    offer_embedder,
)
from valuesite.editor.forms.runs import CapField
from valuesite.editor.models import Candidate, Embedder
from valuesite.editor.remedies import for_editors
from valuesite.editor.workflow import batteries, cautions, first_run, money
from valuesite.editor.workflow.study_files import ShippedStudy, read_people


class OpeningForm(Form):
    name = RunName()
    models = ModelsField(label="Models from the roster", required=False)
    kept = ModelsField(required=False)
    cap = CapField(
        f"With a cap, the estimate sends {money.PILOT} asks to each model that has a price, and "
        "keeps the replies. Leave it empty to see the worst case first, at no cost."
    )
    # Shown once there is something to be warned of.
    anyway = forms.BooleanField(
        label="Go on all the same", required=False, widget=forms.HiddenInput
    )
    field_order = [
        "scope",
        "reasons",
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
    quiz: str | None = VALUES

    def _offer_models(self, roster: list[Candidate], kept: list[Member], kept_label: str) -> None:
        for name, models in (("models", roster), ("kept", kept)):
            field: Any = self.fields[name]
            field.offer(models)
            if not models:
                del self.fields[name]
        if kept:
            self.fields["kept"].label = kept_label
        self.initial["models"] = [candidate.name for candidate in roster if candidate.measured]

    def _untick_dropped(self, run: Run | None) -> None:
        members = Member.objects.filter(run=run).exclude(dropped_reason="")
        dropped = set(members.values_list("name", flat=True))
        self.initial["models"] = [name for name in self.initial["models"] if name not in dropped]

    def clean(self) -> None:
        self.chosen = self.cleaned_data.get("kept", []) + self.cleaned_data.get("models", [])
        if not self.chosen:
            raise forms.ValidationError("Choose at least one model.")
        if not self.errors:
            self._check(self.options())

    def options(self) -> Options:
        raise NotImplementedError

    def _check(self, options: Options) -> None:
        if unaskable := cautions.without_a_gateway(options, self.chosen):
            raise forms.ValidationError(
                f"Not all answers of {', '.join(unaskable)} can be reused with these questions and "
                "this budget, and there is no gateway to ask. "
                "Untick them, or put them on the roster."
            )

        if silent := cautions.without_reasons(options, self.chosen):
            raise forms.ValidationError(
                f"There is no gateway at which to ask {', '.join(silent)} for reasons. "
                "Untick the reasons or those models, or put them on the roster."
            )

        kept = self.cleaned_data.get("kept", [])
        new = self.cleaned_data.get("models", [])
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

    def __init__(self, *args: Any, shown: Run | None, design: str, **kwargs: Any) -> None:
        """`shown` is the run on display, whose answers the new run can reuse."""
        super().__init__(*args, **kwargs)
        if shown and shown.protocol.get("elsewhere"):
            shown = None

        source: Any = self.fields["source"]
        asked_here = Run.objects.filter(design=design).exclude(protocol__has_key="elsewhere")
        source.queryset = asked_here.only("name").order_by("-pk")

        off_roster: list[Member] = []
        if shown:
            members = shown.members.filter(dropped_reason="")
            off_roster = list(members.exclude(name__in=Candidate.objects.values("name")))
        self._offer_models(
            list(Candidate.objects.all()),
            off_roster,
            "Models on display that are not on the roster (their answers can only be reused)",
        )
        self._untick_dropped(shown)

        usual = budgets_after(shown, _any_hosted(Candidate.objects.filter(measured=True)))
        self.initial.update(
            max_tokens=usual.max_tokens, choice_tokens=usual.choice_tokens, source=shown
        )

    def asked(self) -> Asked:
        raise NotImplementedError

    def options(self) -> Options:
        data = self.cleaned_data
        budgets: dict[str, int | None] = {
            name: data[name] for name in ("max_tokens", "choice_tokens") if name in data
        }
        protocol = shipped.protocol().model_copy(update=budgets)
        return Options(self.asked(), protocol, data["source"], max_cost=data["cap"])


class NewSurveyForm(NewRunForm, AskingForm):
    scope = forms.ChoiceField(label="Questions to ask", required=False, widget=forms.RadioSelect)
    reasons = forms.BooleanField(
        label="Ask each model why it chose its answer",
        required=False,
        help_text=(
            "One more ask for each quiz question. "
            "Results and question pages quote the reasons. You read them first, in the review."
        ),
    )

    def __init__(self, *args: Any, shown: Run | None, quiz: str, **kwargs: Any) -> None:
        super().__init__(*args, shown=shown, design=SURVEY, **kwargs)
        self.quiz = quiz
        self.battery = batteries.current(quiz)
        self.usual = batteries.usual_protocol(quiz, self.battery)
        self.initial.update(vars(Asking.of(self.usual)))
        self.initial["name"] = free_name(quiz)
        self.fields["phrasings"].widget.attrs["max"] = self.battery.phrasings

        # An example's choices hold only where nothing but its own answers can be used.
        has_roster = "models" in self.fields
        self.follows_shown = shown is not None and (first_run.is_own(shown) or not has_roster)
        self.initial["reasons"] = has_roster or bool(shown and shown.protocol.get("reasons"))
        self._offer_scope(shown)

    def _offer_scope(self, shown: Run | None) -> None:
        """The quiz questions alone, unless the run that this one follows asked them all."""
        if not self.battery.quiz:
            del self.fields["scope"], self.fields["reasons"]
            return
        if not survey.beyond_the_quiz(self.battery):
            del self.fields["scope"]
            return

        field: Any = self.fields["scope"]
        field.choices = [
            ("quiz", f"Only the quiz’s {len(self.battery.quiz)}. You can ask the others later."),
            ("all", f"All {len(self.battery.questions)}, for fuller profiles at a higher price."),
        ]
        asked_all = self.follows_shown and shown and not shown.protocol.get("quiz_only")
        self.initial["scope"] = "all" if asked_all else "quiz"

    @property
    def folded_fields(self) -> list[forms.BoundField]:
        """Those that most runs leave as they are."""
        names = ["source", "max_tokens", "cap"]
        if "kept" in self.fields and not self.follows_shown:
            names.insert(0, "kept")
        return [self[name] for name in names]

    @property
    def main_fields(self) -> list[forms.BoundField]:
        elsewhere = self.folded_fields + self.asking_fields
        return [field for field in self if field not in elsewhere]

    def clean_phrasings(self) -> int | None:
        wanted = self.cleaned_data["phrasings"]
        most = self.battery.phrasings
        if wanted and wanted > most:
            raise forms.ValidationError(f"Some questions have only {most}. Add more, or ask fewer.")
        return wanted

    def asked(self) -> Asked:
        return self.battery

    def options(self) -> Options:
        options = super().options()
        asking = self.asking().over(Asking.of(self.usual))
        options = replace(options, protocol=asking.applied(options.protocol, self.battery))
        return options.choosing(
            quiz_only=self.cleaned_data.get("scope") == "quiz",
            reasons=self.cleaned_data.get("reasons", False),
        )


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

    def __init__(self, *args: Any, shown: Run | None, offered: ShippedStudy, **kwargs: Any) -> None:
        super().__init__(*args, shown=shown, design=offered.name, **kwargs)
        self.offered = offered
        self.initial["name"] = free_name(offered.name)
        if not offered.has_people:
            del self.fields["people"]
        if offered.embeds:
            self.fields["embedder"] = EmbedderField()
            self.initial["embedder"] = Embedder.of(shown)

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
        self.source = source
        self.quiz = quiz_of(source)

        kept = list(source.members.filter(dropped_reason=""))
        kept_names = [member.name for member in kept]
        newcomers = list(Candidate.objects.exclude(name__in=kept_names))
        if source.protocol.get("elsewhere"):  # this site cannot ask as others did
            newcomers = []
            self.fields["cap"].widget = forms.HiddenInput()
        self._offer_models(newcomers, kept, f"Carried from {source}")
        offer_embedder(self, source)

        self._untick_dropped(source)
        self.initial["kept"] = kept_names
        self.initial["name"] = free_name(self.quiz or source.design)

    def clean_models(self) -> list[str]:
        names = self.cleaned_data["models"]
        budget = self.source.protocol["max_tokens"]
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


class TheRestForm(ExtensionForm):
    """Carries a quiz-only run into one that asks its models the other questions."""

    def __init__(self, *args: Any, source: Run, **kwargs: Any) -> None:
        super().__init__(*args, source=source, **kwargs)
        self.fields.pop("models", None)
        del self.fields["cap"]
        self._options = Options.for_the_rest(source)

    def options(self) -> Options:
        return self._options
