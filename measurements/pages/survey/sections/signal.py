"""The signal check: which models give the same answers when the options are reversed."""

from collections.abc import Collection
from dataclasses import dataclass

from measurements.analysis.survey.matching import followed_the_order
from measurements.analysis.survey.rows import PositionRow, SignalRow
from measurements.pages.survey.page import Link, SurveyPage


@dataclass(frozen=True)
class Fault:
    """A model that fails the check."""

    model: str
    name: str
    # Otherwise its answers may just as well have been erratic.
    followed_order: bool


def faults(page: SurveyPage, basis: str, models: Collection[str] | None = None) -> list[Fault]:
    """For those of the models that fail on the basis that is drawn."""
    found = []
    for row in page.published.rows(SignalRow):
        is_drawn = row.basis == basis and (models is None or row.model in models)
        if is_drawn and row.status == "fails":
            name = page.display_name(row.model)
            found.append(Fault(row.model, name, followed_the_order(row.agreement)))
    return found


@dataclass(frozen=True)
class Check:
    model: Link
    row: SignalRow
    # Whether it is on the basis that the model would be matched on, and whether the model is.
    on_own_basis: bool
    used_for_match: bool


@dataclass(frozen=True)
class RunCheck:
    checks: list[Check]

    @property
    def passing(self) -> list[str]:
        return self._names_with("passes")

    @property
    def failing(self) -> list[str]:
        return self._names_with("fails")

    @property
    def untested(self) -> list[str]:
        return self._names_with("untested")

    @property
    def failing_on_quiz_only(self) -> list[str]:
        own_basis_fails = {
            check.row.model
            for check in self.checks
            if check.on_own_basis and check.row.status == "fails"
        }
        names = []
        for check in self.checks:
            fails_on_quiz = check.row.basis == "quiz" and check.row.status == "fails"
            if fails_on_quiz and check.row.model not in own_basis_fails:
                names.append(check.model.text)
        return names

    def _names_with(self, status: str) -> list[str]:
        own = [check for check in self.checks if check.on_own_basis]
        return [check.model.text for check in own if check.row.status == status]


def check_of_run(page: SurveyPage) -> RunCheck | None:
    """None where the run predates the check, or never reversed the options."""
    rules = page.published.protocol
    if not rules.signal or rules.orders == 1:
        return None

    own_basis = {row.model: row.basis for row in page.published.rows(PositionRow) if row.matched}
    checks = []
    for row in page.published.rows(SignalRow):
        on_own_basis = row.basis == own_basis[row.model]
        if on_own_basis or page.shape.two_bases:
            used = on_own_basis and page.models[row.model].scored and row.status != "fails"
            checks.append(Check(page.model_link(row.model), row, on_own_basis, used))
    return RunCheck(checks)
