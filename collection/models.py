"""What is asked and what came back."""

from typing import Any

from django.db import models
from django.db.models import Q
from django.utils import timezone

from collection.borrowing import BorrowedChars, BorrowedJSON, BorrowedText, hand_over
from collection.errors import Problem, Remedy

CARRIED = Q(original__isnull=False)


class Run(models.Model):
    name = models.CharField(max_length=80, unique=True)
    design = models.CharField(max_length=20, default="survey")
    # The design's own inputs, copied so that later edits to the files change no run.
    battery = models.JSONField()
    protocol = models.JSONField()
    logprobs = models.BooleanField(default=False)
    reader_version = models.PositiveSmallIntegerField()
    carried_from = models.CharField(max_length=80, blank=True)
    # Its replies were collected elsewhere, so the request details are not ours to vouch for.
    imported = models.BooleanField(default=False)
    # `inputs.sources.Source` and `Marks`.
    source = models.JSONField(null=True, blank=True)
    people = models.JSONField(null=True, blank=True)
    # For the credit record. Empty for the site's name, and for the default licence.
    maker = models.CharField(max_length=200, blank=True, db_default="", default="")
    licence = models.CharField(max_length=40, blank=True, db_default="", default="")
    # Each an `inputs.credit.EarlierWork`. A run that came in a bundle lists that bundle.
    builds_on = models.JSONField(default=list, db_default=[], blank=True)
    frozen = models.BooleanField(default=False)
    # Every collector on the run stops at its next heartbeat.
    paused = models.BooleanField(default=False)
    # US dollars. The cap covers `spent` and `maybe_spent` together.
    max_cost = models.FloatField(null=True, blank=True)
    # What responses reported, as a cost or in tokens.
    spent = models.FloatField(default=0)
    # What was set aside for requests whose bill never came.
    maybe_spent = models.FloatField(default=0)
    # Per million tokens, where the user has stated it.
    embedding_price = models.FloatField(null=True, blank=True)
    dearest_embedding = models.FloatField(default=0)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name

    @classmethod
    def named(cls, name: str) -> "Run":
        if run := cls.objects.filter(name=name).first():
            return run
        known = ", ".join(cls.objects.order_by("-pk").values_list("name", flat=True)[:10]) or "none"
        raise Problem(f"There is no run named '{name}'. Runs here: {known}.")

    def require_draft(self) -> None:
        if self.frozen:
            raise Problem(f"'{self.name}' is frozen.", Remedy.CARRY, run=self.name)


class PriceSource(models.TextChoices):
    ROSTER = "roster"  # the user's word, which no list overrules
    LIST = "list"
    UNKNOWN_UNIT = "unknown_unit"  # its server lists a price, and does not say for how many tokens


class Member(models.Model):
    """A model on one run's roster."""

    run = models.ForeignKey(Run, models.CASCADE, related_name="members")
    name = models.CharField(max_length=200)
    slug = models.SlugField(max_length=220)
    display_name = models.CharField(max_length=200)
    maker = models.CharField(max_length=200, blank=True)
    product = models.CharField(max_length=200, blank=True)
    family = models.CharField(max_length=200, blank=True)
    released = models.DateField(null=True, blank=True)
    sibling = models.CharField(max_length=200, blank=True)
    scored = models.BooleanField(default=True)
    hosted = models.BooleanField(default=True)
    gateway = models.CharField(max_length=500, blank=True)
    pin = models.CharField(max_length=200, blank=True)
    price = models.JSONField(null=True, blank=True)
    price_source = models.CharField(max_length=12, choices=PriceSource, blank=True)
    # US dollars. Empty until it has replied in this run.
    dearest_reply = models.FloatField(null=True, blank=True)
    # Weights, quantisation, the server's sampler: whatever else makes the measurement repeatable.
    details = models.JSONField(default=dict, blank=True)
    dropped_reason = models.TextField(blank=True)
    # The ids of the quiz questions on which its reason is kept off the pages.
    hidden_reasons = models.JSONField(default=list, blank=True)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["run", "name"], name="member_name_once"),
            models.UniqueConstraint(fields=["run", "slug"], name="member_slug_once"),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def request(self) -> dict[str, Any]:
        """The roster's further request fields. They are kept in `details`, and so published."""
        fields = self.details.get("request")
        return fields if isinstance(fields, dict) else {}

    @property
    def unlisted(self) -> bool:
        return self.details.get("unlisted") is True

    @property
    def variant(self) -> dict[str, Any] | None:
        """An `inputs.variants.Variant`, if it is one."""
        stored = self.details.get("variant")
        return stored if isinstance(stored, dict) and "of" in stored else None

    @property
    def requested(self) -> str:
        """The name that the gateway is asked for."""
        return str(self.variant["of"]) if self.variant else self.name


class State(models.TextChoices):
    PENDING = "pending"
    STORED = "stored"  # a response is committed, and not yet read
    DONE = "done"


class Outcome(models.TextChoices):
    ANSWERED = "answered"
    DECLINED = "declined"
    REFUSED = "refused"
    UNREADABLE = "unreadable"
    FAILED = "failed"


