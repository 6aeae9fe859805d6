"""Where the replies behind one of the opinions study's figures are."""

from collection.designs.opinions import PLAIN
from measurements.pages.studies.page import StudyPage


def replies_url(
    page: StudyPage, model: str, condition: str | list[str] = PLAIN, **filters: str
) -> str:
    slug = page.models[model].slug
    return page.url("study-replies", model=slug, condition=condition, **filters)
