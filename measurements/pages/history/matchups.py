"""A comparison of published runs: its addresses, and its results, worked out once."""

import logging
from dataclasses import dataclass
from functools import lru_cache

from django.conf import settings
from django.core.cache.backends.filebased import FileBasedCache
from django.urls import reverse

from collection.inputs.documents import content_hash
from measurements.analysis.changes import tables
from measurements.analysis.changes.comparison import VERSION, Comparison, compare
from measurements.analysis.changes.pairing import Names, usual_pairs
from measurements.analysis.changes.sides import Side
from measurements.pages.history.summary import Summary, summarise
from measurements.published import contents
from measurements.published.runs import Published

SUMMARIES_KEPT = 5000

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Matchup:
    """Two runs with their usual pairs of models, or one `pair` by itself."""

    before: Published
    after: Published
    pair: Names | None = None

    @property
    def pairs(self) -> list[Names]:
        return [self.pair] if self.pair else usual_pairs(self.before.manifest, self.after.manifest)

    @property
    def url(self) -> str:
        return reverse("changes-pair" if self.pair else "changes", args=self._args)

    def url_of(self, model: str) -> str:
        """The page of the pair that has this model second, judged with all the other pairs."""
        if self.pair:
            return self.url
        return reverse("changes-model", args=[*self._args, slug_in(self.after, model)])

    @property
    def files(self) -> list[tuple[str, str]]:
        return [(name, f"{self.url}{name}") for name in tables.FILES]

    @property
    def addresses(self) -> list[str]:
        pages = [self.url, *(self.url_of(new) for _, new in self.pairs)]
        return [*dict.fromkeys(pages), *(url for _, url in self.files)]

    @property
    def comparison(self) -> Comparison:
        return _comparison(self.before.checksum, self.after.checksum, self.pair)

    @property
    def summary(self) -> Summary:
        """Kept on disk too: the history and its feed need one for every run there has been."""
        key = content_hash([VERSION, self.before.checksum, self.after.checksum, self.pair])
        try:
            options = {"TIMEOUT": None, "OPTIONS": {"MAX_ENTRIES": SUMMARIES_KEPT}}
            kept = FileBasedCache(str(settings.DATA / "comparisons"), options)
            found = kept.get(key)
        except Exception as error:  # a full disk or a damaged file costs time, and no page
            log.warning("The kept comparisons cannot be read: %s", error)
            return summarise(self.comparison)
        if found is None:
            found = summarise(self.comparison)
            try:
                kept.set(key, found)
            except OSError as error:
                log.warning("A comparison cannot be kept: %s", error)
        return found

    @property
    def _args(self) -> list[str]:
        runs = self.before, self.after
        return [run.name for run in runs] + list(map(slug_in, runs, self.pair or ()))


def slug_in(run: Published, model: str) -> str:
    return str(next(one["slug"] for one in run.manifest["models"] if one["name"] == model))


@lru_cache(8)
def _comparison(before: str, after: str, pair: Names | None) -> Comparison:
    return compare(_side(before), _side(after), [pair] if pair else [])


@lru_cache(4)
def _side(checksum: str) -> Side:
    return Side(contents.load(checksum).bundle)
