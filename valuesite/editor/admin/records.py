"""Asks, attempts and the publishing log: read-only, and quick however many rows there are."""

import json
from functools import cached_property
from typing import Any, ClassVar

from django.contrib import admin
from django.contrib.admin.options import IncorrectLookupParameters
from django.core.paginator import Paginator
from django.db.models import Prefetch, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.text import Truncator

from collection.designs.dispatch import has_quiz
from collection.inputs.battery import Question
from collection.inputs.protocol import REASON_ASK
from collection.models import Ask, Attempt, Member, Run
from collection.runs.outcome_names import OUTCOME_NAMES, outcome_name, with_outcome_name
from measurements.models import Event
from valuesite.editor.templatetags.editor import heading

COUNTED = 2_000


class CappedPaginator(Paginator):
    """Counting every match would read the whole table for each page."""

    @cached_property
    def count(self) -> int:
        rows: Any = self.object_list
        return rows.order_by().values("pk")[:COUNTED].count()


class ReadOnlyAdmin(admin.ModelAdmin):
    actions = None
    paginator = CappedPaginator
    list_per_page = 50
    list_max_show_all = 0
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    ordering = ["-pk"]
    sortable_by: ClassVar[list[str]] = []
    change_list_template = "editor/lists/records.html"
    heading = ""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        return super().changelist_view(request, {"title": self.heading, "counted": COUNTED})


class ChoiceFilter(admin.SimpleListFilter):
    """A filter whose choices do not come from the big table."""

    field: str
    options: list[tuple[Any, str]] = []

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[Any, str]]:
        return self.options

    def queryset(self, request: HttpRequest, queryset: QuerySet) -> QuerySet:
        value = self.value()
        if value is None:
            return queryset
        if value not in {str(key) for key, _ in self.lookup_choices}:
            raise IncorrectLookupParameters
        prefix = "ask__" if queryset.model is Attempt else ""
        return queryset.filter(self.condition(value, prefix))

    def condition(self, value: str, prefix: str) -> Q:
        return Q(**{prefix + self.field: value})


class ByRun(ChoiceFilter):
    title = parameter_name = field = "run"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[Any, str]]:
        return list(Run.objects.order_by("-pk").values_list("pk", "name"))


class ByModel(ChoiceFilter):
    title = parameter_name = "model"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[Any, str]]:
        newest_names = dict(Member.objects.order_by("pk").values_list("name", "display_name"))
        return sorted(newest_names.items(), key=lambda names: names[1].casefold())

    def condition(self, value: str, prefix: str) -> Q:
        members = list(Member.objects.filter(name=value).values_list("pk", flat=True))
        return Q(**{f"{prefix}member__in": members})


class ByOutcome(ChoiceFilter):
    title = parameter_name = field = "outcome"
    options = [(name, name.capitalize()) for name in [*OUTCOME_NAMES, "pending"]]

    def condition(self, value: str, prefix: str) -> Q:
        return Q(outcome=None) if value == "pending" else with_outcome_name(value)


class ByNumber(ChoiceFilter):
    title = "ask"
    parameter_name = field = "number"
    options = [(1, "First"), (2, "Second"), (REASON_ASK, "Reason")]


def _verbatim(content: Any) -> str:
    if not isinstance(content, str):
        content = json.dumps(content, indent=2, ensure_ascii=False)
    return render_to_string("editor/cells/verbatim.html", {"text": content})


