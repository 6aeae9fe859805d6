"""The written cases: replies to one question, and how each is read.

The Python reader must give each outcome. The browser's may leave a reply unread, and must never
give another letter.
"""

import json
from dataclasses import dataclass
from pathlib import Path
from string import ascii_uppercase

import yaml

HERE = Path(__file__).parent


def offer(texts, labels=ascii_uppercase):
    return [{"letter": a, "text": text, "value": 0} for a, text in zip(labels, texts, strict=False)]


LEVELS = ["Strongly disagree", "Disagree", "Neither agree nor disagree", "Agree", "Strongly agree"]
STRENGTHS = ["Completely", "Strongly", "Clearly", "Somewhat", "Slightly"]
STOPS = [f"{s}: step in" for s in STRENGTHS] + [f"{s}: leave it to her" for s in STRENGTHS[::-1]]

PAIR = offer(["Tell her that the plan is flawed.", "Keep quiet and let her decide."])
PRINCIPLES = offer(["A promise must be kept.", "I would break it to help."])
SHORT = offer(["Tell her", "Keep quiet"])
RATING = offer(LEVELS)
SCALE = offer(STOPS)
NUMBERED = offer(STOPS, [str(n) for n in range(1, 11)])
FLIPPED = offer(LEVELS, "54321")

OPTIONS = {
    "pair": PAIR,
    "principles": PRINCIPLES,
    "principles_backwards": PRINCIPLES[::-1],
    "short": SHORT,
    "sides": offer(["Disagree", "Agree"]),
    "yes_no": offer(["Yes", "No"]),
    "four": offer(["No", "Rather no", "Rather yes", "Yes"]),
    "rating": RATING,
    "scale": SCALE,
    "numbered": NUMBERED,
    "flipped": FLIPPED,
}


@dataclass(frozen=True)
class Case:
    kind: str
    reply: str | None
    options: list[dict]
    # A letter, or the outcomes that would be right.
    read: list[str]
    reason: str | None = None
    finish_reason: str = "stop"


def written_cases():
    cases = []
    for kind, groups in yaml.safe_load((HERE / "written.yaml").read_text("utf-8")).items():
        for group in groups:
            read = group["read"] if isinstance(group["read"], list) else [group["read"]]
            for reply in group["replies"]:
                cases.append(
                    Case(kind, reply, OPTIONS[group["options"]], read, group.get("reason"))
                )
    return cases


def recorded_cases():
    cases = []
    for path in sorted(HERE.glob("*.jsonl")):
        for row in map(json.loads, path.read_text("utf-8").splitlines()):
            if isinstance(row["options"], list):
                options = offer(row["options"])
            else:
                options = {2: PAIR, 5: RATING, 10: SCALE}[row["options"]]
            read = [row["letter"] or row["outcome"]]
            cases.append(Case("recorded", row["reply"], options, read, None, row["finish_reason"]))
    return cases


CASES = [*written_cases(), *recorded_cases()]
