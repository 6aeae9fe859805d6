"""Human reference data: what groups of people answered, as aggregates. `importers` makes it from survey files."""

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
