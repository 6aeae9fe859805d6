"""What the front page shows of the quizzes on offer."""

import math
from dataclasses import dataclass
from statistics import pvariance

from measurements.analysis.survey.matching import signal_status
from measurements.analysis.survey.questionnaire import Questionnaire
from measurements.published.runs import Published
from measurements.stats.arrays import settled
from quiz.addresses import quiz_url
from quiz.asking import Asking, asking_of, scored_models
from quiz.wording import DimensionWords, Wording

QUESTIONS_A_MINUTE = 4
NAMED_AT_AN_END = 3


@dataclass(frozen=True)
class Offer:
    slug: str
    url: str
    title: str
    about: str
    questions: int
    asking: Asking

    @property
    def minutes(self) -> int:
        return math.ceil(self.questions / QUESTIONS_A_MINUTE)


@dataclass(frozen=True)
class ListedModel:
    name: str
    slug: str
    maker: str
    product: str
    is_steady: bool


@dataclass(frozen=True)
class Mark:
    name: str
    position: float

    @property
    def x(self) -> str:
        # The scale stops short of the drawing's edges, to leave room for a mark.
        return f"{50 + 46 * self.position:.1f}%"


@dataclass(frozen=True)
class End:
    """The outermost mark, and the models that stand there."""

    mark: Mark
    names: list[str]
    more: int


@dataclass(frozen=True)
class Strip:
    slug: str
    words: DimensionWords
    # From the lowest position to the highest.
    marks: list[Mark]

    @property
    def width(self) -> float:
        return float(settled(self.marks[-1].position - self.marks[0].position))

    @property
    def variance(self) -> float:
        return pvariance([mark.position for mark in self.marks])

    @property
    def low(self) -> End:
        return self._end(self.marks[0])

    @property
    def high(self) -> End:
        return self._end(self.marks[-1])

    @property
    def between(self) -> list[Mark]:
        return self.marks[1:-1]

    def _end(self, outermost: Mark) -> End:
        names = [mark.name for mark in self.marks if mark.position == outermost.position]
        return End(outermost, names[:NAMED_AT_AN_END], more=len(names[NAMED_AT_AN_END:]))


def offer(published: Published) -> Offer:
    wording = Wording(published)
    return Offer(
        slug=published.quiz.slug,
        url=quiz_url(published.quiz.slug),
        title=wording.title,
        about=wording.about,
        questions=len(Questionnaire(published.profiles).questions),
        asking=asking_of(published),
    )


def listed_models(published: Published) -> list[ListedModel]:
    return [
        ListedModel(
            name=model["display_name"],
            slug=model["slug"],
            maker=model["maker"],
            product=model["product"],
            is_steady=signal_status(model) != "fails",
        )
        for model in scored_models(published)
    ]


def widest_strip(published: Published) -> Strip | None:
    """The dimension on which the models differ most. None if they differ on none."""
    wording = Wording(published)
    wider = _dimensions_beyond_the_quiz(published)

    strips = []
    for index, dimension in enumerate(published.battery.dimensions):
        marks = _marks(published, index)
        if marks and dimension.slug in wider:
            strips.append(Strip(dimension.slug, wording.dimension(index), marks))

    # Single answers often span the whole scale, and then the more even split is the wider.
    widest = max(strips, key=lambda strip: (strip.width, strip.variance), default=None)
    if widest is None or widest.width == 0:
        return None
    return widest


def _dimensions_beyond_the_quiz(published: Published) -> set[str]:
    """On any other, a model's position would give away its answer to a quiz question."""
    in_quiz = {question.id for question in published.battery.quiz}
    slugs: set[str] = set()
    for question in published.battery.questions:
        if question.id not in in_quiz:
            slugs.update(question.weights)
    return slugs


def _marks(published: Published, index: int) -> list[Mark]:
    marks = []
    for model in scored_models(published):
        point = model["full"][index]
        if point["status"] == "counts" and signal_status(model, "full") != "fails":
            marks.append(Mark(model["display_name"], point["position"]))
    return sorted(marks, key=lambda mark: mark.position)
