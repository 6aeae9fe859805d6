"""Questions that were asked once and stand alone: who said what, in the options' own words."""

import json
from collections import Counter
from collections.abc import Iterable

from django.utils.html import format_html

from collection.designs.survey import choices
from measurements.bundles.formats import Row
from measurements.pages.parts import words
from measurements.pages.parts.tables import Entry, Table
from measurements.pages.survey.page import SurveyPage
from measurements.pages.survey.sections import grids

SHADES = 3
MOST_NAMED = 5
SIDES = {-1: "Low side", 0: "Middle", 1: "High side"}

# An answer's value, or else its outcome.
Reply = float | str


class Tallies:
    """Of the questions on the page's basis."""

    def __init__(self, page: SurveyPage) -> None:
        self.page = page
        self.ids = [id for id in page.questions if page.basis == "full" or id in page.shape.quiz]
        self.replies: dict[str, dict[str, Reply]] = {name: {} for name in page.models}
        cells = page.published.table("audit.csv")[["model", "question", "outcomes"]]
        for model, id, outcomes in cells.itertuples(index=False):
            (reply,) = json.loads(outcomes)
            self.replies[model][id] = words.outcome(None) if reply is None else reply
        offered = [sorted(self._options(id)) for id in self.ids]
        shared = all(one == offered[0] for one in offered) and len(offered[0]) <= MOST_NAMED
        # By value, where every question offers the same few.
        self.options = dict(offered[0]) if shared else None

    def of_field(self, picked: Row | None) -> Table:
        columns = self.options or SIDES
        head = ["Question", *columns.values(), "No answer"]
        rows = []
        for id in self.ids:
            given = self._given(id)
            counts = Counter(map(self._column, given))
            numbers = [counts[value] for value in columns] + [len(self.replies) - len(given)]
            said = picked and f"{picked['display_name']}: {self.said(picked['name'], id).text}"
            rows.append([self.title(id, said or ""), *map(self._shaded, numbers)])
        return Table("How many models gave each answer", head, rows)

    def field_sentence(self) -> str:
        def minority(id: str) -> int:
            sides = Counter(map(side, self._given(id)))
            return min(sides[-1], sides[1])

        id = max(self.ids, key=minority)
        if not minority(id):
            return "On no question did the models take opposite sides."
        sides, ends = Counter(map(side, self._given(id))), grids.ends(self.page, id)
        return format_html(
            "The models split most evenly on “{}”: {} on the side of {}, and {} on that of {}.",
            words.link(words.title(self.page.questions[id]), self.page.url("question", id)),
            *(sides[1], ends[1], sides[-1], ends[0]),
        )

    def of_model(self, name: str) -> Table:
        rows = []
        for id in self.ids:
            own = side(self.replies[name][id])
            others = [side(value) for value in self._given(id, without=name)]
            company = words.MISSING if own is None else f"{others.count(own)} of {len(others)}"
            rows.append([self.title(id), self.said(name, id), Entry(company)])
        head = ["Question", "Answer", "Others on its side"]
        return Table("Its answer to each question", head, rows, worded=True)

    def model_sentence(self, name: str, subject: str) -> str:
        replies = (self.replies[name][id] for id in self.ids)
        given = Counter(round(reply, 9) for reply in replies if not isinstance(reply, str))
        asked = words.count(len(self.ids), "question")
        opening = f"answered {given.total() or 'none'} of the {asked}"
        parts = [
            f"“{text}” on {given[value]}"
            for value, text in reversed((self.options or {}).items())
            if given[value]
        ]
        return format_html("{} {}{}{}.", subject, opening, ": " * bool(parts), words.listed(parts))

    def of_pair(self, one: Row, other: Row) -> Row:
        names, shown = ([model[key] for model in (one, other)] for key in ("name", "display_name"))
        sides = {id: [side(self.replies[name][id]) for name in names] for id in self.ids}
        both = [id for id in self.ids if None not in sides[id]]
        apart = [id for id in both if len(set(sides[id])) > 1]

        def table(caption: str, ids: Iterable[str]) -> Table:
            rows = [[self.title(id), *(self.said(name, id) for name in names)] for id in ids]
            return Table(caption, ["Question", *shown], rows, worded=True)

        common = words.count(len(both), "question")
        return {
            "lede": format_html(
                "{} and {} took the same side on {} of the {} that both answered.",
                *(*shown, len(both) - len(apart), common),
            )
            if both
            else format_html("{} and {} have no question that both answered.", *shown),
            "apart": table("Where they took different sides", apart),
            "table": table("Every question", self.ids),
        }

    def title(self, id: str, note: str = "") -> Entry:
        return Entry(words.title(self.page.questions[id]), self.page.url("question", id), note)

    def said(self, name: str, id: str) -> Entry:
        return Entry(grids.said(self.page, id, self.replies[name][id]), self.page.answers(id, name))

    def _options(self, id: str) -> list[tuple[float, str]]:
        options = choices(self.page.questions[id], self.page.published.protocol)
        return [(round(option.value, 9), option.text) for option in options]

    def _given(self, id: str, without: str = "") -> list[float]:
        replies = (own[id] for name, own in self.replies.items() if name != without)
        return [reply for reply in replies if not isinstance(reply, str)]

    def _column(self, value: float) -> float | None:
        return round(value, 9) if self.options else side(value)

    def _shaded(self, models: int) -> Entry:
        return Entry(models, shade=1 + round(SHADES * models / len(self.replies)))


def side(reply: Reply) -> int | None:
    return None if isinstance(reply, str) else (reply > 0) - (reply < 0)
