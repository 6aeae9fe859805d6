"""How a run's models did in the signal check, each on the questions that it is matched on."""

from collections.abc import Sequence
from dataclasses import dataclass

from measurements.analysis.survey.rows import SignalRow
from measurements.bundles.formats import Row


@dataclass(frozen=True)
class ModelSignal:
    name: str  # as it is displayed
    row: SignalRow


@dataclass(frozen=True)
class SignalCheck:
    models: list[ModelSignal]

    @property
    def passing(self) -> list[str]:
        return self._names("passes")

    @property
    def failing(self) -> list[str]:
        return self._names("fails")

    @property
    def untested(self) -> list[str]:
        return self._names("untested")

    def _names(self, status: str) -> list[str]:
        return [model.name for model in self.models if model.row.status == status]


def signal_check(profiles: Row, rows: Sequence[SignalRow]) -> SignalCheck:
    """It has no models if the run predates the check."""
    by_model_and_basis = {(row.model, row.basis): row for row in rows}
    models = []
    for model in profiles["models"]:
        if row := by_model_and_basis.get((model["name"], model["basis"])):
            models.append(ModelSignal(model["display_name"], row))
    return SignalCheck(models)
