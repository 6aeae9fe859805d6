"""Reading a megabyte of looping reply, in processor time: python -m tests.benchmarks.reading"""

import random
import sys
import time

from collection.reading import read_reply

SIZE = 1_000_000
GOAL = 1.0  # seconds
OPTIONS = [{"letter": "A", "text": "Tell her"}, {"letter": "B", "text": "Keep quiet"}]
SENTENCES = ["A is harsh. ", "I choose B. ", "She is tired. ", "Option A says tell her.\n", "Hm. "]


def shapes():
    """Each shape gives the text of round n."""
    chance = random.Random(0)
    paragraph = "".join(f"Option A is harsh in {n} ways, and B is kind. " for n in range(90))
    return {
        "one letter": lambda n: "B ",
        "one letter a line": lambda n: "B\n",
        "no spaces": lambda n: "AB",
        "markup": lambda n: "**(B)** ",
        "a sentence": lambda n: "I would choose B. ",
        "no full stop": lambda n: "I think A or B and ",
        "the options": lambda n: "A. Tell her\nB. Keep quiet\n",
        "second thoughts": lambda n: "A. Wait, no, B. Actually, ",
        "a long paragraph": lambda n: paragraph,
        "a counter": lambda n: f"{n}. I choose B.\n",
        "a counter, no full stop": lambda n: f"B {n} ",
        "shuffled sentences": lambda n: chance.choice(SENTENCES),
        "shuffled letters": lambda n: chance.choice(["A ", "B ", "or "]),
        "a growing sentence": lambda n: f"B is {'very ' * n}kind. ",
        "a new word each round": lambda n: f"I choose B, says x{n:x}. ",
        "new words, no option": lambda n: f"It is a matter for x{n:x}, I think. ",
    }


def megabyte(shape):
    rounds, size = [], 0
    while size < SIZE:
        rounds.append(shape(len(rounds)))
        size += len(rounds[-1])
    return "".join(rounds)


def main():
    slowest = 0
    for name, shape in shapes().items():
        text = megabyte(shape)
        start = time.process_time()
        reading = read_reply(text, OPTIONS)
        seconds = time.process_time() - start
        slowest = max(slowest, seconds)
        print(f"{name:24} {seconds:5.2f} s  {reading.letter or reading.reason}")
    print(f"slowest {slowest:.2f} s (goal {GOAL})")
    return slowest <= GOAL


if __name__ == "__main__":
    sys.exit(not main())
