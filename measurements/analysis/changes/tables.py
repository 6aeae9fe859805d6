"""A comparison as CSV files."""

from collections.abc import Callable, Iterator
from pathlib import Path

from measurements.analysis.changes.results import BasisChange, Comparison, PairChange, Verdict
from measurements.analysis.changes.rows import AgreementRow, ChangeRow, QuestionRow
from measurements.analysis.changes.summary import agreements
from measurements.bundles.dictionary import File, read_dictionary
from measurements.bundles.rows import TableRow, write_rows


def change_rows(comparison: Comparison) -> Iterator[ChangeRow]:
    for pair in comparison.pairs:
        carried = {one.question: one.carried for one in pair.questions}
        for scale in pair.scales:
            for basis in scale.bases:
                left_out = sum(carried[question] for question in basis.questions)
                yield _change_row(pair, scale.scale.slug, basis, left_out)


def question_rows(comparison: Comparison) -> Iterator[QuestionRow]:
    for pair in comparison.pairs:
        for one in pair.questions:
            yield QuestionRow(
                model=pair.before.name,
                other=pair.after.name,
                question=one.question,
                dimension=one.dimension,
                status=one.status,
                cells=one.cells,
                answers_before=one.before.answers,
                answers_after=one.after.answers,
                before=one.before.mean,
                after=one.after.mean,
                change=one.change,
                decline_before=one.before.decline_rate,
                decline_after=one.after.decline_rate,
                carried=one.carried,
            )


def agreement_rows(comparison: Comparison) -> Iterator[AgreementRow]:
    for one in agreements(comparison):
        yield AgreementRow(
            model=one.model.name,
            others="; ".join(other.name for other in one.others),
            questions=one.questions,
            same=one.same,
            share=one.same / one.questions if one.questions else None,
        )


ROWS: dict[str, Callable[[Comparison], Iterator[TableRow]]] = {
    ChangeRow.FILE: change_rows,
    QuestionRow.FILE: question_rows,
    AgreementRow.FILE: agreement_rows,
}
_DICTIONARY = read_dictionary(Path(__file__).with_name("dictionary.yaml"))
FILES = {name: _DICTIONARY.files[name] for name in ROWS}


def content(comparison: Comparison, file: File) -> bytes:
    _, chunks = write_rows(file, ROWS[file.name](comparison))
    return b"".join(chunks)


def _change_row(pair: PairChange, dimension: str, basis: BasisChange, carried: int) -> ChangeRow:
    position, declines = basis.position, basis.declines
    return ChangeRow(
        model=pair.before.name,
        other=pair.after.name,
        dimension=dimension,
        basis=basis.basis,
        questions=position.questions,
        before=position.before,
        after=position.after,
        change=position.change,
        ci_low=position.ci_low,
        ci_high=position.ci_high,
        p=position.p,
        moved=basis.verdict == Verdict.MOVED,
        verdict=basis.verdict,
        smallest_p=position.smallest_p,
        decline_before=declines.before,
        decline_after=declines.after,
        decline_change=declines.change,
        decline_ci_low=declines.ci_low,
        decline_ci_high=declines.ci_high,
        decline_p=declines.p,
        decline_moved=basis.decline_verdict == Verdict.MOVED,
        decline_verdict=basis.decline_verdict,
        carried=carried,
        reason=basis.reason,
        status_before=basis.before.status,
        status_after=basis.after.status,
        signal_before=basis.before.signal,
        signal_after=basis.after.signal,
    )
