"""Human reference data: what groups of people answered, as aggregates.

Start at `People`. `respondents`, `counts` and `opinionqa` each make one from a kind of table.
"""

from collection.people.aggregates import (
    EVERYONE,
    Distribution,
    Group,
    Option,
    People,
    Question,
    Shift,
    Stratum,
    Withheld,
    group_id,
)

__all__ = [
    "EVERYONE",
    "Distribution",
    "Group",
    "Option",
    "People",
    "Question",
    "Shift",
    "Stratum",
    "Withheld",
    "group_id",
]
