"""The quizzes as editors know them, the private ones included."""

from django.db import transaction

from collection.errors import Problem
from collection.inputs.battery import Battery
from collection.inputs.items import slug_of
from collection.models import Run
from collection.runs.planning import first_free
from measurements.models import VALUES, Series
from measurements.release import quizzes

# What `values` is called until it is public.
DIMENSIONS = "The eleven dimensions"
# Leaves room for a number in a slug of 40.
SUGGESTED_LETTERS = 36


def titles() -> dict[str, str]:
    """By slug: `values`, the other public quizzes, and then the private ones."""
    found = {VALUES: DIMENSIONS}
    for quiz in Series.objects.front_page():
        found[quiz.slug] = quiz.title
    for quiz in Series.objects.quizzes():
        found.setdefault(quiz.slug, quiz.title)
    return found


def suggested_address(battery: Battery) -> str:
    """For a new quiz of these questions."""
    stem = slug_of(battery.name).replace("_", "-")[:SUGGESTED_LETTERS].strip("-")
    return first_free(stem or "quiz", titles())


@transaction.atomic
def place(run: Run, slug: str) -> None:
    quizzes.place(run, slug)
    delete_empty_quizzes()


def delete_empty_quizzes() -> None:
    """A private quiz that was made for a draft goes with it, which frees its address."""
    empty = Series.objects.quizzes().filter(publications=None, placements=None, versions=None)
    empty.delete()


def can_discard(slug: str) -> bool:
    return slug != VALUES and not quizzes.is_public(slug)


@transaction.atomic
def discard(slug: str) -> None:
    """Deletes a private quiz and its questions."""
    quiz = Series.objects.quizzes().select_for_update().filter(slug=slug).first()
    if not can_discard(slug):
        raise Problem("That quiz is public, so it keeps its questions.")
    if quiz is None:
        return

    if drafts := list(quiz.placements.values_list("run__name", flat=True)):
        raise Problem(
            f"That quiz has drafts: {', '.join(drafts)}. "
            "Delete them or choose another quiz for them, then discard it."
        )
    quiz.delete()
