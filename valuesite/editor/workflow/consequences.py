"""What an editor must know after a change to the display, in the admin or at a terminal."""

from measurements.models import Publication, Series
from measurements.published.listing import Unlisted, listings
from valuesite.export.staleness import stale_exports
from valuesite.export.zipping import zip_path


def of_publishing(publication: Publication) -> list[str]:
    return _examples_unlisted_by(publication) + of_change_to(publication.series)


def of_change_to(series: Series) -> list[str]:
    return _why_unlisted(series) + of_exports()


def of_exports() -> list[str]:
    sentences = []
    for export in stale_exports():
        made = f"{export.made_at.day} {export.made_at:%B %Y}"
        if export.path == str(zip_path()):
            which = f"The zip of the static site, exported on {made},"
        else:
            which = f"The export of {made} in {export.path}"
        sentences.append(
            f"{which} is now stale. Its host shows the old pages until you export again "
            "and upload that."
        )
    return sentences


def _examples_unlisted_by(publication: Publication) -> list[str]:
    if list(Publication.objects.filter(example=False)[:2]) != [publication]:
        return []

    names = [one.series.name for one in listings().values() if one.unlisted == Unlisted.EXAMPLE]
    if not names:
        return []
    return [
        f"As this is the site's first run of its own, these examples are now unlisted: "
        f"{', '.join(sorted(names))}. Links to them keep working."
    ]


def _why_unlisted(series: Series) -> list[str]:
    reason = listings()[series].unlisted
    if reason is None:
        return []
    if reason == Unlisted.WITHDRAWN:
        return [f"The quiz '{series.name}' is unlisted until you publish another run in it."]
    return [
        f"'{series.name}' is unlisted, so only those who have its address will find it. List it "
        f"in the admin, or with: valuesite listing --list {series.name}"
    ]
