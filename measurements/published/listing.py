"""Which runs are examples, and which runs the site lists.

What is unlisted keeps its addresses. It is on no front page, menu, sitemap, feed, history or
export.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from django.conf import settings

from measurements.bundles.earlier_examples import EARLIER_EXAMPLES
from measurements.bundles.unpacking import checksum_of
from measurements.models import Publication, Series


class Unlisted(StrEnum):
    """Why a quiz or study is not listed."""

    WITHDRAWN = "withdrawn"
    BY_EDITOR = "by_editor"
    EXAMPLE = "example"


@dataclass(frozen=True)
class Listing:
    """A public quiz or study."""

    series: Series
    shown: Publication
    # None while it is listed.
    unlisted: Unlisted | None
    # Whether the site's first run of its own will unlist it.
    leaves_with_examples: bool

    def lists(self, publication: Publication) -> bool:
        """The examples that the site's own run has replaced are not part of its quiz's past."""
        return not self.unlisted and (self.shown.example or not publication.example)


def is_example(checksum: str) -> bool:
    """Whether a release shipped this bundle, however it came here."""
    if checksum in EARLIER_EXAMPLES:
        return True
    shipped = (settings.FIXTURES / "runs").glob("*.zip")
    return any(checksum_of(path) == checksum for path in shipped)


def listings_of(in_display_order: Sequence[Publication]) -> dict[Series, Listing]:
    """From every publication of the site."""
    with_own_run = {row.series for row in in_display_order if not row.example}

    found: dict[Series, Listing] = {}
    for row in in_display_order:
        if row.series not in found:
            leaves = not with_own_run and row.series.wanted_listed is None
            found[row.series] = Listing(row.series, row, _why_unlisted(row, with_own_run), leaves)
    return found


def listings() -> dict[Series, Listing]:
    """As the database has them now."""
    return listings_of(list(Publication.objects.in_display_order().select_related("series")))


def has_published_own_run() -> bool:
    return Publication.objects.filter(example=False).exists()


def _why_unlisted(shown: Publication, with_own_run: set[Series]) -> Unlisted | None:
    series = shown.series
    if series.is_quiz and shown.withdrawn_at:
        return Unlisted.WITHDRAWN
    if series.wanted_listed is not None:
        return None if series.wanted_listed else Unlisted.BY_EDITOR
    if with_own_run and series not in with_own_run:
        return Unlisted.EXAMPLE
    return None
