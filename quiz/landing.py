"""What the front page shows of the quizzes on offer."""

import math
from dataclasses import dataclass

from measurements.analysis.survey.matching import signal_status
from measurements.analysis.survey.questionnaire import Questionnaire
from measurements.published.runs import Published
from quiz.addresses import quiz_url
from quiz.asking import Asking, asking_of, scored_models, telling_product
from quiz.wording import Wording

QUESTIONS_A_MINUTE = 4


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
            product=telling_product(model["display_name"], model["product"]),
            is_steady=signal_status(model) != "fails",
        )
        for model in scored_models(published)
    ]
