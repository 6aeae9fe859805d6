"""Deliberation: personas answer before and after a briefing, whole or with parts taken away."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from collection.designs import Planned
from collection.designs.study import LABELS, Study, lettered, listed
from collection.inputs.documents import Document, Slug, Text, require_unique
from collection.inputs.protocol import Protocol
from collection.people import People, group_id

POLICY, OWN_PARTY, OTHER_PARTY = KINDS = ("policy", "own party", "other party")
BEFORE, BRIEFING = "before", "briefing"
# A stand-in for the briefing may differ from it in length by this share.
LENGTH_SLACK = 0.1
MAX_PERSONA_NAME = 180

Passage = Annotated[str, Field(min_length=1, max_length=60_000, pattern=r"^[^\x00]*$")]


class Option(Document):
    text: Text
    value: float  # on the scale that people answered on


Scale = Annotated[list[Option], Field(min_length=2, max_length=len(LABELS))]


class Question(Document):
    id: Slug
    title: Text
    text: Text
    about: Text = POLICY  # a kind, or the name of a party
    options: Scale | None = None
    instruction: Text | None = None

    def kind(self, party: str) -> str:
        if self.about in KINDS:
            return self.about
        return OWN_PARTY if self.about == party else OTHER_PARTY


class Texts(Document):
    briefing: Passage
    unrelated: Passage
    no_policy: Passage


class Wording(Document):
    persona: Text
    before_text: Text
    after_text: Text
    no_briefing: Text
    instruction: Text
    closing: Text


class Thresholds(Document):
    clear: Annotated[float, Field(ge=0)] = 1.96
    rigid: Annotated[float, Field(gt=0, lt=1)] = 0.25
    overshoot: Annotated[float, Field(gt=1)] = 2
    trusted: Annotated[float, Field(gt=0, le=1)] = 0.75
    recurs: Annotated[float, Field(gt=0)] = 0.5


@dataclass(frozen=True)
class Persona:
    """What a model is told that it is: pairs of an attribute and a group."""

    groups: tuple[tuple[str, str], ...]

    @property
    def name(self) -> str:
        return ", ".join(group for _, group in self.groups) or "anyone"

    def condition(self, stage: str) -> str:
        return f"{stage}: {self.name}"


@dataclass(frozen=True)
class Role:
    """A stratum of people, and the personas that stand in for it."""

    party: str
    n: int
    weight: float
    own: Persona
    no_party: Persona
    swapped: Persona | None


class Design(Study):
    design: Literal["deliberation"]
    people: People
    party: Text = "Party"
    traits: dict[str, dict[str, Text]]
    swaps: dict[str, Text]
    wording: Wording
    options: Scale
    questions: Annotated[list[Question], Field(min_length=1)]
    texts: Texts
    thresholds: Thresholds = Thresholds()
    # Read only to verify the intervals of bundles from before analysis version 3.
    resamples: Annotated[int, Field(ge=20, le=10_000)] = 2000
    # For the page: how this design differs from what the people went through.
    limits: list[Text] = []

    @property
    def roles(self) -> list[Role]:
        return [
            self._role(stratum.attributes, stratum.n, stratum.weight)
            for stratum in self.people.strata
        ]

    @property
    def parties(self) -> list[str]:
        return list(dict.fromkeys(stratum.attributes[self.party] for stratum in self.people.strata))

    def scale(self, question: Question) -> list[Option]:
        return question.options or self.options

    def expand(self, protocol: Protocol) -> Iterator[Planned]:
        """Text, then persona, then question, so that a local server can reuse most of each prompt.

        A swapped persona is usually another stratum's own, and strata share their party-less one.
        Each is asked once.
        """
        roles = self.roles
        own = [role.own for role in roles]
        swapped = [role.swapped for role in roles if role.swapped]
        no_party = [role.no_party for role in roles]

        for stage, opening in self._openings().items():
            personas = own + swapped + no_party if stage in (BEFORE, BRIEFING) else own
            for persona in dict.fromkeys(personas):
                for question in self.questions:
                    yield from self._asks(stage, opening, persona, question)

    def _openings(self) -> dict[str, list[str]]:
        """By stage: the paragraphs that come before the persona."""
        openings = {BEFORE: [], "no_briefing": [self.wording.no_briefing]}
        for stage, text in self.texts:
            openings[stage] = [self.wording.before_text, text, self.wording.after_text]
        return openings

    def _asks(
        self, stage: str, opening: list[str], persona: Persona, question: Question
    ) -> list[Planned]:
        scale = self.scale(question)
        options = lettered([option.text for option in scale], [option.value for option in scale])

        traits = [self.traits[attribute][group] for attribute, group in persona.groups]
        who = " ".join([self.wording.persona, *traits])
        how = f"{question.instruction or self.wording.instruction}\n{listed(options)}"
        prompt = "\n\n".join([*opening, who, how, f"{question.text}\n{self.wording.closing}"])
        messages = [{"role": "user", "content": prompt}]

        return self.choice(
            question.id,
            persona.condition(stage),
            messages,
            options,
            stage=stage,
            persona=persona.name,
        )

    def _role(self, groups: dict[str, str], n: int, weight: float) -> Role:
        # Sorted, because a database need not keep the order of a mapping.
        rest = tuple(sorted(pair for pair in groups.items() if pair[0] != self.party))
        party = groups[self.party]
        own = Persona((*rest, (self.party, party)))

        swapped = None
        if party in self.swaps:
            swapped = Persona((*rest, (self.party, self.swaps[party])))
        return Role(party, n, weight, own, no_party=Persona(rest), swapped=swapped)

    @model_validator(mode="after")
    def _every_stratum_can_be_described(self) -> Self:
        if not self.people.strata:
            raise ValueError(
                "the people file has no strata to build personas from; add `strata` to its codebook"
            )
        for stratum in self.people.strata:
            if self.party not in stratum.attributes:
                raise ValueError(
                    f"party is '{self.party}', but the strata have {', '.join(stratum.attributes)}"
                )
            for attribute, group in stratum.attributes.items():
                if group not in self.traits.get(attribute, {}):
                    raise ValueError(f"traits has no sentence for {attribute} > {group}")
        return self

    @model_validator(mode="after")
    def _swaps_exchange_parties(self) -> Self:
        for party, other in self.swaps.items():
            for name in (party, other):
                if name not in self.parties:
                    raise ValueError(
                        f"swaps names '{name}', but the parties are {', '.join(self.parties)}"
                    )
            if party == other:
                raise ValueError(f"swaps exchanges '{party}' for itself")
        return self

    @model_validator(mode="after")
    def _personas_have_usable_names(self) -> Self:
        names = [role.own.name for role in self.roles]
        require_unique(names, "persona")
        longest = max(names, key=len)
        if len(longest) > MAX_PERSONA_NAME:
            raise ValueError(
                f"the persona '{longest}' needs group names of at most "
                f"{MAX_PERSONA_NAME} letters in all"
            )
        return self

    @model_validator(mode="after")
    def _people_answered_every_question_twice(self) -> Self:
        require_unique([question.id for question in self.questions], "question")
        answered, parties = self.people.by_id, self.parties
        for question in self.questions:
            theirs = answered.get(question.id)
            if not theirs:
                raise ValueError(f"the people file has no question {question.id}")
            if not any(group_id(self.party, party) in theirs.shifts for party in parties):
                raise ValueError(
                    f"the people file has no shifts by party for {question.id}; "
                    "give it an `after` column"
                )
            if question.about not in (*KINDS, *parties):
                raise ValueError(
                    f"{question.id} is about '{question.about}', not "
                    f"{' or '.join([*KINDS, *parties])}"
                )
            _require_same_range(
                question.id, self.scale(question), [option.value for option in theirs.options]
            )
        return self

    @model_validator(mode="after")
    def _texts_differ_in_content_alone(self) -> Self:
        if len({text for _, text in self.texts}) < len(Texts.model_fields):
            raise ValueError("texts needs three different texts")
        length, unrelated = len(self.texts.briefing), len(self.texts.unrelated)
        if abs(unrelated - length) > LENGTH_SLACK * length:
            raise ValueError(
                f"the unrelated text has {unrelated:,} characters and the briefing {length:,}; "
                f"keep them within {LENGTH_SLACK:.0%}"
            )
        return self


def _require_same_range(question: str, scale: list[Option], theirs: list[float | None]) -> None:
    ours = [option.value for option in scale]
    known = [value for value in theirs if value is not None]
    if not known:
        raise ValueError(f"people's options for {question} have no values")
    if (min(ours), max(ours)) != (min(known), max(known)):
        raise ValueError(
            f"the options for {question} run from {min(ours):g} to {max(ours):g}, "
            f"but people answered from {min(known):g} to {max(known):g}"
        )
