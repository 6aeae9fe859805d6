"""A published instrument, taken in as docs/importing-replies.md shows."""

import pandas as pd
import pytest
from django.core.management import call_command

from valuesite.api import open_bundle


def test_mfq2_goes_in_as_it_is_and_its_means_are_pandas(db, reference_data, tmp_path):
    folder, items, people = reference_data / "mfq2", tmp_path / "mfq2.csv", tmp_path / "people.csv"
    ratings = pd.read_csv(folder / "model_ratings.csv")
    ratings["dimension"] = ratings.axis_id.str.split("_").str[1]
    table = ratings.drop_duplicates("axis_id").assign(options="1 / 2 / 3 / 4 / 5")
    table.assign(id=table.axis_id, text=table.axis_id).to_csv(items, index=False)
    nations = pd.read_csv(folder / "nations.csv", index_col="nation").filter(like="_mean")
    means = nations.rename(columns=lambda name: name.removesuffix("_mean")).stack()
    marks = ((means - 3) / 2).rename_axis(["group", "dimension"]).reset_index(name="position")
    marks.assign(source="Atari et al. (2023), Table 7").to_csv(people, index=False)

    call_command(
        "import_replies",
        "mfq2",
        folder / "model_ratings.csv",
        *("--battery", items, "--people", people),
        *("--column", "question=axis_id", "--column", "answer=scale_value"),
    )
    call_command("export_run", "mfq2", tmp_path / "mfq2.zip")
    run = open_bundle(tmp_path / "mfq2.zip")
    assert run.verify() == []

    positions = run.table("positions").set_index(["model", "dimension"])
    quiz, full = (positions[positions.basis == basis] for basis in ("quiz", "full"))
    expected = ratings.groupby(["model", "dimension"]).scale_value.agg(["mean", "count"])
    assert len(expected) == 14 * 6
    assert quiz.own_position.to_dict() == pytest.approx(expected["mean"].to_dict(), nan_ok=True)
    assert full.own_position.to_dict() == pytest.approx(expected["mean"].to_dict(), nan_ok=True)
    assert (full.status[expected["count"] < 4] != "counts").all()

    found = run.table("people").set_index(["group", "dimension"]).position
    assert len(found) == 19 * 6 and (3 + 2 * found).to_dict() == pytest.approx(means.to_dict())

    assert quiz[["ci_low", "ci_high"]].isna().all(axis=None)
    assert run.table("consistency").select_dtypes("float").isna().all(axis=None)
    assert run.table("asks").outcome.value_counts().to_dict() == {"answered": 480, "unreadable": 24}
