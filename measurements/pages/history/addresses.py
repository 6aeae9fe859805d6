"""Every address of the history and of the comparisons that its pages link to."""

from django.urls import reverse

from measurements.analysis.changes import tables
from measurements.published.history.timelines import timelines


def comparison_addresses() -> list[str]:
    """Successive runs, variants and a family's versions: their pages and their CSV files."""
    found = []
    for timeline in timelines():
        ends = [trend.first_to_last for trend in timeline.models + timeline.families]
        for run_pair in timeline.run_pairs + ends:
            found.append(run_pair.url)
            found += [run_pair.url_of(new) for _, new in run_pair.model_pairs]
            found += [run_pair.url + name for name in tables.FILES]
    return list(dict.fromkeys(found))


def history_addresses() -> list[str]:
    found = [reverse("history"), reverse("history-feed"), reverse("changes-picker")]
    for timeline in timelines():
        found += [trend.url for trend in timeline.models + timeline.families]
    return found
