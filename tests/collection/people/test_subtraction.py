"""Seeded polls, and an attempt to work out what was withheld from what was shown."""

import numpy as np
import pandas as pd
import pytest

from collection.people import EVERYONE, subtraction
from collection.people.codebook import Codebook
from collection.people.counts import read_counts
from collection.people.respondents import read_respondents

SMALLEST = 5
SEEDS = range(60)
GROUPS = {"Party": "abcd", "Town": "efghij", "Region": "NS"}


def poll(seed):
    """Uneven groups, towns that lie inside regions, and people who skip questions."""
    chance = np.random.default_rng(seed)
    size = chance.integers(25, 70)
    table = pd.DataFrame({"weight": chance.uniform(0.5, 2, size).round(2)})
    for name in ("Party", "Town"):
        groups = list(GROUPS[name])
        table[name] = chance.choice(groups, size, p=chance.dirichlet([0.8] * len(groups)))
    table["Region"] = np.where(table.Town < "h", "N", "S")
    table.loc[chance.random(size) < chance.choice([0, 0.04]), "Party"] = ""
    for name in ("tax", "later"):
        table[name] = chance.choice(["1", "2", ""], size, p=[0.48, 0.48, 0.04])
    return table


def codebook(**more):
    attributes = [
        {"name": name, "groups": [{"name": group} for group in groups]}
        for name, groups in GROUPS.items()
    ]
    content = {"source": "A test", "credit": "Invented", "smallest_group": SMALLEST}
    return Codebook.parse(content | {"attributes": attributes} | more, "The codebook")


def imported(table, folder):
    table.to_csv(folder / "poll.csv", index=False)
    questions = [{"id": "tax", "after": "later", "scale": [1, 2]}]
    coded = codebook(weight="weight", strata=["Party", "Region"], questions=questions)
    return read_respondents(folder / "poll.csv", coded)


def members(table, name):
    """Of everyone, a group or a stratum."""
    mask = np.ones(len(table), bool)
    if name != EVERYONE:
        for group in name.split(" & "):
            attribute, value = group.split(": ")
            mask &= (table[attribute] == value).to_numpy()
    return mask


def follows(wanted, known):
    """For someone who knows who is in every group, and everyone's weight."""
    if not wanted.any() or not known:
        return False
    rows = np.array(known, float)
    return np.linalg.matrix_rank(np.vstack([rows, wanted])) == np.linalg.matrix_rank(rows)


def recovered(table, people):
    [question] = people.questions
    answered = (table.tax != "").to_numpy()
    paired = answered & (table.later != "").to_numpy()
    second = [members(table, group) & paired for group in question.shifts]
    first = [members(table, group) & answered for group in question.answers] + second

    found = []
    for name in (withheld.group for withheld in people.withheld):
        mask = members(table, name)
        if name not in question.answers and follows(mask & answered, first):
            found.append(name)
        if name not in question.shifts and follows(mask & paired, second):
            found.append(f"the shift of {name}")
        if (mask & answered).sum() < SMALLEST and follows(mask & answered & ~paired, first):
            found.append(f"those of {name} who answered once")
    return found


@pytest.mark.parametrize("seed", SEEDS)
def test_no_withheld_figure_follows_from_those_shown(seed, tmp_path):
    table = poll(seed)
    people = imported(table, tmp_path)
    assert EVERYONE in people.questions[0].answers
    assert recovered(table, people) == []


def test_withholding_small_groups_alone_would_give_many_away(tmp_path, monkeypatch):
    monkeypatch.setattr(subtraction._Span, "add_if_safe", lambda span, row: True)
    leaks = [recovered(poll(seed), imported(poll(seed), tmp_path)) for seed in range(20)]
    assert sum(map(bool, leaks)) >= 10


@pytest.mark.parametrize(
    ("sizes", "shown"),
    [
        ({"a": 30, "b": 20, "c": 10}, "abc"),
        ({"a": 30, "b": 20, "c": 10, "d": 1}, "ab"),
        ({"a": 30, "b": 20, "c": 2, "d": 2}, "a"),
        ({"a": 30, "b": 20, "c": 3, "d": 2}, "ab"),
        ({"a": 30, "b": 20, "c": 1, "": 4}, "ab"),
        ({"a": 30, "b": 20, "": 1}, "a"),
        ({"a": 30, "b": 20, "": 2}, "ab"),
    ],
)
def test_the_smallest_other_group_goes_too_if_few_would_be_left_over(sizes, shown, tmp_path):
    expected = {EVERYONE, *(f"Party: {party}" for party in shown)}
    table = pd.DataFrame({"Party": np.repeat(list(sizes), list(sizes.values()))})
    table = table.assign(Town="", Region="", weight=1, tax="1", later="2")
    [question] = imported(table, tmp_path).questions
    assert question.answers.keys() == question.shifts.keys() == expected

    counted = {f"Party,{party}": size for party, size in sizes.items() if party}
    rows = ["question,attribute,group,option,count"]
    for group, size in (counted | {",everyone": len(table)}).items():
        rows += [f"tax,{group},1,{size}", f"tax,{group},2,0"]
    (tmp_path / "counts.csv").write_text("\n".join(rows))
    coded = codebook(questions=[{"id": "tax", "scale": [1, 2]}])
    assert read_counts(tmp_path / "counts.csv", coded).questions[0].answers.keys() == expected
