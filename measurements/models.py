"""Quizzes and studies, the snapshots of their runs, which are public, and who made them so."""

from django.db import models
from django.db.models import Case, Exists, F, OuterRef, Q, When
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.utils import timezone

from collection.designs.dispatch import SURVEY, has_quiz
from collection.models import Run
from measurements.analysis.design import Check
from measurements.bundles.archive import Bundle

VALUES = "values"  # the quiz on the eleven dimensions
SOFTWARE = "valuesite"  # what a site is called until it has a name of its own


class SnapshotManager(models.Manager["Snapshot"]):
    def get_queryset(self) -> models.QuerySet["Snapshot"]:
        return super().get_queryset().defer("archive")


class Snapshot(models.Model):
    """A run's bundle. A draft's is replaced when the draft changes; a published one, never."""

    run = models.OneToOneField(Run, models.CASCADE, related_name="snapshot")
    checksum = models.CharField(max_length=64, unique=True, help_text="SHA-256 of the manifest")
    # The state of the run's records that it stands for.
    source = models.CharField(max_length=64)
    # It came in a bundle, whose files stay as their maker wrote them.
    uploaded = models.BooleanField(default=False)
    check_results = models.JSONField(default=list, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    archive = models.BinaryField()

    objects = SnapshotManager()

    class Meta:
        base_manager_name = "objects"

    def __str__(self) -> str:
        return f"{self.run}, {self.checksum[:12]}"

    @property
    def bundle(self) -> Bundle:
        return Bundle(bytes(self.archive))

    @property
    def checks(self) -> list[Check]:
        return [Check(**result) for result in self.check_results]

    @property
    def passed(self) -> bool:
        return bool(self.checks) and all(check.passed for check in self.checks)


class SeriesQuerySet(models.QuerySet["Series"]):
    def quizzes(self) -> "SeriesQuerySet":
        return self.filter(design=SURVEY)

    def front_page(self) -> "SeriesQuerySet":
        """The public quizzes. A quiz is private until its first run is published."""
        return self.quizzes().filter(Exists(Publication.objects.filter(series=OuterRef("pk"))))


class Series(models.Model):
    """A quiz or a study: the runs that take each other's place on display.

    A study is known by its design, and a quiz by its slug. Only a quiz has words and a place.
    """

    design = models.CharField(max_length=20, default=SURVEY)
    slug = models.SlugField(max_length=40, blank=True, db_index=False)
    title = models.CharField(max_length=80, blank=True)
    about = models.TextField(
        blank=True, max_length=400, help_text="A few lines for the front page."
    )
    place = models.IntegerField(default=0, help_text="The front page offers the lowest first.")
    # By language, its `title` and `about`.
    translations = models.JSONField(default=dict, blank=True)
    # An editor's wish. Without one, published/listing.py decides.
    wanted_listed = models.BooleanField(null=True, blank=True)

    objects = SeriesQuerySet.as_manager()

    class Meta:
        ordering = ["place", "pk"]
        verbose_name_plural = "series"
        constraints = [
            models.UniqueConstraint(fields=["design", "slug"], name="series_once"),
            models.CheckConstraint(
                condition=(Q(design=SURVEY) & ~Q(slug="")) | (~Q(design=SURVEY) & Q(slug="")),
                name="only_a_quiz_has_a_slug",
            ),
        ]

    def __str__(self) -> str:
        return self.title or self.design

    @property
    def is_quiz(self) -> bool:
        return has_quiz(self.design)

    @property
    def name(self) -> str:
        """What commands and addresses call it."""
        return self.slug or self.design


class Placement(models.Model):
    """The quiz or study that a draft is for. A survey has none until its quiz is chosen."""

    run = models.OneToOneField(Run, models.CASCADE, related_name="+")
    series = models.ForeignKey(Series, models.PROTECT, related_name="placements")

    def __str__(self) -> str:
        return f"{self.run}, for {self.series}"


@receiver(post_save, sender=Run)
def place_new_study(instance: Run, created: bool, raw: bool, **_: object) -> None:
    """A study's draft points to its study from the start.

    This is a signal, as runs are made in `collection`, which knows nothing of these tables.
    """
    if created and not raw and not has_quiz(instance.design):
        study, _is_new = Series.objects.get_or_create(design=instance.design)
        Placement.objects.create(run=instance, series=study)


class Branding(models.Model):
    """The site's own name and look, and who may frame its quizzes. There is one row at most."""

    name = models.CharField(max_length=40)
    logo = models.BinaryField(default=b"")
    accent = models.CharField(max_length=7, blank=True)
    credit = models.CharField(max_length=200, blank=True)
    contact = models.CharField(max_length=200, blank=True)
    origins = models.JSONField(default=list)
    icon = models.BinaryField(default=b"")
    # The front page's, by language.
    headlines = models.JSONField(default=dict)

    def __str__(self) -> str:
        return self.name


class Inspection(models.Model):
    """What is known of a snapshot's stored bytes.

    It is kept apart, as SQLite walks the whole archive to reach a column that follows it.
    """

    snapshot = models.OneToOneField(Snapshot, models.CASCADE, primary_key=True)
    # SHA-256 of the zip when it was last sound. It saves checking each file again.
    digest = models.CharField(max_length=64, blank=True)
    damaged = models.BooleanField(default=False)
    mended_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return "damaged" if self.damaged else "sound"


class PublicationQuerySet(models.QuerySet["Publication"]):
    def in_display_order(self) -> "PublicationQuerySet":
        """The first of each series is on display.

        A withdrawn run stays there, under its notice, only if no other can.
        """
        standing = Case(When(rank=None, then=2), When(withdrawn_at=None, then=0), default=1)
        return self.order_by(standing, F("withdrawn_at").desc(), "-rank")


class Publication(models.Model):
    """That a run was ever published. It keeps the snapshot, and so the run, from being deleted."""

    snapshot = models.OneToOneField(Snapshot, models.PROTECT, related_name="publication")
    name = models.CharField(max_length=80, unique=True)
    series = models.ForeignKey(Series, models.PROTECT, related_name="publications")
    published_at = models.DateTimeField(default=timezone.now)
    # Higher for a run that was put on display later; null after a roll-back.
    rank = models.BigIntegerField(null=True, blank=True)
    withdrawn_at = models.DateTimeField(null=True, blank=True)
    withdrawal_reason = models.TextField(blank=True)
    # An editor's word that an older bundle's raw files may be served, whatever they give away.
    raw_allowed = models.BooleanField(default=False, db_default=False)
    # A release shipped its bundle, so it is not this site's work.
    example = models.BooleanField(default=False, db_default=False)
    # It was analysed here, and did not come in a bundle.
    made_here = models.BooleanField(default=False, db_default=False)
    # The first name that the site had from then on. It stands in where the bundle names no maker.
    site_name = models.CharField(max_length=40, blank=True, default="", db_default="")

    objects = PublicationQuerySet.as_manager()

    class Meta:
        ordering = ["-published_at", "-pk"]
        permissions = [("publish", "Can publish, roll back and withdraw runs")]
        constraints = [
            models.CheckConstraint(
                condition=Q(withdrawn_at__isnull=True) | ~Q(withdrawal_reason=""),
                name="withdrawal_has_a_reason",
            )
        ]

    def __str__(self) -> str:
        return self.name


@receiver(post_save, sender=Branding)
def sign_unnamed_runs(instance: Branding, raw: bool, **_: object) -> None:
    """A site's first name is that of the runs which it has made so far. A later one is not."""
    if instance.name != SOFTWARE and not raw:
        Publication.objects.filter(made_here=True, site_name="").update(site_name=instance.name)


class Action(models.TextChoices):
    PUBLISH = "publish"
    ROLL_BACK = "roll_back"
    WITHDRAW = "withdraw"


class Event(models.Model):
    """The log of changes to what is on display."""

    action = models.CharField(max_length=10, choices=Action)
    run = models.CharField(max_length=80)
    by = models.TextField()
    at = models.DateTimeField(default=timezone.now)
    detail = models.TextField(blank=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"{self.by}: {self.action} {self.run}"


class Export(models.Model):
    """The latest static export to a folder or zip, so that a change can say that it is stale."""

    path = models.TextField(unique=True)
    base_url = models.TextField()
    made_at = models.DateTimeField(default=timezone.now)
    # The quizzes and studies that were asked for, if any.
    named = models.JSONField(default=list)
    # How each of its runs stood, by name.
    runs = models.JSONField(default=dict)

    class Meta:
        ordering = ["-made_at", "-pk"]

    def __str__(self) -> str:
        return self.path
