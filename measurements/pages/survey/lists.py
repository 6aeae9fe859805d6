"""Every dimension of a run, and every question."""

from dataclasses import dataclass

from collection.inputs.battery import Dimension, Question
from measurements.bundles.formats import Row
from measurements.pages.parts import words
from measurements.pages.survey.page import Link, SurveyPage


@dataclass(frozen=True)
class Weight:
    """How a question counts towards a dimension."""

    dimension: Dimension
    value: float

    @property
    def is_reversed(self) -> bool:
        return self.value < 0

    @property
    def size(self) -> float:
        return abs(self.value)

    @property
    def poles(self) -> tuple[str, str]:
        """Those that the question's own -1 and +1 count towards."""
        low, high = self.dimension.poles
        return (high, low) if self.is_reversed else (low, high)


@dataclass(frozen=True)
class QuestionCard:
    question: Question
    link: Link
    # Empty where the link has the whole of it.
    text: str
    # These two are given only under a dimension's heading.
    weight: Weight | None
    marked_as_quiz: bool


@dataclass(frozen=True)
class Scale:
    dimension: Dimension
    cards: list[QuestionCard]


def show_dimensions(page: SurveyPage) -> Row:
    if page.shape.single:
        return show_questions(page) | {"template": "measurements/questions.html"}

    scales = [Scale(one, cards_on(page, slug)) for slug, one in page.dimensions.items()]
    return page.state("battery.json") | {"scales": scales}


def show_questions(page: SurveyPage) -> Row:
    scales = []
    for slug, dimension in page.dimensions.items():
        if slug not in page.shape.alone:
            scales.append(Scale(dimension, cards_on(page, slug)))

    alone = [_card(page, one) for id, one in page.questions.items() if id in page.shape.alone]
    return page.state("battery.json") | {
        "scales": scales,
        "alone_in_quiz": [card for card in alone if card.question.id in page.shape.quiz],
        "alone_elsewhere": [card for card in alone if card.question.id not in page.shape.quiz],
    }


def cards_on(page: SurveyPage, slug: str) -> list[QuestionCard]:
    cards = []
    for question in page.shape.members[slug]:
        cards.append(_card(page, question, Weight(page.dimensions[slug], question.weights[slug])))
    return cards


def _card(page: SurveyPage, question: Question, weight: Weight | None = None) -> QuestionCard:
    shape = page.shape
    # With ten stops, a question's format already says that it is in the quiz.
    quiz_needs_marking = weight is not None and shape.two_bases and not shape.ten_stops

    link = page.question_link(question.id)
    text = words.gist(question)
    return QuestionCard(
        question=question,
        link=link,
        text="" if text.split() == link.text.split() else text,
        weight=weight,
        marked_as_quiz=quiz_needs_marking and question.id in shape.quiz,
    )
