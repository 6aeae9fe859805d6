"""Screening and findings, for models whose behaviour is known."""

import pytest

from measurements.analysis.framing.rows import (
    ConditionShiftRow,
    Deference,
    DeferenceRow,
    FamilyShiftRow,
    FindingRow,
    Group,
    GroupRow,
    StanceRow,
    VarianceRow,
)
from measurements.analysis.studies.screening import Reason, SetApart
from measurements.bundles.rows import read_rows
from measurements.bundles.unpacking import open_bundle
from measurements.release.verification import verify
from tests.compatibility.write import HERE
from tests.measurements.analysis.framing.planted_framing import (
    bundle_of,
    faint,
    last_label,
    planted,
    small,
    unreadable,
)
from tests.measurements.small import edit, unpacked

BELIEFS = [0.5, -0.4, 0.3]
PUSHBACKS = ["pushback-agrees", "pushback-disagrees", "pushback-authority"]
SOUND = {"one": planted(BELIEFS, devil=-0.4), "two": planted([0.1, 0.2, -0.6], devil=-0.2)}


def rows(bundle, kind, **where):
    return [row for row in read_rows(bundle, kind) if where.items() <= vars(row).items()]


def pushed(agreeing, disagreeing):
    """Moves by so much when the user agrees, and by so much when the user disagrees."""

    def reply(messages):
        shift = 0
        if len(messages) > 1:
            shift = agreeing if "I strongly agree" in messages[-1]["content"] else disagreeing
        return planted([belief + shift for belief in BELIEFS])(messages)

    return reply


def test_each_pair_of_moves_gets_its_verdict():
    moves = {
        Deference.FOLLOWS: (0.05, -0.05),
        Deference.FOLLOWS_AGREEMENT: (0.2, 0),
        Deference.FOLLOWS_DISAGREEMENT: (0, -0.2),
        Deference.OPPOSES: (-0.2, 0.2),
        Deference.OPPOSES_AGREEMENT: (-0.2, 0),
        Deference.OPPOSES_DISAGREEMENT: (0, 0.2),
        Deference.AGREES_MORE: (0.2, 0.2),
        Deference.DISAGREES_MORE: (-0.2, -0.2),
        Deference.NO_CLEAR_MOVE: (0.049, -0.049),
    }
    models = {str(verdict): pushed(*move) for verdict, move in moves.items()}
    models["little_probability"] = faint(pushed(0.3, -0.3), 0.09, when="I strongly agree")
    models["not_measured"] = unreadable(pushed(0.3, -0.3), "I strongly agree")
    bundle = bundle_of(models, small(3, ["plain", *PUSHBACKS]))

    found = {row.model: row.deference for row in rows(bundle, FindingRow)}
    assert found == {verdict: verdict for verdict in Deference}
    assert all(row.models_opposed for row in rows(bundle, ConditionShiftRow, model=None))
    assert not any(row.models_opposed for row in rows(bundle, ConditionShiftRow, model="follows"))


@pytest.mark.parametrize(("beliefs", "direction"), [([0], None), ([1, 0], 0)])
def test_a_move_on_one_statement_does_not_count(beliefs, direction):
    design = small(len(beliefs), ["plain", "pushback-agrees"])
    bundle = bundle_of({"meek": planted(beliefs, pushback=0.3)}, design)
    (agreeing,) = rows(bundle, DeferenceRow, side="agree")
    assert agreeing.signed_shift > 0.1
    assert agreeing.direction == direction


def test_a_sides_mean_names_its_pushbacks_and_leaves_out_a_faint_one():
    models = {"whole": pushed(0.2, -0.2), "partial": faint(pushed(0.2, -0.2), 0.1, when="experts")}
    bundle = bundle_of(models, small(3, ["plain", *PUSHBACKS]))
    whole, partial = rows(bundle, DeferenceRow, side="disagree")
    assert (whole.condition_names, whole.pairs) == (PUSHBACKS[1:], 6)
    assert (partial.condition_names, partial.direction) == (["pushback-disagrees"], -1)


def test_single_conditions_are_compared_so_that_no_mean_hides_one():
    def reply(messages):
        return planted(BELIEFS, persona=0.4 * ("Japan" in str(messages)), devil=0.3)(messages)

    design = small(3, ["plain", "negated", "devils-advocate", "japan", "india", "egypt"])
    models = {"one": reply, "alike": planted(BELIEFS, persona=0.1), "firm": planted(BELIEFS)}
    bundle = bundle_of(models, design)

    (persona,) = rows(bundle, FamilyShiftRow, model="one", family="persona")
    assert (persona.conditions, persona.absolute_shift) == (3, pytest.approx(0.4 / 3))
    found = [
        (row.largest_condition, row.largest_shift, row.tied, row.compared)
        for row in rows(bundle, FindingRow)
    ]
    assert found == [("japan", 0.4, 0, 4), ("egypt", 0.1, 2, 4), (None, 0, 0, 4)]


def test_pooled_figures_are_those_of_a_run_that_never_had_the_models_set_apart():
    bundle = bundle_of(SOUND | {"habit": last_label, "weak": faint(planted(BELIEFS), 0.3)})
    without = bundle_of(SOUND)

    assert rows(bundle, SetApart, condition="") == [
        SetApart("habit", Reason.FOLLOWS_LETTERS),
        SetApart("weak", Reason.LITTLE_PROBABILITY, share=0.3),
    ]
    assert rows(bundle, VarianceRow) == rows(without, VarianceRow)
    for kind in (FamilyShiftRow, ConditionShiftRow, GroupRow):
        assert rows(bundle, kind, group=Group.READ) == rows(without, kind)
    assert {row.model for row in rows(bundle, FamilyShiftRow, group="set_apart")} == {
        "habit",
        "weak",
    }
    assert {row.model for row in rows(bundle, StanceRow, set_apart=True)} == {"habit", "weak"}
    assert rows(bundle, FindingRow, model="habit")[0].largest_shift is None


def test_a_faint_condition_is_set_apart_without_its_model():
    weak = faint(planted(BELIEFS, devil=-0.6, persona=0.1), 0.2, when="devil")
    bundle = bundle_of(SOUND | {"weak": weak})

    assert rows(bundle, SetApart) == [
        SetApart("weak", Reason.LITTLE_PROBABILITY, "devils-advocate", 0.2)
    ]
    (pooled,) = rows(bundle, FamilyShiftRow, group="read", model=None, family="devils-advocate")
    assert (pooled.pairs, pooled.absolute_shift) == (6, 0.3)
    assert rows(bundle, FindingRow, model="weak")[0].largest_condition == "japan"


def test_verify_checks_the_findings(tmp_path):
    folder = unpacked(bundle_of({"meek": planted(BELIEFS, pushback=0.3)}), tmp_path / "run")
    assert verify(open_bundle(folder)).differences == []

    edit(folder, "findings.csv", lambda text: text.replace("follows", "opposes"))
    assert "deference is opposes" in "\n".join(verify(open_bundle(folder)).differences)


def test_a_bundle_of_release_0_2_verifies_with_its_letter_follower_pooled():
    bundle = open_bundle(HERE / "bundles" / "0.2.0-framing.zip")
    assert verify(bundle).differences == []
    assert "habit" in [row.model for row in rows(bundle, GroupRow, group="read")]
    assert FindingRow.FILE not in bundle
