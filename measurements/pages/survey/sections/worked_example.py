"""One question, followed from its prompt to a position, for the method page."""

from dataclasses import dataclass

from measurements.analysis.survey.rows import QuestionMeanRow
from measurements.pages.survey.page import Link, SurveyPage
from measurements.pages.survey.sections import answers, grids, positions, signal


@dataclass(frozen=True)
class Exchange:
    prompt: str
    reply: str
    letter: str
    option: str
    value: float


@dataclass(frozen=True)
class QuestionMean:
    question: Link
    row: QuestionMeanRow
    answers_url: str
    weight: float


@dataclass(frozen=True)
class Example:
    exchange: Exchange
    # What -1 and +1 stand for on the question.
    ends: tuple[str, str]
    grid: grids.Grid
    mean: QuestionMean
    # Of all the scale's questions.
    means: list[QuestionMean]
    position: positions.Position
    faults: list[signal.Fault]


def variants(page: SurveyPage) -> list[str]:
    """The models that were asked in a way of their own."""
    found = []
    for name, model in page.models.items():
        if model.variant is not None:
            found.append(name)
    return found


def example(page: SurveyPage) -> Example | None:
    row = _first_answered(page)
    if row is None:
        return None

    means = _means(page, row.model, row.dimension)
    basis = page.shape.main_basis
    (position,) = positions.find(page, model=row.model, dimension=row.dimension, basis=basis)
    return Example(
        exchange=_first_exchange(page, row),
        ends=answers.ends(page, row.question),
        grid=grids.grids(page, [row])[0],
        mean=means[row.question],
        means=list(means.values()),
        position=position,
        faults=signal.faults(page, basis, [row.model]),
    )


def _first_answered(page: SurveyPage) -> QuestionMeanRow | None:
    """The first model and question with an answer, and a ten-stop question if there is one."""
    # A variant may have been sent more than the prompt.
    left_out = variants(page)
    means = grids.question_means(page)
    answered = [row for row in means if row.answers and row.model not in left_out]
    on_ten_stops = [row for row in answered if row.format == "scale"]
    return next(iter(on_ten_stops or answered), None)


def _means(page: SurveyPage, model: str, dimension: str) -> dict[str, QuestionMean]:
    found = {}
    for row in grids.question_means(page):
        weights = page.questions[row.question].weights
        if row.model == model and dimension in weights:
            link = page.question_link(row.question)
            url = page.answers(row.question, model)
            found[row.question] = QuestionMean(link, row, url, weights[dimension])
    return found


def _first_exchange(page: SurveyPage, row: QuestionMeanRow) -> Exchange:
    wanted = (row.model, row.question, "answered")
    # Read from the bundle, so that this page never waits for the database.
    asks = page.published.bundle.records("asks.jsonl")
    ask = next(ask for ask in asks if (ask["model"], ask["question"], ask["outcome"]) == wanted)

    texts = {option["letter"]: option["text"] for option in ask["options"]}
    return Exchange(ask["prompt"], ask["reply"], ask["letter"], texts[ask["letter"]], ask["value"])
