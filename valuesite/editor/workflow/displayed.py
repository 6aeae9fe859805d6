from collection.designs.dispatch import SURVEY
from collection.models import Run
from measurements.models import VALUES
from measurements.release.publishing import on_display


def run_on_display(design: str = SURVEY, quiz: str | None = VALUES) -> Run | None:
    publication = on_display(design, quiz)
    return Run.objects.get(name=publication.name) if publication else None
