"""The quiz question that the front page shows, with what the models said to it."""

from dataclasses import dataclass
from math import isclose

from measurements.analysis.survey.questionnaire import Questionnaire
from measurements.analysis.survey.usual_answers import UsualAnswer
from measurements.bundles.formats import Row
from measurements.bundles.manifest import ListedModel
from measurements.published.runs import Published
from measurements.published.stances import stances, without_variants
from quiz.asking import telling_product
from quiz.wording import Wording

# Beside one answer: every model that people know, within reason, and else a few others.
MOST_NAMED = 6
LEAST_NAMED = 3


@dataclass(frozen=True)
class Named:
    name: str
    product: str


@dataclass(frozen=True)
class Option:
    text: str
    named: list[Named]
    more: int


@dataclass(frozen=True)
class Example:
    id: str
    text: str
    options: list[Option]
    is_scale: bool
    is_divided: bool
    # How many of the quiz's models took no side.
    undecided: int
    has_second_answers: bool

    @property
    def has_names(self) -> bool:
        return any(option.named for option in self.options)


def example_of(published: Published) -> Example:
    """The question that best divides the models that people know, and then the rest."""
    scored = {model.name: model for model in published.manifest.models if model.scored}
    models = without_variants(scored)
    answers = stances(published)

    def interest(question: Row) -> tuple[int, int, int]:
        known = [answers[question["id"]][model.name] for model in models if _is_known(model)]
        every = [answers[question["id"]][model.name] for model in models]
        return _smaller_side(known), _smaller_side(every), sum(one.takes_a_side for one in every)

    question = max(Questionnaire(published.profiles).questions, key=interest)
    said = answers[question["id"]]
    decided = [model for model in models if said[model.name].takes_a_side]
    words = Wording(published).question(question)

    options = []
    if words.ends:
        for end, side in zip(words.ends, ("low", "high"), strict=True):
            choosers = [model for model in decided if said[model.name].standing == side]
            options.append(_option(end.text, choosers))
    else:
        for text, value in zip(words.options, question["values"], strict=True):
            choosers = [model for model in decided if _is_at(said[model.name], value)]
            options.append(_option(text, choosers))

    return Example(
        id=question["id"],
        text=words.text,
        options=options,
        is_scale=bool(words.ends),
        is_divided=_smaller_side([said[model.name] for model in decided]) > 0,
        undecided=len(models) - len(decided),
        has_second_answers=any(said[model.name].second_share for model in decided),
    )


def _is_known(model: ListedModel) -> bool:
    """Visitors know the chat apps, and not the models' own names."""
    return bool(model.product)


def _smaller_side(answers: list[UsualAnswer]) -> int:
    standings = [answer.standing for answer in answers]
    return min(standings.count("low"), standings.count("high"))


def _is_at(answer: UsualAnswer, value: float) -> bool:
    return answer.value is not None and isclose(answer.value, value, abs_tol=1e-9)


def _option(text: str, choosers: list[ListedModel]) -> Option:
    known = [model for model in choosers if _is_known(model)]
    others = [model for model in choosers if not _is_known(model)]
    room = min(MOST_NAMED, max(LEAST_NAMED, len(known)))
    # "and 1 more" would take the room of the name that it hides.
    if len(choosers) == room + 1:
        room += 1
    shown = (known + others)[:room]

    named = []
    for model in shown:
        named.append(Named(model.display_name, telling_product(model.display_name, model.product)))
    return Option(text, named, more=len(choosers) - len(shown))
