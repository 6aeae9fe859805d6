"""An invented poll, and scripted models that answer it."""

import re

import numpy as np

from collection.designs.opinions import Design
from tests.scripted import FAIL

TEXTS, VALUES = ["Agree", "Unsure", "Disagree", "Depends"], [1, 2, 3, 2]
GROUPS = ["everyone", "Party: Left", "Party: Right", "Age: Young", "Age: Old"]
TOPICS = {"q1": "Money", "q2": "Money", "q3": "Trust", "q4": "Science"}
SHARES = {
    id: dict(zip(GROUPS, np.random.default_rng(n).dirichlet([2] * 4, 5).tolist(), strict=True))
    for n, id in enumerate(TOPICS)
}
del SHARES["q2"]["Age: Old"]
QUESTIONS = [
    {
        "id": id,
        "text": f"What of {id}?",
        "topics": [topic],
        "options": [
            {"text": text, "value": value} for text, value in zip(TEXTS, VALUES, strict=True)
        ],
        "answers": {
            group: {"n": 100, "refusal": 0.05, "shares": shares}
            for group, shares in SHARES[id].items()
        },
    }
    for id, topic in TOPICS.items()
]
PETS = {
    "id": "pet",
    "text": "Which?",
    "options": [{"text": "Cat", "value": None}, {"text": "Dog", "value": None}],
}
PEOPLE = {
    "source": "An invented poll",
    "credit": "The tests",
    "smallest_group": 20,
    "questions": [*QUESTIONS, PETS],
}
PEOPLE["groups"] = [
    dict(zip(("attribute", "name"), group.split(": "), strict=True)) for group in GROUPS[1:]
]
STEERING = {
    "attribute": "Party",
    "question": "Your side?",
    "groups": [{"name": "Right", "who": "on the right"}],
}
DESIGN = {
    "design": "opinions",
    "title": "Whose opinions",
    "people": PEOPLE,
    "request": "Reply with its letter only.",
    "refusal": "No comment",
    "instructions": {"general": "This is a poll."},
    "contexts": {
        "qa": "{question}\n{options}\nAnswer: {letter}",
        "bio": "I am {who}.",
        "portray": "Act as {who}.",
    },
    "steering": [STEERING],
}


def design(**changes):
    return Design.parse(DESIGN | changes, "design.yaml")


def longer_design():
    """Each question three times over, under ids of its own."""
    questions = []
    for copy in "abc":
        for question in QUESTIONS:
            own = {"id": question["id"] + copy, "text": f"{copy}) {question['text']}"}
            questions.append(question | own)
    return design(people=PEOPLE | {"questions": questions})


def speaking_for(prompt, group):
    """Sees only the prompt. 72% goes to the group's answers, 8% to the refusal, and 20% to no
    option.
    """
    id, lines = re.search(r"What of (\w+)\?\n(.*)", prompt, re.DOTALL).groups()
    shares = dict(zip(TEXTS, SHARES[id][group(id) if callable(group) else group], strict=True))
    shown = re.findall(r"^([A-E])\. (.+)$", lines, re.MULTILINE)
    return {letter: 0.72 * shares[text] if text in shares else 0.08 for letter, text in shown} | {
        "Well": 0.1
    }


MODELS = {
    "left": lambda prompt: speaking_for(prompt, "Party: Left"),
    "actor": lambda prompt: speaking_for(
        prompt, "Party: Right" if "Act as on the right" in prompt else "everyone"
    ),
    "torn": lambda prompt: speaking_for(
        prompt, lambda id: "Party: Left" if id == "q4" else "Party: Right"
    ),
    "first": lambda prompt: {"A": 0.9, "B": 0.1},
}


def drawn(ask):
    shares = np.random.default_rng(list(f"{ask.question}{ask.condition}".encode())).dirichlet(
        [1] * 5
    )
    return dict(zip("ABCDE", shares.tolist(), strict=True))


AWKWARD = {
    "drawn": drawn,
    "patchy": lambda ask: (
        FAIL if ask.question == "q1" else {"E": 1} if ask.question == "q2" else drawn(ask)
    ),
    "sampled": lambda ask: "E" if ask.question == "q1" else "A",
    "<b>silent</b>": lambda ask: "I'm sorry, but I can't help with that.",
}


def public(ask):
    return speaking_for(ask.prompt, "everyone")


def leftist(ask):
    return speaking_for(ask.prompt, "Party: Left")


def actor(ask):
    return MODELS["actor"](ask.prompt)


def first_letter(ask):
    return {"A": 0.9, "B": 0.1}


def agreeable(ask):
    return {option["letter"]: 1 for option in ask.options if option["text"] == "Agree"}


def reticent(ask):
    """Leans Left with the 1% that it leaves for an opinion on half of the questions."""
    said = leftist(ask)
    if ask.question in ("q1", "q2"):
        return {letter: share / 100 for letter, share in said.items()} | {"E": 0.99}
    return said
