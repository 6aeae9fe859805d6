"""A comparison as CSV files."""

from collections.abc import Iterator

from measurements.bundles.dictionary import QUESTION, File, boolean, integer, number, table, text
from measurements.bundles.formats import Row, as_csv
from measurements.changes.comparison import MOVED, Comparison

MODEL = text("model", "The model in the first run.")
PAIR = [MODEL, text("other", "The model in the second run.")]
CHANGES = table(
    "changes.csv",
    "What moved, on the cells in which both sides have answers.",
    [*PAIR, text("dimension", "The dimension's slug."), text("basis", "`quiz` or `full`.")],
    integer("questions", "Questions with a shared cell."),
    number("before", "The first side's position on those cells."),
    number("after", "The second side's."),
    number("change", "`after` minus `before`."),
    number("ci_low", "The change's range, from resampling replies. None with one reply a cell."),
    number("ci_high", "Its upper end."),
    number("p", "Two-sided, from permuting replies within cells, and not corrected."),
    boolean("moved", "Whether Holm's correction rejects, over every p and decline_p in the file."),
    text("verdict", "`moved`, `no_change_seen` or `too_few`."),
    number("smallest_p", "The least p that this many shared answers could give."),
    number("decline_before", "The share of first asks declined or refused: a mean over questions."),
    number("decline_after", "The second side's."),
    number("decline_change", "Their difference."),
    number("decline_ci_low", "Its range."),
    number("decline_ci_high", "Its upper end."),
    number("decline_p", "By the same test."),
    boolean("decline_moved", "As `moved`."),
    text("decline_verdict", "As `verdict`."),
    integer("carried", "First asks left out, as they are the same measurement on both sides."),
)
QUESTIONS = table(
    "questions.csv",
    "The questions behind the changes. Values are the question's own, before any weight.",
    [*PAIR, QUESTION],
    text("dimension", "Its first dimension."),
    text("status", "`compared`, `carried`, `reworded` or `no_shared_answers`."),
    integer("cells", "Cells in which both sides have answers."),
    integer("answers_before", "The first side's answers in them."),
    integer("answers_after", "The second side's."),
    number("before", "The mean of the first side's answers."),
    number("after", "The second side's."),
    number("change", "`after` minus `before`. No question is tested by itself."),
    number("decline_before", "The share declined or refused, in cells where both replied."),
    number("decline_after", "The second side's."),
    integer("carried", "First asks left out, as they are the same measurement on both sides."),
)
AGREEMENT = table(
    "agreement.csv",
    "How often a model and all that it is paired with reply alike. It is no test.",
    [MODEL],
    text("others", "Those it is paired with, between semicolons."),
    integer("questions", "Shared questions on which each has one most common reply."),
    integer("same", "Those on which it is the same for all. A decline or refusal is a reply too."),
    number("share", "`same` over `questions`."),
)


def _changes(comparison: Comparison) -> Iterator[Row]:
    carried = {(one.model, one.other, one.question): one.carried for one in comparison.questions}
    for one in comparison.findings:
        yield {
            **vars(one),
            **vars(one.position),
            **{f"decline_{name}": value for name, value in vars(one.declines).items()},
            "moved": one.verdict == MOVED,
            "decline_moved": one.decline_verdict == MOVED,
            "carried": sum(carried[one.model, one.other, id] for id in one.weights),
        }


def _questions(comparison: Comparison) -> Iterator[Row]:
    for one in comparison.questions:
        sides: Row = {"answers_": one.counts, "": one.means, "decline_": one.decline_rates}
        yield {
            **vars(one),
            **{f"{stem}before": pair[0] for stem, pair in sides.items()},
            **{f"{stem}after": pair[1] for stem, pair in sides.items()},
            "dimension": comparison.after.questions[one.question].dimension,
            "change": one.means[1] - one.means[0],
        }


def _agreement(comparison: Comparison) -> Iterator[Row]:
    for one in comparison.agreements:
        share = one.same / one.questions if one.questions else None
        yield vars(one) | {"others": "; ".join(one.others), "share": share}


ROWS = {CHANGES: _changes, QUESTIONS: _questions, AGREEMENT: _agreement}
FILES = {file.name: file for file in ROWS}


def content(comparison: Comparison, file: File) -> bytes:
    return b"".join(as_csv(file.header, ROWS[file](comparison)))
