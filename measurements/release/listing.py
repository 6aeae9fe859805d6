"""An editor's wish to have a quiz or study listed, or not."""

from collection.errors import Problem
from measurements.models import Series
from measurements.published import runs
from measurements.published.listing import Unlisted, listings


def set_listed(series: Series, listed: bool) -> None:
    """Safe to repeat."""
    if listed and listings()[series].unlisted == Unlisted.WITHDRAWN:
        raise Problem(
            f"The quiz '{series.slug}' shows a withdrawn run, so it cannot be listed. "
            "Publish another run in it."
        )
    Series.objects.filter(pk=series.pk).update(wanted_listed=listed)
    runs.changed()


def keep_listed(slug: str) -> None:
    """A quiz that an editor has retitled or moved stays listed when the other examples go."""
    for series, listing in listings().items():
        if series.slug == slug and not listing.unlisted:
            Series.objects.filter(pk=series.pk).update(wanted_listed=True)
