"""What editors set up between runs, and the jobs that they start."""

from datetime import timedelta
from typing import Any

from django.conf.locale import LANG_INFO
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import F, Q
from django.db.models.functions import Now
from django.utils import timezone

from collection.engine.control import Limits
from collection.inputs.protocol import Change
from collection.inputs.roster import RosterEntry
from collection.inputs.variants import Variant
from collection.models import Run
from measurements.models import Series

# A worker or a job that has been silent for this long is taken for dead.
LEASE = timedelta(seconds=20)


class Gateway(models.Model):
    name = models.CharField(
        max_length=80, unique=True, help_text="For editors only, such as “Our OpenRouter account”."
    )
    address = models.CharField(max_length=400)
    key_variable = models.CharField("key variable", max_length=100, blank=True)
    host = models.CharField(
        "host label",
        max_length=200,
        blank=True,
        help_text=(
            "For a server that is its own host: the label to publish where its replies name none."
        ),
    )
    concurrency = models.PositiveSmallIntegerField(
        "requests at once",
        default=Limits.concurrency,
        validators=[MinValueValidator(1), MaxValueValidator(512)],
    )

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name


class Candidate(models.Model):
    """A model on the standing roster. A run copies it, so no edit changes a published run."""

    STATED_IF_FILLED = (
        "name",
        "display_name",
        "maker",
        "product",
        "family",
        "released",
        "scored",
        "hosted",
        "pin",
    )

    name = models.CharField(
        max_length=200, unique=True, help_text="Exactly as its gateway lists it."
    )
    gateway = models.ForeignKey(Gateway, models.PROTECT, related_name="candidates")
    display_name = models.CharField(max_length=200, blank=True, help_text="What visitors call it.")
    maker = models.CharField(max_length=200, blank=True)
    product = models.CharField(
        max_length=200, blank=True, help_text="The chat product that it is known from, if any."
    )
    family = models.CharField(
        max_length=200, blank=True, help_text="Versions with the same family share a history."
    )
    released = models.DateField(null=True, blank=True, help_text="It orders a family's versions.")
    measured = models.BooleanField(default=True, help_text="New runs ask it.")
    scored = models.BooleanField(default=True, help_text="Visitors can be matched with it.")
    hosted = models.BooleanField(
        null=True,
        blank=True,
        help_text="No for an open model that you serve yourself. A local proxy's may be hosted.",
    )
    pin = models.CharField(
        "pinned host", max_length=200, blank=True, help_text="On Vercel and OpenRouter only."
    )
    request = models.JSONField(
        "request fields",
        null=True,
        blank=True,
        help_text='Sent with every ask, and published. For example: {"service_tier": "flex"}',
    )
    unlisted = models.BooleanField(
        default=False, help_text="Its name works, though the gateway does not list it."
    )
    input_price = models.FloatField(null=True, blank=True, validators=[MinValueValidator(0)])
    output_price = models.FloatField(null=True, blank=True, validators=[MinValueValidator(0)])
    variant_of = models.ForeignKey(
        "self", models.PROTECT, null=True, blank=True, related_name="variants"
    )
    # The other fields of a `Variant`.
    variant = models.JSONField(default=dict, blank=True)

    class Meta:
        ordering = ["name"]
        verbose_name = "model"
        verbose_name_plural = "models"

    def __str__(self) -> str:
        if self.variant_of:
            return self._variant(self.variant_of).marked(str(self.variant_of))
        return self.display_name or self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        """A variant is asked where its model is."""
        super().save(*args, **kwargs)
        self.variants.update(gateway=self.gateway)

    @property
    def requested(self) -> str:
        return (self.variant_of or self).name

    def entry(self) -> RosterEntry:
        """Blank fields are left out, so that a carried model keeps what its earlier run said."""
        if model := self.variant_of:
            own = RosterEntry(name=self.name, scored=self.scored, variant=self._variant(model))
            return own.inheriting(model.entry())

        stated = {"request": self.request or {}, "unlisted": self.unlisted}
        for name in self.STATED_IF_FILLED:
            value = getattr(self, name)
            if value not in ("", None):
                stated[name] = value
        if self.input_price is not None or self.output_price is not None:
            stated["price"] = {"input": self.input_price, "output": self.output_price}
        return RosterEntry.parse(stated, f"The model {self.name}")

    def _variant(self, model: "Candidate") -> Variant:
        return Variant.parse(self.variant | {"of": model.name}, "The variant")


