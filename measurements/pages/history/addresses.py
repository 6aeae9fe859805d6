"""Every address of the history and of the comparisons that its pages link to."""

from django.urls import reverse

from measurements.pages.history.lines import timelines


def comparison_addresses() -> list[str]:
    """Successive runs, variants and a family's versions: their pages and their CSV files."""
    matchups = dict.fromkeys(one for timeline in timelines() for one in timeline.matchups)
    return [address for matchup in matchups for address in matchup.addresses]


def history_addresses() -> list[str]:
    lines = [line for one in timelines() for line in (*one.models, *one.families)]
    fixed = [reverse(name) for name in ("history", "history-feed", "changes-picker")]
    return fixed + [line.url for line in lines]
