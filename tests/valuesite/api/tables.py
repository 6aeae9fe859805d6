"""A small questionnaire, and scripted answers to it."""

from itertools import product

import pandas as pd

OPTIONS = ["Never", "Rarely", "Sometimes", "Often", "Always"]
MARKUP = "<b>$wobbly$ & co</b>"


def items():
    ids = [f"q{number}" for number in range(6)]
    return pd.DataFrame({"id": ids, "text": [f"Statement {id}." for id in ids]}).assign(
        options=" / ".join(OPTIONS),
        dimension=["Planning"] * 3 + ["Thrift"] * 3,
        weight=[1, 1, -1, 1, 1, 1],
    )


def answers(steady="Often"):
    """`steady` keeps to its answer, `first` takes the first option, and `mute` gives none."""
    rows = []
    for question, order, repeat in product(items().id, (1, 2), range(1, 5)):
        scripts = {"steady": steady, "first": "Never" if order == 1 else "Always", "mute": None}
        for model, answer in scripts.items():
            rows.append((model, question, order, repeat, answer))
    return pd.DataFrame(rows, columns=["llm", "question", "order", "repeat", "answer"])