class Ask(models.Model):
    run = models.ForeignKey(Run, models.CASCADE, related_name="asks", db_index=False)
    member = models.ForeignKey(Member, models.CASCADE, related_name="asks", db_index=False)
    question = models.CharField(max_length=100)
    condition = models.CharField(max_length=200, blank=True)
    phrasing = models.PositiveSmallIntegerField()
    order = models.PositiveSmallIntegerField()
    repeat = models.PositiveSmallIntegerField()
    number = models.PositiveSmallIntegerField(
        default=1, help_text="1 for a first ask, 2 for a second"
    )

    messages = BorrowedJSON()
    second_messages = BorrowedJSON(null=True, blank=True)
    options = BorrowedJSON()
    facts = BorrowedJSON(default=dict)
    # Further fields of the request body.
    parameters = BorrowedJSON(default=dict, blank=True)
    fingerprint = BorrowedChars(max_length=64)
    samples = models.PositiveSmallIntegerField(
        default=1, help_text="Asks of this prompt if no probabilities come; 0 for each further one"
    )

    state = models.CharField(max_length=10, choices=State, default=State.PENDING)
    leased_by = models.CharField(max_length=32, blank=True)
    leased_until = models.DateTimeField(null=True, blank=True)
    # The worst-case cost of the request in flight, held against the run's cap.
    reserved = models.FloatField(default=0)

    outcome = models.CharField(max_length=12, choices=Outcome, null=True, blank=True)
    reason = models.TextField(blank=True)
    letter = models.CharField(max_length=8, null=True, blank=True)
    value = models.FloatField(null=True, blank=True)
    reply = models.TextField(null=True, blank=True)
    finish_reason = models.TextField(null=True, blank=True)
    served_model = models.TextField(null=True, blank=True)
    host = models.TextField(null=True, blank=True)
    host_source = models.CharField(
        max_length=10, null=True, blank=True, help_text="reply, lookup, declared or table"
    )
    request_id = models.TextField(null=True, blank=True)
    started_at = models.DateTimeField(null=True, blank=True)
    duration_ms = models.IntegerField(null=True, blank=True)
    prompt_tokens = models.IntegerField(null=True, blank=True)
    completion_tokens = models.IntegerField(null=True, blank=True)
    cost = models.FloatField(null=True, blank=True)
    source_run = models.CharField(max_length=80)
    # Set on a carried row, which borrows that row's bulk.
    original = models.ForeignKey(
        "self", hand_over, null=True, blank=True, related_name="+", db_index=False
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["member", "question", "condition", "phrasing", "order", "repeat", "number"],
                name="ask_once",
            ),
            models.CheckConstraint(
                condition=Q(value__isnull=True) | Q(outcome__isnull=False, outcome="answered"),
                name="ask_only_an_answer_has_a_value",
            ),
        ]
        indexes = [
            models.Index(fields=["member", "state", "id"], name="ask_to_claim"),
            models.Index(fields=["run", "state"], name="ask_by_state"),
            models.Index(fields=["original"], condition=CARRIED, name="ask_by_original"),
            models.Index(fields=["run", "leased_by"], name="ask_by_lease"),
            models.Index(
                fields=["run", "reserved"], condition=Q(reserved__gt=0), name="ask_by_reservation"
            ),
            # For the admin's filtered lists.
            models.Index(fields=["run", "id"], name="ask_by_run"),
            models.Index(fields=["outcome", "id"], name="ask_by_outcome"),
            models.Index(fields=["question", "id"], name="ask_by_question"),
        ]

    def __str__(self) -> str:
        return (
            f"{self.question}, phrasing {self.phrasing}, order {self.order}, repeat "
            f"{self.repeat}, ask {self.number}"
        )

    @property
    def key(self) -> tuple[str, str, int, int, int]:
        return self.question, self.condition, self.phrasing, self.order, self.repeat

    @property
    def prompt(self) -> str:
        return self.messages[-1]["content"]


class Kind(models.TextChoices):
    REPLY = "reply"  # the one response that the ask's outcome is read from
    FAULT = "fault"
    SPARE = "spare"  # a reply that came after another worker's
    LOOKUP = "lookup"  # the gateway's word on which host served the reply
    EMBEDDING = "embedding"  # vectors of free-text replies


class Attempt(models.Model):
    ask = models.ForeignKey(Ask, models.CASCADE, related_name="attempts")
    kind = models.CharField(max_length=10, choices=Kind)
    gateway = BorrowedChars(max_length=500)
    declared_host = models.CharField(max_length=200, blank=True)
    request = BorrowedJSON()
    status = models.PositiveSmallIntegerField(null=True, blank=True)
    headers = BorrowedJSON(default=dict)
    body = BorrowedText(null=True, blank=True)
    error = models.TextField(blank=True)
    started_at = models.DateTimeField()
    duration_ms = models.IntegerField()
    # Set on a carried row, which borrows that row's bulk.
    original = models.ForeignKey(
        "self", hand_over, null=True, blank=True, related_name="+", db_index=False
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["ask"], condition=Q(kind="reply"), name="attempt_one_reply"
            )
        ]
        indexes = [
            models.Index(fields=["kind", "id"], name="attempt_by_kind"),
            models.Index(fields=["original"], condition=CARRIED, name="attempt_by_original"),
        ]

    def __str__(self) -> str:
        return f"{self.kind}, {self.status or 'no response'}"
