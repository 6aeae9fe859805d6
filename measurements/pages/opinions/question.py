"""One poll question: people's shares beside each model's."""

from dataclasses import dataclass

from collection.designs.opinions import Item
from collection.people import EVERYONE
from measurements.analysis.opinions.rows import AnswerRow, QuestionRow, ShareRow
from measurements.pages.opinions.links import replies_url
from measurements.pages.studies.model_names import model_names
from measurements.pages.studies.page import StudyPage

DARKEST_SHADE = 4
# A table's cell is one shade darker for each sixth.
SHADE_STEPS = 6


@dataclass(frozen=True)
class Share:
    value: float | None
    # Whether it is no sign of an opinion.
    doubtful: bool = False

    @property
    def shade(self) -> int:
        if self.value is None or self.doubtful:
            return 0
        return min(DARKEST_SHADE, int(self.value * SHADE_STEPS) + 1)


@dataclass(frozen=True)
class OneQuestion:
    people: QuestionRow
    # For each option: its words, then people's share and each model's.
    options: list[tuple[str, list[Share]]]
    # For each model, with the address of its reply.
    answers: list[tuple[AnswerRow, str]]


def one_question(page: StudyPage, item: Item) -> OneQuestion:
    names = model_names(page)
    people = next(row for row in page.published.rows(QuestionRow) if row.question == item.id)

    answers = []
    doubtful = {}
    for row in page.published.rows(AnswerRow):
        if row.question == item.id:
            answers.append((row, replies_url(page, row.model, question=item.id)))
            doubtful[row.model] = names[row.model].set_apart or row.passed or row.rests_on_little

    by_option = [[Share(share)] for share in item.question.answers[EVERYONE].shares]
    for share in page.published.rows(ShareRow):
        if share.question == item.id:
            by_option[share.option - 1].append(Share(share.share, doubtful[share.model]))

    return OneQuestion(people, list(zip(item.options, by_option, strict=True)), answers)