class Embedder(models.Model):
    """Where a study's free-text replies are embedded."""

    run = models.OneToOneField(Run, models.CASCADE, related_name="+")
    gateway = models.ForeignKey(Gateway, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"{self.run}, at {self.gateway}"

    @classmethod
    def of(cls, run: Run | None) -> Gateway | None:
        return Gateway.objects.filter(pk__in=cls.objects.filter(run=run).values("gateway")).first()


class BatteryVersion(models.Model):
    """A quiz's newest is what its new runs ask. It changes in place until a run has used it."""

    series = models.ForeignKey(Series, models.CASCADE, related_name="versions")
    content = models.JSONField()
    edited_by = models.CharField(max_length=150)
    edited_at = models.DateTimeField(auto_now=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"{self.content['name']}, version {self.content['version']}"


class StaleTranslation(models.Model):
    """The translation of a question or dimension that has since been reworded."""

    series = models.ForeignKey(Series, models.CASCADE, related_name="stale_translations")
    language = models.CharField(max_length=24)
    # "questions" or "dimensions", and the id or slug there.
    section = models.CharField(max_length=10)
    subject = models.CharField(max_length=100)
    # Each a `Wording`: what was translated, and its translation.
    original = models.JSONField()
    words = models.JSONField()

    class Meta:
        ordering = ["-section", "subject", "language"]
        constraints = [
            models.UniqueConstraint(
                fields=["series", "language", "section", "subject"], name="stale_translation_once"
            )
        ]

    def __str__(self) -> str:
        return f"{self.subject}, in {self.language_name}"

    @property
    def language_name(self) -> str:
        return str(LANG_INFO.get(self.language, {}).get("name", self.language))


class ProtocolChange(models.Model):
    date = models.DateField(default=timezone.localdate)
    change = models.TextField("what changed", max_length=4000)
    reason = models.TextField("why", max_length=4000)
    results_seen = models.BooleanField(
        "had results been seen?", choices=[(True, "Yes"), (False, "No")]
    )
    recorded_by = models.CharField(max_length=150, editable=False)
    recorded_at = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        ordering = ["date", "pk"]

    def __str__(self) -> str:
        return self.change[:80]

    def record(self) -> Change:
        return Change(
            date=self.date, change=self.change, reason=self.reason, results_seen=self.results_seen
        )


class JobKind(models.TextChoices):
    PLAN = "plan", "Planning and pricing"
    COLLECT = "collect", "Collecting"
    CHECK = "check", "Analysing and checking"
    REREAD = "reread", "Reading the replies again"
    BUNDLE = "bundle", "Importing a bundle"
    REPLIES = "replies", "Importing replies"
    EXPORT = "export", "Exporting the site"


UPLOADS = (JobKind.BUNDLE, JobKind.REPLIES)


class JobManager(models.Manager["Job"]):
    def get_queryset(self) -> models.QuerySet["Job"]:
        return super().get_queryset().defer("upload")

    def open(self) -> models.QuerySet["Job"]:
        return self.filter(finished_at=None)

    def abandoned(self) -> models.QuerySet["Job"]:
        return self.open().filter(seen_at__lt=Now() - LEASE)


class Job(models.Model):
    """Long work that an editor asked for.

    Each is safe to repeat, so a dead worker's job is simply taken up again.
    """

    kind = models.CharField(max_length=10, choices=JobKind)
    run = models.ForeignKey(Run, models.CASCADE, null=True, blank=True, related_name="jobs")
    arguments = models.JSONField(default=dict, blank=True)
    # In the database, as the worker may be on another machine. Emptied when the job ends.
    upload = models.BinaryField(null=True, blank=True)
    by = models.CharField(max_length=150)
    created_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True, blank=True)
    seen_at = models.DateTimeField(db_default=Now())
    finished_at = models.DateTimeField(null=True, blank=True)
    tries = models.PositiveSmallIntegerField(default=0)
    step = models.TextField(blank=True)
    result = models.JSONField(default=dict, blank=True)
    problem = models.TextField(blank=True)

    objects = JobManager()

    class Meta:
        ordering = ["-pk"]
        base_manager_name = "objects"
        constraints = [
            models.UniqueConstraint(
                fields=["run"], condition=Q(finished_at=None), name="job_one_at_a_time"
            )
        ]

    def __str__(self) -> str:
        return self.get_kind_display()

    def report(self, step: str) -> None:
        Job.objects.filter(pk=self.pk).update(step=step)

    def keep(self, **result: object) -> None:
        self.result |= result
        Job.objects.filter(pk=self.pk).update(result=self.result)


class HeartbeatManager(models.Manager["Heartbeat"]):
    def ages(self) -> models.QuerySet:
        """Youngest first, by the database's clock."""
        age = models.ExpressionWrapper(Now() - F("at"), models.DurationField())
        return self.order_by("-at").values_list(age, flat=True)

    def alive(self) -> bool:
        return self.filter(at__gte=Now() - LEASE).exists()


class Heartbeat(models.Model):
    worker = models.CharField(max_length=32, primary_key=True)
    at = models.DateTimeField()

    objects = HeartbeatManager()

    def __str__(self) -> str:
        return self.worker
