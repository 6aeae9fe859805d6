"""Two models side by side, with the differences of their paired draws."""

from dataclasses import dataclass, replace

from django.utils.html import format_html

from measurements.bundles.formats import Row
from measurements.pages.parts import words
from measurements.pages.parts.figures import Strip, figure
from measurements.pages.parts.switches import Switch
from measurements.pages.parts.tables import Entry, Table
from measurements.pages.survey.page import SurveyPage
from measurements.pages.survey.sections import old_positions as positions
from measurements.pages.survey.sections import signal
from measurements.pages.survey.sections.differences import paired_differences
from measurements.pages.survey.sections.tallies import Tallies
from measurements.stats.bootstrap import Difference


@dataclass(frozen=True)
class Pair:
    """Two positions on one dimension."""

    one: Row
    other: Row
    difference: Difference
    # Whether a difference may be called clear: one ask cannot show how a second would go.
    tested: bool = True

    @property
    def comparable(self) -> bool:
        return self.one["status"] == self.other["status"] == "counts"

    @property
    def drawn(self) -> bool:
        return self.comparable and self.difference.draws > 0

    @property
    def gap(self) -> float:
        return self.one["position"] - self.other["position"]

    @property
    def clear(self) -> bool:
        return (
            self.tested
            and self.drawn
            and (round(self.difference.ci_low, 9) > 0 or round(self.difference.ci_high, 9) < 0)
        )


def show(page: SurveyPage) -> Row:
    if len(page.models) < 2:
        return {"lede": "This run measured one model, so there is nothing to compare it with."}
    pickers = _pickers(page)
    one, other = (picker.chosen.value for picker in pickers)
    asked = [picker.asked for picker in pickers if picker.asked]
    files = (
        ["question_means.csv"] if page.shape.tallied else ["sensitivity.csv", "paired_draws.jsonl"]
    )
    return page.state(*files, pickers=pickers) | {
        "one": one,
        "other": other,
        **signal.notice(page, page.basis, [one["name"], other["name"]]),
        "unknown": [slug for slug in asked if slug not in _slugs(page)],
        "itself": pickers[1].asked == one["slug"],
        **(Tallies(page).of_pair(one, other) if page.shape.tallied else _drawn(page, one, other)),
    }


def _drawn(page: SurveyPage, one: Row, other: Row) -> Row:
    pairs = _pairs(page, one["name"], other["name"])
    firsts, seconds = [pair.one for pair in pairs], [pair.other for pair in pairs]
    return {
        "lede": _lede(page, pairs, one["display_name"], other["display_name"]),
        "figure": figure([_strip(page, pair) for pair in pairs]),
        "legend": positions.legend(firsts + seconds),
        "table": _table(page, pairs, one["display_name"], other["display_name"]),
        "clear": [_difference(page, pair) for pair in _widest_first(pairs)],
        "notes": _notes(page, one, firsts) + _notes(page, other, seconds),
    }


def _slugs(page: SurveyPage) -> list[str]:
    return [model["slug"] for model in page.models.values()]


def _pickers(page: SurveyPage) -> list[Switch]:
    first = replace(page.picker("model", page.model_choices()), title="Compare")
    second = replace(page.picker("against", page.model_choices()), title="With")
    return [
        first,
        replace(
            second, choices=[choice for choice in second.choices if choice.key != first.chosen.key]
        ),
    ]


def _pairs(page: SurveyPage, one: str, other: str) -> list[Pair]:
    differences = paired_differences(page.published, one, other, page.basis, page.second)
    both = zip(page.positions(model=one), page.positions(model=other), strict=True)
    tested = not page.published.protocol.asked_once
    return [Pair(first, second, differences[first["dimension"]], tested) for first, second in both]


def _widest_first(pairs: list[Pair]) -> list[Pair]:
    return sorted((pair for pair in pairs if pair.clear), key=lambda pair: -abs(pair.gap))


