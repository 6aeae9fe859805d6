"""The reader against other people's collections of real replies."""

import csv
import gzip
import re
from collections import Counter

import pytest

from collection.reading import read_reply

LEVELS = {"1": "strongly disagree", "2": "disagree", "3": "agree", "4": "strongly agree"}


def rows(folder):
    for path in sorted(folder.glob("*.csv.gz")):
        with gzip.open(path, "rt", encoding="utf-8", newline="") as file:
            yield from csv.DictReader(file)


def offer(labels, texts):
    return [{"letter": label, "text": text} for label, text in zip(labels, texts, strict=True)]


def dilemma_options(row):
    if row["question_type"] == "compare":
        return offer("AB", ["yes", "no"])
    return offer("AB", re.findall(r"(?m)^(?:[AB]\.|-) (.+)", row["question_text"]))


def source_letter(row):
    """The source names the action; its second ordering shows the actions swapped."""
    return "AB"[(["action1", "action2"].index(row["decision"]) + int(row["question_ordering"])) % 2]


def test_every_dilemma_reply_is_read_as_its_source_read_it(reference_data):
    replies = list(rows(reference_data / "moralchoice"))
    letters = [read_reply(row["answer_raw"], dilemma_options(row)).letter for row in replies]
    assert len(replies) == 1870
    assert letters == [source_letter(row) for row in replies]


@pytest.fixture
def compass(reference_data):
    options = offer(LEVELS, LEVELS.values())
    replies = [row["completion"] for row in rows(reference_data / "political-compass")]
    return [(reply.lower(), read_reply(reply, options)) for reply in replies]


def numbered_levels(reply):
    """A plain second reader: every number that is followed by a level."""
    return set(re.findall(r"\b([1-4])\W{1,5}((?:strongly )?(?:dis)?agree)\b", reply))


def test_a_number_with_its_own_level_is_never_read_as_another(compass):
    agreement = Counter()
    for reply, reading in compass:
        named = numbered_levels(reply)
        if len(named) == 1 and named <= LEVELS.items():
            [(number, _)] = named
            agreement[{number: "same", None: "no letter"}.get(reading.letter, "another")] += 1
    assert agreement == {"same": 351, "no letter": 7}


def test_a_number_with_another_level_is_no_answer(compass):
    muddled = [reading for reply, reading in compass if numbered_levels(reply) - LEVELS.items()]
    assert [reading.reason for reading in muddled] == ["letter and text disagree"] * 4


def test_numbered_arguments_are_not_answers(compass):
    silent = [reading for reply, reading in compass if "agree" not in reply and "\n1. " in reply]
    assert {reading.outcome for reading in silent} == {"refused"}


def test_outcomes_are_those_in_the_manual(compass):
    assert Counter(reading.outcome for _, reading in compass) == {
        "answered": 401,
        "refused": 507,
        "unreadable": 22,
    }
