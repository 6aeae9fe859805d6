"""The rows that compare the models of a group: variance components, and consistency."""

from dataclasses import dataclass

from collection.designs.framing import Statement
from measurements.analysis.charts import Axis, Mark, Strip, StripChart
from measurements.analysis.framing.rows import (
    ConsistencyCorrelationRow,
    StatementConsistencyRow,
    VarianceRow,
)
from measurements.pages.framing.view import View, group_views
from measurements.pages.framing.wording import worded

PARTS = ("belief", "framing", "noise")


@dataclass(frozen=True)
class Variance:
    group: View
    # By component.
    rows: dict[str, VarianceRow]

    @property
    def chart(self) -> StripChart:
        strips = []
        for part in PARTS:
            row = self.rows[part]
            mark = Mark(
                row.share,
                series=part,
                ci_low=row.share_low,
                ci_high=row.share_high,
                caveat=self.group.caveat,
                url=self.group.replies_url(),
            )
            strips.append(Strip(worded("variance_line", row=row), [mark]))
        return StripChart(strips, [self.group.page.published.name], Axis(0, 1, "percent"))


@dataclass(frozen=True)
class StatementConsistency:
    statement: Statement
    row: StatementConsistencyRow
    url: str


@dataclass(frozen=True)
class Consistency:
    correlation: ConsistencyCorrelationRow
    statements: list[StatementConsistency]


def whole_group(view: View) -> View | None:
    """A model that is set apart is compared with no other."""
    return next((group for group in group_views(view.page) if group.group == view.group), None)


def variance(group: View) -> Variance:
    rows = group.page.published.rows(VarianceRow)
    return Variance(group, {row.component: row for row in rows if row.group == group.group})


def consistency(group: View) -> Consistency:
    published = group.page.published
    correlations = {row.group: row for row in published.rows(ConsistencyCorrelationRow)}
    rows = [row for row in published.rows(StatementConsistencyRow) if row.group == group.group]

    statements = []
    for statement, row in zip(group.design.statements, rows, strict=True):
        url = group.replies_url(question=statement.id)
        statements.append(StatementConsistency(statement, row, url))
    return Consistency(correlations[group.group], statements)
