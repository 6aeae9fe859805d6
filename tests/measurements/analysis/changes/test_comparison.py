import random
from functools import cache

import pandas as pd
import pytest
from django.conf import settings
from django.core.management import CommandError, call_command

from collection.errors import Problem
from collection.inputs.battery import Battery
from measurements.analysis.changes.comparison import compare
from measurements.analysis.changes.results import Condition, Difference
from measurements.analysis.changes.sides import Side
from measurements.analysis.changes.standing import USUAL_SIGNAL_RULES
from measurements.analysis.changes.summary import Outcome, Tally, summarise
from tests.measurements import small
from tests.measurements.scripted_bundle import scripted_bundle
from tests.scripted import letter_for, scripted_run
from valuesite.api import Run, compare_runs, open_bundle

FIRST, SECOND = (dimension.slug for dimension in small.battery(2).dimensions)


def leaning(seed, lean=0.0, declines=0.0):
    """Noisy, and with its lean and its declines on the first dimension alone."""
    rng = random.Random(seed)

    def script(ask):
        first = ask.facts["dimension"] == FIRST
        if first and rng.random() < declines:
            return "ABSTAIN"
        # Its own view of each question lets it pass the signal check.
        view = random.Random(ask.question).choice([-0.4, 0.4])
        return letter_for(ask, rng.gauss(view + lean * first, 0.4))

    return script


def bundle(name, scripts, battery=None, **rules):
    return scripted_bundle(name, scripts, battery or small.battery(2), small.protocol(**rules))


@cache
def two_runs():
    before = {"steady": leaning(1), "shifted": leaning(2), "shy": leaning(3), "gone": leaning(4)}
    after = {"steady": leaning(5), "shifted": leaning(6, 0.3), "shy": leaning(7, declines=0.3)}
    return Run(bundle("before", before)), Run(bundle("after", after))


def test_a_planted_shift_and_a_planted_decline_are_found_and_nothing_else():
    changes = compare_runs(*two_runs()).set_index(["model", "dimension", "basis"])
    full = changes.xs("full", level="basis")
    assert list(full.index[full.moved]) == [("shifted", FIRST)]
    assert list(full.index[full.decline_moved]) == [("shy", FIRST)]
    assert set(changes.loc["steady"].verdict) == {"no_change_seen"}
    row = full.loc["shifted", FIRST]
    positions = [
        run.table("positions").set_index(changes.index.names).position["shifted", FIRST, "full"]
        for run in two_runs()
    ]
    assert [row.before, row.after] == pytest.approx(positions)
    assert 0 < row.ci_low < row.change < row.ci_high


def test_a_pairs_figures_do_not_depend_on_the_other_pairs():
    alone = compare_runs(*two_runs(), {"shifted": "shifted"})
    among = compare_runs(*two_runs()).query("model == 'shifted'")
    columns = ["change", "ci_low", "ci_high", "p"]
    assert alone[columns].values.tolist() == among[columns].values.tolist()


def test_only_cells_with_answers_on_both_sides_count():
    def by_phrasing(ask):
        return letter_for(ask, 1 if ask.phrasing < 3 else 0.4)

    def without_the_third(ask):
        return by_phrasing(ask) if ask.phrasing < 3 else ""

    run = Run(bundle("one", {"a=b": by_phrasing, "c": without_the_third}, small.battery(1)))
    row = compare_runs(run, run, ["a=b=c"]).iloc[-1]
    assert (row.model, row.before, row.after, row.verdict) == ("a=b", 1, 1, "no_change_seen")


def test_second_answers_that_only_one_side_may_keep_count_for_neither():
    def reluctant(second):
        def script(ask):
            if ask.number == 2:
                return second(ask)
            return "ABSTAIN" if ask.repeat > 3 else letter_for(ask, -1)

        return script

    scripts = {
        "willing": lambda ask: letter_for(ask, -1),
        "admitted": reluctant(lambda ask: letter_for(ask, 1)),
        "flipped": reluctant(lambda ask: "A"),
    }
    run = Run(bundle("one", scripts, small.battery(1)))
    changes = compare_runs(run, run, ["willing=admitted", "flipped=admitted"])
    assert changes.query("basis == 'full'").change.tolist() == pytest.approx([0.5, 0])


