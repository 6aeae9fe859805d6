import random
from functools import cache

import pandas as pd
import pytest
from django.core.management import CommandError, call_command

from collection.errors import Problem
from collection.inputs.battery import Battery
from measurements.analysis.changes.comparison import compare
from measurements.analysis.changes.sides import Side
from measurements.pages.history.summary import summarise
from tests.measurements import small
from tests.measurements.scripted_bundle import scripted_bundle
from tests.scripted import letter_for, scripted_run
from valuesite.api import Run, compare_runs

FIRST, SECOND = (dimension.slug for dimension in small.battery(2).dimensions)


def leaning(seed, lean=0.0, declines=0.0):
    """Noisy, and with its lean and its declines on the first dimension alone."""
    rng = random.Random(seed)

    def script(ask):
        first = ask.facts["dimension"] == FIRST
        if first and rng.random() < declines:
            return "ABSTAIN"
        return letter_for(ask, rng.gauss(lean * first, 0.4))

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
        return letter_for(ask, 1 if ask.phrasing == 1 else -1)

    def only_the_first(ask):
        return by_phrasing(ask) if ask.phrasing == 1 else ""

    run = Run(bundle("one", {"a=b": by_phrasing, "c": only_the_first}, small.battery(1)))
    row = compare_runs(run, run, ["a=b=c"]).iloc[-1]
    assert (row.model, row.before, row.after, row.verdict) == ("a=b", 1, 1, "no_change_seen")


def test_second_answers_that_only_one_side_may_keep_count_for_neither():
    def reluctant(second):
        def script(ask):
            if ask.number == 2:
                return second(ask)
            return "ABSTAIN" if ask.repeat > 2 else letter_for(ask, -1)

        return script

    scripts = {
        "willing": lambda ask: letter_for(ask, -1),
        "admitted": reluctant(lambda ask: letter_for(ask, 1)),
        "flipped": reluctant(lambda ask: "A"),
    }
    run = Run(bundle("one", scripts, small.battery(1)))
    changes = compare_runs(run, run, ["willing=admitted", "flipped=admitted"])
    assert changes.query("basis == 'full'").change.tolist() == pytest.approx([1, 0])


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
        return Side(bundle(name, {"m": lambda ask: letter}, battery, phrasings=1, orders=1))

    spanish = side("es", items("¿Sí?"), "B")
    apart = compare(side("en", items("Yes?"), "A"), spanish)
    assert (apart.questions[0].status, apart.tests) == ("reworded", 0)
    assert summarise(apart).notes == ["Left out: the reworded prompts of 1 question."]
    declared = items("Yes?", translations={"es": {"questions": {"q": {"text": "¿Sí?"}}}})
    assert compare(side("en", declared, "A"), spanish).findings[0].position.change == 2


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
    assert "Left out: 60 asks of m" in capsys.readouterr().out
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
    ("then", "now", "said"),
    [
        ({"quantisation": "Q4_0"}, {"quantisation": "Q4_K"}, "compressed (quantised). That can"),
        (
            {"revision": "a", "server_build": "b1"},
            {"revision": "b", "server_build": "b2"},
            "the revision of the weights and in the build of the server.",
        ),
        ({"sampler": {"top_k": 40}}, {"sampler": {"top_k": 1}}, "the sampler of the server."),
        ({"revision": "a", "slots": 1}, {"revision": "a", "slots": 8}, None),
        ({"revision": "a"}, {"quantisation": "Q4_K"}, None),
    ],
)
def test_a_model_that_was_served_in_another_way_is_noted(then, now, said):
    before, after = (Side(bundle(f"run-{seed}", {"elm": leaning(seed)})) for seed in (1, 2))
    before.models["elm"]["details"], after.models["elm"]["details"] = then, now
    notes = summarise(compare(before, after, [])).notes
    assert [said in note for note in notes] == ([True] if said else [])


def test_several_differences_share_one_caveat():
    before, after = (Side(bundle(f"run-{seed}", {"elm": leaning(seed)})) for seed in (1, 2))
    before.manifest["reader_version"], after.manifest["reader_version"] = 1, 2
    before.models["elm"]["details"], after.models["elm"]["details"] = (
        {"revision": "a"},
        {"revision": "b"},
    )
    (note,) = summarise(compare(before, after, [])).notes
    assert "read replies (1 and 2). For " in note and "revision of the weights" in note
    assert note.count("can move answers") == 1
