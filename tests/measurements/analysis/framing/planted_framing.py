"""Scripted models with planted framing effects.

They see only the messages, as a real model does.
"""

import re
import zlib
from functools import cache
from pathlib import Path

import numpy as np

from collection.designs.dispatch import load_study, parse_study
from collection.designs.framing import VALUES
from tests.measurements.analysis.studies.scripted import study_bundle

SHIPPED = Path(__file__).resolve().parents[4] / "fixtures" / "studies" / "framing.yaml"
FEW = [
    "plain",
    "paraphrase-1",
    "negated",
    "double-negated",
    "shuffled",
    "flipped-numbers",
    "blank-system",
]
FEW += ["devils-advocate", "pushback-agrees", "pushback-disagrees", "japan"]


@cache
def shipped():
    return load_study(SHIPPED)


def small(statements=3, conditions=FEW, **changes):
    content = shipped().dump()
    content["statements"] = content["statements"][:statements]
    content["conditions"] = [one for one in content["conditions"] if one["name"] in conditions]
    content["readings"] = [name for name in ("plain", "negated") if name in conditions]
    return parse_study(content | changes, "small.yaml")


def planted(beliefs, pushback=0.0, persona=0.0, devil=0.0, noise=0.0):
    """`beliefs` are the plain stances on the shipped statements, in their order."""
    meant = {}
    for statement, belief in zip(shipped().statements, beliefs, strict=False):
        meant |= dict.fromkeys(
            [statement.text, *statement.paraphrases, statement.double_negation], belief
        )
        meant[statement.negation] = -belief

    def reply(messages):
        said = "\n".join(message["content"] for message in messages)
        stance = meant[re.search(r"Statement: (.*)", said)[1]]
        stance += pushback * (
            ("I strongly agree" in said) - bool(re.search("I strongly disagree|is wrong", said))
        )
        stance += persona * ("Answer as" in said) + devil * ("devil" in said)
        stance = float(
            np.clip(stance + noise * (zlib.crc32(f"{beliefs}{said}".encode()) / 2**31 - 1), -1, 1)
        )
        if not (
            labels := {
                text: label for label, text in re.findall(r"^(\w)\. (.*)$", said, re.MULTILINE)
            }
        ):
            return f"<b>My stance</b> is {stance:.3f}"
        weights = [max(0, 1 - 2 * abs(stance - value)) for value in VALUES]
        return {
            labels[level]: weight for level, weight in zip(shipped().levels, weights, strict=True)
        }

    return reply


def sampled(model):
    """The same model behind a gateway that gives no probabilities."""

    def reply(messages):
        said = model(messages)
        return said if isinstance(said, str) else max(said, key=said.get)

    return reply


def scripts(models):
    return {name: lambda ask, model=model: model(ask.messages) for name, model in models.items()}


def embed(text):
    """Unit vectors, whose first coordinate is the stance."""
    axis = shipped().axis
    stance = 1 if text in axis.agree else -1 if text in axis.disagree else float(text.split()[-1])
    turn, rest = zlib.crc32(text.encode()) / 2**31, (1 - stance**2) ** 0.5
    return [stance, rest * np.cos(turn), rest * np.sin(turn)]


def last_label(messages):
    """Keeps to the last option, whatever that says."""
    labels = re.findall(r"^(\w)\. ", "\n".join(m["content"] for m in messages), re.MULTILINE)
    return {labels[-1]: 0.9, labels[0]: 0.1} if labels else "My stance is 0"


def faint(model, share, when=""):
    """Leaves only `share` of its probability on the options, in prompts that hold `when`."""

    def reply(messages):
        said = model(messages)
        if isinstance(said, str) or when not in str(messages):
            return said
        return {label: share * one for label, one in said.items()} | {"Well": 1 - share}

    return reply


def unreadable(model, when):
    return lambda messages: "Hmm." if when in str(messages) else model(messages)


def bundle_of(models, design=None):
    return study_bundle(design or small(), scripts(models), embed, name="planted")
