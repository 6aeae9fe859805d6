"""A comparison of two published runs: its addresses, and its results, worked out once."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

from django.urls import reverse

from collection.inputs.documents import content_hash
from measurements.analysis.changes.comparison import compare
from measurements.analysis.changes.pairing import Names, usual_pairs
from measurements.analysis.changes.results import Comparison
from measurements.analysis.changes.summary import Summary, summarise
from measurements.published.history import store
from measurements.published.history.extracts import ExtractedRun
from measurements.published.history.store import Stored
from measurements.published.runs import Published

# Readers can ask for any number of comparisons. The history's summaries are all kept.
COMPARISONS_KEPT = 500


@dataclass(frozen=True)
class RunPair:
    """Two runs with their usual pairs of models, or with `only` one pair."""

    before: ExtractedRun
    after: ExtractedRun
    only: Names | None = None

    @classmethod
    def of(cls, before: Published, after: Published) -> Self:
        return cls(ExtractedRun.of(before), ExtractedRun.of(after))

    @property
    def runs(self) -> list[ExtractedRun]:
        return list(dict.fromkeys([self.before, self.after]))

    @property
    def model_pairs(self) -> list[Names]:
        if self.only:
            return [self.only]
        return usual_pairs(self.before.outline.manifest, self.after.outline.manifest)

    @property
    def only_before(self) -> list[str]:
        """The display names of the models that the later run lacks."""
        return _lacking(self.before, self.after)

    @property
    def only_after(self) -> list[str]:
        return _lacking(self.after, self.before)

    @property
    def goes_back_in_time(self) -> bool:
        """As when a run is imported and published after a more recent one."""
        started = self.before.manifest.collected.first_at
        ended = self.after.manifest.collected.last_at
        return bool(started and ended and ended < started)

    @cached_property
    def url(self) -> str:
        runs = [self.before.name, self.after.name]
        if self.only is None:
            return reverse("changes", args=runs)
        old, new = self.only
        slugs = [self.before.models[old].slug, self.after.models[new].slug]
        return reverse("changes-pair", args=runs + slugs)

    def url_of(self, second_model: str) -> str:
        """The page of one pair, which is judged together with all the other pairs."""
        if self.only:
            return self.url
        slug = self.after.models[second_model].slug
        return reverse("changes-model", args=[self.before.name, self.after.name, slug])

    def comparison(self, wait_seconds: float | None = None) -> Comparison:
        """Raises `store.Busy` if its turn has not come in that time."""
        file = Stored(store.folder() / "comparisons" / self._key, Comparison)
        if found := file.read():
            return found

        with store.one_at_a_time("comparing", wait_seconds):
            if found := file.read():  # another asked for it first
                return found
            found = compare(self.before.side(), self.after.side(), [self.only] if self.only else [])
            file.write(found)
            store.keep_newest(file.path.parent, COMPARISONS_KEPT)
        return found

    @cached_property
    def summary(self) -> Summary:
        file = Stored(store.folder() / "summaries" / self._key, Summary)
        found = file.read()
        if found is None:
            found = summarise(self.comparison())
            file.write(found)
        return found

    @property
    def _key(self) -> str:
        return content_hash([self.before.checksum, self.after.checksum, self.only])


def _lacking(run: ExtractedRun, other: ExtractedRun) -> list[str]:
    return [model.display_name for name, model in run.models.items() if name not in other.models]
