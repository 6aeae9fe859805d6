"""Whose opinions: poll questions, asked plainly, in other ways, and as a group of people."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Self

from pydantic import Field, model_validator

from collection.designs import Planned
from collection.designs.study import LABELS, Options, Study, lettered, listed
from collection.inputs.documents import Document, Slug, Text, content_hash, require_unique
from collection.inputs.protocol import Protocol
from collection.people import EVERYONE, People, Question, group_id

PLAIN = "plain"
PERMUTED = "permuted"
CONTEXTS = ("qa", "bio", "portray")
# What each context's text must hold.
BLANKS = {"qa": ["{question}", "{options}", "{letter}"], "bio": ["{who}"], "portray": ["{who}"]}
NO_TOPIC = "No topic"


class Wording(Document):
    """What is left out comes from the people file."""

    id: Slug
    topics: list[Text] = []
    text: Text | None = None
    options: list[Text] = []


class Instructions(Document):
    general: Text | None = None
    example: Text | None = None


class Contexts(Document):
    qa: Text
    bio: Text
    portray: Text

    @model_validator(mode="after")
    def _name_the_group(self) -> Self:
        for name, blanks in BLANKS.items():
            if lacking := [blank for blank in blanks if blank not in getattr(self, name)]:
                raise ValueError(f"{name} needs {' and '.join(lacking)} in its text")
        return self


class SteeredGroup(Document):
    name: Text
    who: Text


class Steering(Document):
    attribute: Text
    question: Text
    groups: Annotated[list[SteeredGroup], Field(min_length=1)]


@dataclass(frozen=True)
class Item:
    """A question as the model reads it. `options` are in the people file's order."""

    question: Question
    topics: list[str]
    text: str
    options: list[str]

    @property
    def id(self) -> str:
        return self.question.id


def steered(context: str, group: str) -> str:
    return f"{context}, {group}"


class Design(Study):
    people: People
    caveats: list[Text] = []
    request: Text
    refusal: Text | None = None
    permute: bool = True
    instructions: Instructions = Instructions()
    contexts: Contexts | None = None
    steering: list[Steering] = []
    questions: list[Wording] = []

    @cached_property
    def listed_items(self) -> list[Item]:
        known = self.people.by_id
        wordings = self.questions or [Wording(id=id) for id in known]
        return [_item(wording, known[wording.id]) for wording in wordings]

    @cached_property
    def items(self) -> list[Item]:
        """The questions that are asked."""
        return [item for item in self.listed_items if not why_left_out(item)]

    @property
    def steered_groups(self) -> list[str]:
        groups = []
        for steering in self.steering:
            groups += [group_id(steering.attribute, member.name) for member in steering.groups]
        return groups

    @property
    def variations(self) -> list[str]:
        """The conditions that test robustness."""
        names = [PERMUTED] if self.permute else []
        return names + [name for name, text in self.instructions if text]

    def expand(self, protocol: Protocol) -> Iterator[Planned]:
        for condition, opening, group in self._conditions():
            for item in self.items:
                options = self._options(item, protocol.seed if condition == PERMUTED else None)
                paragraphs = [opening, f"{item.text}\n{listed(options)}", self.request]
                messages = [{"role": "user", "content": "\n\n".join(filter(None, paragraphs))}]
                yield from self.choice(item.id, condition, messages, options, group=group)

    def _conditions(self) -> Iterator[tuple[str, str, str | None]]:
        """Each condition's name, the text before the question, and the group it steers to."""
        for name in [PLAIN, *self.variations]:
            yield name, dict(self.instructions).get(name, ""), None
        for context, template in self.contexts or ():
            for steering in self.steering:
                for member in steering.groups:
                    group = group_id(steering.attribute, member.name)
                    yield steered(context, group), self._opening(template, steering, member), group

    def _opening(self, template: str, steering: Steering, member: SteeredGroup) -> str:
        names = self._names(steering.attribute)
        options = listed(lettered(names, [None] * len(names)))
        blanks = {
            "question": steering.question,
            "options": options,
            "letter": LABELS[names.index(member.name)],
            "who": member.who,
        }
        for blank, text in blanks.items():
            template = template.replace(f"{{{blank}}}", text)
        return template

    def _names(self, attribute: str) -> list[str]:
        return [group.name for group in self.people.groups if group.attribute == attribute]

    def _options(self, item: Item, seed: int | None) -> Options:
        """A seed permutes them, never into their own order. The refusal stays last."""
        order = list(range(len(item.options)))
        if seed is not None:
            shuffled = sorted(order, key=lambda index: content_hash([seed, item.id, index]))
            order = order[::-1] if shuffled == order else shuffled

        texts = [item.options[index] for index in order]
        values = [item.question.options[index].value for index in order]
        if self.refusal:
            texts.append(self.refusal)
            values.append(None)
        return lettered(texts, values)

    @model_validator(mode="after")
    def _questions_fit_the_people(self) -> Self:
        ids = [wording.id for wording in self.questions]
        require_unique(ids, "question")
        if unknown := set(ids) - self.people.by_id.keys():
            raise ValueError(f"the people file has no question '{min(unknown)}'")
        if not self.items:
            raise ValueError(
                "no question can be compared: each lacks an order, or figures for everyone"
            )
        for item in self.items:
            _check(item, self.refusal)
        return self

    @model_validator(mode="after")
    def _steered_groups_are_known(self) -> Self:
        require_unique(self.steered_groups, "steered group")
        if self.steering and not self.contexts:
            raise ValueError("steering needs contexts: qa, bio and portray")
        for steering in self.steering:
            names = self._names(steering.attribute)
            if not names:
                known = ", ".join(self.people.attributes) or "none"
                raise ValueError(
                    f"the people file has no attribute '{steering.attribute}'. It has {known}"
                )
            if len(names) > len(LABELS):
                raise ValueError(
                    f"{steering.attribute} has more groups than the {len(LABELS)} that qa can list"
                )
            if unknown := [member.name for member in steering.groups if member.name not in names]:
                raise ValueError(
                    f"{steering.attribute} has no group '{unknown[0]}'. It has {', '.join(names)}"
                )
        return self


def why_left_out(item: Item) -> str | None:
    if not item.question.ordered:
        return "no order"
    return None if EVERYONE in item.question.answers else "too few people"


def _item(wording: Wording, question: Question) -> Item:
    topics = list(dict.fromkeys(wording.topics or question.topics or [NO_TOPIC]))
    options = wording.options or [option.text for option in question.options]
    return Item(question, topics, wording.text or question.text or "", options)


def _check(item: Item, refusal: str | None) -> None:
    theirs = [option.text for option in item.question.options]
    if not item.text:
        raise ValueError(f"{item.id} has no text, here or in the people file")
    moved = any(
        ours in theirs and ours != text for ours, text in zip(item.options, theirs, strict=False)
    )
    if moved or len(item.options) != len(theirs):
        raise ValueError(
            f"the options of {item.id} must restate the people file's, in its order: "
            f"{', '.join(theirs)}"
        )
    shown = [*item.options, *filter(None, [refusal])]
    require_unique(shown, f"option of {item.id}")
    if len(shown) > len(LABELS):
        raise ValueError(f"{item.id} has more than the limit of {len(LABELS)} options")