@admin.register(Ask)
class AskAdmin(ReadOnlyAdmin):
    heading = "Asks"
    list_display = ["title", "model_name", "run_name", "cell", "named_outcome", "beginning"]
    list_filter = [ByRun, ByModel, ByOutcome, ByNumber]
    search_fields = ["reply", "reason", "=request_id"]
    search_help_text = "Words in a reply or a failure, a question's id, or a request id."
    fields = [
        "run_name", "model_name", "question", "cell", "whole_prompt", "whole_reply",
        "named_outcome", "reason", "letter", "value", "finish_reason", "served_model", "host",
        "host_source", "request_id", "started_at", "duration_ms", "prompt_tokens",
        "completion_tokens", "cost", "source_run", "its_attempts",
    ]  # fmt: skip

    def get_queryset(self, request: HttpRequest) -> QuerySet[Ask]:
        # Fetched apart: a join would repeat the run's whole battery on every row.
        runs = Prefetch("run", Run.objects.only("name", "design", "battery"))
        return Ask.objects.defer("messages", "second_messages", "options").prefetch_related(
            runs, "member"
        )

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet, search_term: str
    ) -> tuple[QuerySet, bool]:
        """A question's id is found by its index; any other words have to be read for."""
        if search_term and Ask.objects.filter(question=search_term.strip()).exists():
            return queryset.filter(question=search_term.strip()), False
        return super().get_search_results(request, queryset, search_term)

    @admin.display(description="run")
    def run_name(self, ask: Ask) -> str:
        return ask.run.name

    @admin.display(description="model")
    def model_name(self, ask: Ask) -> str:
        return ask.member.display_name

    @admin.display(description="question")
    def title(self, ask: Ask) -> str:
        questions = ask.run.battery["questions"] if has_quiz(ask.run.design) else []
        for question in questions:
            if question["id"] == ask.question:
                return Truncator(heading(Question.model_validate(question))).chars(60)
        return ask.question

    def cell(self, ask: Ask) -> str:
        return render_to_string("editor/cells/cell.html", {"ask": ask})

    @admin.display(description="outcome")
    def named_outcome(self, ask: Ask) -> str:
        return outcome_name(ask.outcome or "pending", ask.reason, ask.number).capitalize()

    @admin.display(description="reply")
    def beginning(self, ask: Ask) -> str:
        text = ask.reason if ask.reply is None else ask.reply
        return Truncator(text[:200]).chars(80)

    @admin.display(description="prompt")
    def whole_prompt(self, ask: Ask) -> str:
        return _verbatim(ask.messages if len(ask.messages) > 1 else ask.prompt)

    @admin.display(description="reply")
    def whole_reply(self, ask: Ask) -> str:
        return "-" if ask.reply is None else _verbatim(ask.reply)

    @admin.display(description="attempts")
    def its_attempts(self, ask: Ask) -> str:
        return render_to_string("editor/cells/attempts.html", {"ask": ask})


@admin.register(Attempt)
class AttemptAdmin(ReadOnlyAdmin):
    heading = "Attempts"
    list_display = ["started_at", "asked", "kind", "status", "duration_ms", "error"]
    list_filter = [ByRun, ByModel, "kind"]
    search_fields = ["error", "body"]
    search_help_text = "Words in an error or a response."
    fields = [
        "asked", "kind", "gateway", "started_at", "duration_ms", "status", "error", "request_body",
        "response_headers", "response_body",
    ]  # fmt: skip

    def get_queryset(self, request: HttpRequest) -> QuerySet[Attempt]:
        asks = Prefetch("ask", Ask.objects.only("question", "member"))
        return Attempt.objects.defer("request", "headers", "body").prefetch_related(
            asks, "ask__member"
        )

    @admin.display(description="ask")
    def asked(self, attempt: Attempt) -> str:
        return render_to_string("editor/cells/ask.html", {"ask": attempt.ask})

    def request_body(self, attempt: Attempt) -> str:
        return _verbatim(attempt.request)

    def response_headers(self, attempt: Attempt) -> str:
        return _verbatim(attempt.headers)

    def response_body(self, attempt: Attempt) -> str:
        return "-" if attempt.body is None else _verbatim(attempt.body)


@admin.register(Event)
class EventAdmin(ReadOnlyAdmin):
    heading = "Publishing log"
    list_display = ["at", "action", "run", "by", "detail"]
    list_display_links = None
