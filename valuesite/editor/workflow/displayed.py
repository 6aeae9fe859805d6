from collection.models import Run
from measurements.release.publishing import on_display


def run_on_display(design: str = "survey") -> Run | None:
    publication = on_display(design)
    return Run.objects.get(name=publication.name) if publication else None
