"""One model's answers to one question, by phrasing, order and repeat."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from measurements.analysis.survey.leanings import Lean, lean_of
from measurements.analysis.survey.rows import AuditRow, OrderCheckRow, QuestionMeanRow
from measurements.bundles.manifest import ListedModel
from measurements.pages.survey.page import Link, SurveyPage
from measurements.pages.survey.sections import answers
from measurements.pages.survey.sections.answers import Chip
from measurements.pages.survey.sections.positions import Caveat, answer_caveats


@dataclass(frozen=True)
class Cell:
    """The asks of one exact prompt."""

    chips: list[Chip]
    # Empty where the run has no raw replies, or the prompt was never sent.
    url: str


@dataclass(frozen=True)
class Grid:
    page: SurveyPage
    row: QuestionMeanRow
    # By phrasing, then order.
    cells: list[list[Cell]]
    # Only where there were second asks.
    order_check: OrderCheckRow | None

    @property
    def model(self) -> ListedModel:
        """The manifest's entry."""
        return self.page.models[self.row.model]

    @property
    def question(self) -> Link:
        return self.page.question_link(self.row.question)

    @property
    def counts(self) -> bool:
        return self.row.has_coverage(self.page.published.protocol.coverage)

    @property
    def lean(self) -> Lean | None:
        return None if self.row.mean is None else lean_of(self.row.mean)

    @property
    def end(self) -> str:
        """The one that the mean is nearer to."""
        return answers.ends(self.page, self.row.question)[self.lean == "high"]

    @property
    def caveats(self) -> list[Caveat]:
        return answer_caveats(self.row)

    @property
    def first_cell(self) -> Cell:
        return next(cell for cell in self.cells[0] if cell.chips)

    @property
    def first_chip(self) -> Chip:
        """All there is of a question that was asked once."""
        return self.first_cell.chips[0]

    @property
    def first_option(self) -> str:
        return answers.option_text(self.page, self.row.question, self.first_chip.value)


def question_means(page: SurveyPage) -> list[QuestionMeanRow]:
    """With or without second answers, as the reader has chosen."""
    second = page.second
    return [row for row in page.published.rows(QuestionMeanRow) if row.second_answers == second]


def grids(page: SurveyPage, means: Sequence[QuestionMeanRow]) -> list[Grid]:
    wanted = {(row.model, row.question) for row in means}
    audited = defaultdict[tuple[str, str], list[AuditRow]](list)
    for cell in page.published.rows(AuditRow):
        if (cell.model, cell.question) in wanted:
            audited[cell.model, cell.question].append(cell)
    checks = {(row.model, row.question): row for row in page.published.rows(OrderCheckRow)}

    found = []
    for row in means:
        check = checks.get((row.model, row.question))
        by_phrasing = defaultdict[int, list[Cell]](list)
        for cell in audited[row.model, row.question]:
            chips = _chips(page, cell, check)
            by_phrasing[cell.phrasing].append(Cell(chips, _url(page, cell) if chips else ""))
        found.append(Grid(page, row, list(by_phrasing.values()), check))
    return found


def outcomes_in(shown: Sequence[Grid]) -> set[str]:
    """For the key, which explains only the squares that are on the page."""
    found = set()
    for grid in shown:
        for cells in grid.cells:
            for cell in cells:
                found.update(_key_entries(cell.chips))
    return found


def _key_entries(chips: list[Chip]) -> set[str]:
    entries = {chip.outcome for chip in chips}
    for chip in chips:
        if chip.is_second:
            entries.add("void" if chip.is_void else "second")
    return entries


def _url(page: SurveyPage, cell: AuditRow) -> str:
    if not answers.ask_details(page.published).has_text:
        return ""
    slug = page.models[cell.model].slug
    return page.url("cell", cell.question, slug, cell.phrasing, cell.order)


def _chips(page: SurveyPage, cell: AuditRow, check: OrderCheckRow | None) -> list[Chip]:
    """A second ask stands in the place of the decline that led to it."""
    chips = answers.first_chips(page.published, cell)
    if check is None or not page.second:
        return list(chips.values())

    second_asks = answers.ask_details(page.published).second_asks
    for repeat, first in chips.items():
        second = second_asks.get(answers.slot_of(cell, repeat))
        if first.outcome == "declined" and second:
            is_void = second.value is not None and check.verdict != "admitted"
            chips[repeat] = replace(second, is_second=True, is_void=is_void)
    return list(chips.values())
