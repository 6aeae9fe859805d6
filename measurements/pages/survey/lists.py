"""Every dimension of a run, and every question."""

from collection.inputs.battery import Question
from measurements.bundles.formats import Row
from measurements.pages.parts import words
from measurements.pages.survey.page import SurveyPage


def show_dimensions(page: SurveyPage) -> Row:
    if page.shape.single:
        return show_questions(page) | {"template": "measurements/questions.html"}
    sizes = [(one, len(page.shape.members[slug])) for slug, one in page.dimensions.items()]
    return page.state("battery.json") | {"dimensions": sizes}


def show_questions(page: SurveyPage) -> Row:
    shape = page.shape
    groups = [
        (words.topic(one), page.url("dimension", slug), _cards(page, shape.members[slug], slug))
        for slug, one in page.dimensions.items()
        if slug not in shape.alone
    ]
    alone = [question for id, question in page.questions.items() if id in shape.alone]
    for title, in_quiz in (("In the quiz", True), ("Not in the quiz", False)):
        if own := [question for question in alone if (question.id in shape.quiz) == in_quiz]:
            groups.append((title, "", _cards(page, own)))
    return page.state("battery.json") | {"groups": groups}


def _cards(page: SurveyPage, questions: list[Question], slug: str = "") -> list[Row]:
    return [card(page, question, slug) for question in questions]


def card(page: SurveyPage, question: Question, slug: str = "") -> Row:
    """With a dimension's `slug`, it says how the question counts there."""
    facts = [words.FORMATS[question.format] if question.format != "item" else ""]
    if slug:
        marked = page.shape.two_bases and not page.shape.ten_stops
        facts += ["in the quiz" * (marked and question.id in page.shape.quiz)]
        facts += [weight_in_words(question.weights[slug])]
    title, text = words.title(question), words.gist(question)
    return {
        "id": question.id,
        "title": title,
        "text": "" if text == title else text,
        "facts": " · ".join(filter(None, facts)),
    }


def weight_in_words(weight: float) -> str:
    parts = ["reversed" * (weight < 0), f"weight {abs(weight):g}" * (abs(weight) != 1)]
    return ", ".join(filter(None, parts))