def _lede(page: SurveyPage, pairs: list[Pair], one: str, other: str) -> str:
    compared, clear = sum(pair.comparable for pair in pairs), _widest_first(pairs)
    noun = page.shape.noun
    if not compared:
        return format_html(
            "{} and {} have no {} on which both answered enough to be compared.", one, other, noun
        )
    scales = words.count(compared, noun) + (" on which both count" if compared < len(pairs) else "")
    if page.published.protocol.asked_once:
        return _furthest(page, pairs, one, other, scales)
    if not clear:
        return format_html(
            "The answers do not clearly separate {} from {} on any of the {}.", one, other, scales
        )
    topic = words.topic(page.dimensions[clear[0].one["dimension"]])
    return format_html(
        "{} and {} clearly differ on {} of the {}, most of all on {}.",
        one,
        other,
        len(clear),
        scales,
        topic,
    )


def _furthest(page: SurveyPage, pairs: list[Pair], one: str, other: str, scales: str) -> str:
    widest = max((pair for pair in pairs if pair.comparable), key=lambda pair: abs(pair.gap))
    if not round(widest.gap, 9):
        return format_html("{} and {} stand in the same place on the {}.", one, other, scales)
    topic = words.topic(page.dimensions[widest.one["dimension"]])
    return format_html(
        "Of the {}, {} and {} lie furthest apart on {}, by {}.",
        *(scales, one, other, topic, f"{abs(widest.gap):.2f}"),
    )


def _replies(page: SurveyPage, pair: Pair) -> str:
    return page.replies(
        [pair.one["model"], pair.other["model"]], page.basis, dimension=pair.one["dimension"]
    )


def _difference(page: SurveyPage, pair: Pair) -> Row:
    low, high = sorted(abs(end) for end in (pair.difference.ci_low, pair.difference.ci_high))
    pole = page.dimensions[pair.one["dimension"]].ends[pair.gap > 0]
    return {
        "pole": pole,
        "size": abs(pair.gap),
        "low": low,
        "high": high,
        "url": _replies(page, pair),
    }


def _strip(page: SurveyPage, pair: Pair) -> Strip:
    marks = positions.marks(page, pair.one) + positions.marks(page, pair.other, "other", lane=1)
    return positions.strip(page, pair.one["dimension"], marks)


def _notes(page: SurveyPage, model: Row, rows: list[Row]) -> list[tuple[str, str]]:
    notes = positions.notes(
        page, [(words.topic(page.dimensions[row["dimension"]]), row) for row in rows]
    )
    return [(f"{model['display_name']} · {where}", note) for where, note in notes]


def _table(page: SurveyPage, pairs: list[Pair], one: str, other: str) -> Table:
    interval = f"{words.percent(page.published.protocol.interval)} interval"
    head = [page.shape.noun.capitalize(), one, other, "Difference"]
    if any(pair.drawn for pair in pairs):
        head += [interval, "Draws above zero", "Paired draws"]
    return Table(f"{one} minus {other}", head, [_row(page, pair)[: len(head)] for pair in pairs])


def _row(page: SurveyPage, pair: Pair) -> list[Entry]:
    row = [positions.dimension_entry(page, pair.one["dimension"])]
    row += [positions.entry(page, pair.one), positions.entry(page, pair.other)]
    if not pair.comparable:
        return [
            *row,
            Entry(words.MISSING, note="needs two positions that count"),
            *[Entry(words.MISSING)] * 3,
        ]
    found = pair.difference
    verdict = ("clear" if pair.clear else "unresolved") if pair.tested and pair.drawn else ""
    gap = Entry(words.signed(pair.gap), _replies(page, pair), verdict)
    if not pair.drawn:
        return [*row, gap, *[Entry(words.MISSING)] * 3]
    rest = [
        words.span(found.ci_low, found.ci_high),
        words.percent(found.share_above),
        f"{found.draws:,}",
    ]
    return [*row, gap, *map(Entry, rest)]