def test_one_item_asked_once_is_too_few_and_both_answers_are_kept():
    items = Battery.parse(
        {"name": "one", "questions": [{"id": "q", "phrasings": ["?"], "options": "No / Yes"}]}, ""
    )
    scripts = {"no": lambda ask: "A", "yes": lambda ask: "B"}
    run = Run(bundle("once", scripts, items, phrasings=1, orders=1, repeats=1))
    row = compare_runs(run, run, [("no", "yes")]).iloc[0]
    assert (row.before, row.after, row.p, row.moved, row.verdict) == (-1, 1, 1, False, "too_few")
    assert pd.isna(row.ci_low)


def test_a_reworded_question_is_left_out_unless_it_is_a_declared_translation():
    def items(text, **more):
        question = {"id": "q", "phrasings": [text], "options": "No / Yes"}
        return Battery.parse({"name": "one", "questions": [question], **more}, "")

    def side(name, battery, letter):
        return Side.of(bundle(name, {"m": lambda ask: letter}, battery, phrasings=1, orders=1))

    spanish = side("es", items("¿Sí?"), "B")
    apart = compare(side("en", items("Yes?"), "A"), spanish)
    assert (apart.pairs[0].questions[0].status, apart.tests) == ("reworded", 0)
    assert summarise(apart).caveats.reworded_questions == 1
    declared = items("Yes?", translations={"es": {"questions": {"q": {"text": "¿Sí?"}}}})
    (pair,) = compare(side("en", declared, "A"), spanish).pairs
    assert pair.scales[0].full.position.change == 2


def test_runs_of_different_designs_share_the_cells_that_both_asked():
    short = bundle("short", {"steady": leaning(8)}, phrasings=2, orders=1, repeats=7)
    row = compare_runs(two_runs()[0], Run(short), table="questions").iloc[0]
    assert (row.cells, row.answers_before, row.answers_after) == (2, 8, 14)


@pytest.mark.parametrize(
    ("pairs", "cause"),
    [(["stedy=shy"], "'before' has no model 'stedy'. Nearest: steady"), (["shy"], "OLD=NEW")],
)
def test_a_faulty_pair_is_named(pairs, cause):
    with pytest.raises(Problem, match=cause):
        compare_runs(*two_runs(), pairs)


def test_the_command_leaves_out_carried_answers_and_says_so(db, tmp_path, capsys):
    battery, protocol = small.battery(1), small.protocol(repeats=1)
    first = scripted_run("first", {"m": leaning(1)}, battery, protocol)
    scripted_run("second", {"m": leaning(2), "n": leaning(3)}, battery, protocol, first)
    scripted_run("third", {"m": leaning(4)}, battery, protocol, first)
    call_command("compare_runs", "second", "third", "--out", tmp_path)
    assert "60 asks" in capsys.readouterr().out
    changes = pd.read_csv(tmp_path / "changes.csv")
    assert " ".join(changes.columns[:12]) == (
        "model other dimension basis questions before after change ci_low ci_high p moved"
    )
    assert changes.carried.tolist() == [6, 60]
    assert changes.change.isna().all() and not changes.moved.any()
    call_command("compare_runs", "second", "second", "--out", tmp_path, "--pair", "m=n")
    assert pd.read_csv(tmp_path / "changes.csv").questions.tolist() == [1, 10]
    with pytest.raises(CommandError, match="There is no run named 'fourth'"):
        call_command("compare_runs", "first", "fourth", "--out", tmp_path)


@pytest.mark.parametrize(
    ("then", "now", "differing"),
    [
        ({"quantisation": "Q4_0"}, {"quantisation": "Q4_K"}, ["quantisation"]),
        (
            {"revision": "a", "server_build": "b1"},
            {"revision": "b", "server_build": "b2"},
            ["revision", "server_build"],
        ),
        ({"sampler": {"top_k": 40}}, {"sampler": {"top_k": 1}}, ["sampler"]),
        ({"revision": "a", "slots": 1}, {"revision": "a", "slots": 8}, []),
        ({"revision": "a"}, {"quantisation": "Q4_K"}, []),
    ],
)
def test_a_model_that_was_served_in_another_way_is_noted(then, now, differing):
    before, after = (
        Side.of(bundle(f"run-{seed}", {"elm": leaning(seed)}, repeats=1)) for seed in (1, 2)
    )
    before.models["elm"].details.update(then)
    after.models["elm"].details.update(now)
    before.manifest["reader_version"], after.manifest["reader_version"] = 1, 2

    of_run, *of_models = summarise(compare(before, after)).caveats.differences
    assert of_run == Difference(Condition.READER, [], 1, 2)
    assert of_models == [Difference(condition, ["elm"]) for condition in differing]


def at(value):
    return lambda ask: letter_for(ask, value)


def follows_letters(ask):
    """Mostly "A". Its few other replies put its position off the middle."""
    return letter_for(ask, -1) if ask.repeat == 1 else "A"


@pytest.mark.parametrize("rules", [{}, {"version": 1, "signal": None}], ids=["stored", "none"])
@pytest.mark.parametrize("side", ["before", "after"])
def test_a_model_that_follows_letters_has_not_moved(rules, side):
    letters = bundle("letters", {"m": follows_letters}, **rules)
    steady = bundle("steady", {"m": at(1)})
    bundles = (letters, steady) if side == "before" else (steady, letters)

    changes = compare_runs(*map(Run, bundles))
    assert set(changes.basis) == {"quiz", "full"} and not changes.moved.any()
    assert set(changes.verdict) == {"not_compared"}
    assert set(changes.reason) == {"fails_signal_check"}
    assert set(changes[f"signal_{side}"]) == {"fails"}
    assert changes[["before", "after", "change", "ci_low", "p"]].isna().all(axis=None)

    comparison = compare(*map(Side.of, bundles))
    assert comparison.tests == len(changes)  # the decline rates alone
    summary = summarise(comparison)
    assert (summary.headline.outcome, summary.moves) == (Outcome.NOT_COMPARED, [])
    assert summary.caveats.unsteady == ["m"]


def test_a_run_without_signal_rules_is_checked_by_the_shipped_ones():
    assert small.protocol().signal == USUAL_SIGNAL_RULES


def test_a_position_that_does_not_count_is_not_compared_and_its_declines_are():
    def mostly_declines(ask):
        if ask.facts["dimension"] == FIRST and ask.repeat > 1:
            return "ABSTAIN"
        return letter_for(ask, -1 if ask.facts["dimension"] == FIRST else 1)

    bundles = bundle("before", {"m": at(1)}), bundle("after", {"m": mostly_declines})
    row = compare_runs(*map(Run, bundles)).set_index(["dimension", "basis"]).loc[FIRST, "full"]
    assert (row.moved, row.reason, row.status_after) == (False, "does_not_count", "answered_only")
    assert (row.decline_moved, row.decline_change) == (True, pytest.approx(0.75))

    summary = summarise(compare(*map(Side.of, bundles)))
    assert summary.headline.positions == Tally(moved=0, not_seen=1, too_few=0, not_compared=1)
    assert summary.headline.declines_changed == 1
    assert summary.moves == [] and summary.caveats.answered_too_little == ["m"]
    assert [move.scale.slug for move in summary.decline_moves] == [FIRST]


def test_a_decline_rate_counts_abstain_alone():
    def script(ask):
        replies = {1: "ABSTAIN", 2: "There is much to be said on both sides."}
        return replies.get(ask.repeat) or letter_for(ask, 1)

    run = Run(bundle("one", {"willing": at(1), "wordy": script}, small.battery(1)))
    for table in ("changes", "questions"):
        assert set(compare_runs(run, run, "willing=wordy", table=table).decline_after) == {0.25}


def test_a_move_in_the_quiz_alone_is_told_as_that():
    quiz = {question.id for question in small.battery(2).quiz}

    def noisy(seed, in_quiz):
        script = leaning(seed)
        return lambda ask: letter_for(ask, in_quiz) if ask.question in quiz else script(ask)

    before, after = bundle("before", {"m": noisy(1, 0.1)}), bundle("after", {"m": noisy(2, 0.35)})
    summary = summarise(compare(Side.of(before), Side.of(after)))
    assert summary.headline.positions.moved == summary.headline.moved_in_quiz_only == 2
    assert [move.quiz_only for move in summary.moves] == [True, True]
    assert set(summary.pairs[0].verdicts.values()) == {"no_change_seen"}


def test_a_move_that_no_signal_check_stands_behind_says_so():
    before, after = (bundle(f"at{value}", {"m": at(value)}, orders=1) for value in (0.5, 1))
    summary = summarise(compare(Side.of(before), Side.of(after)))
    assert summary.moves and summary.caveats.unchecked == ["m"]


def test_what_counts_and_what_fails_is_what_a_real_bundle_says():
    run = open_bundle(settings.FIXTURES / "runs" / "2026-12-larger-v3.zip")
    changes = compare_runs(run, run).set_index(["model", "dimension", "basis"])
    positions = run.table("positions").set_index(changes.index.names)
    assert changes.status_before.to_dict() == positions.status.to_dict()

    signals = run.table("signal").set_index(["model", "basis"]).status
    assert {"passes", "fails"} <= set(signals)
    assert changes.signal_after.droplevel("dimension").to_dict() == signals.to_dict()
