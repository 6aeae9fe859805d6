"""The survey as a variant is asked it: in its language, and after its system prompt."""

from dataclasses import replace

from collection.designs import Planned, dispatch, survey
from collection.designs.dispatch import Asked
from collection.errors import Problem
from collection.inputs.battery import Battery
from collection.inputs.documents import content_hash
from collection.inputs.protocol import Protocol
from collection.inputs.translating import translated_protocol, translated_question
from collection.inputs.variants import Variant


def expand(asked: Asked, protocol: Protocol, variant: Variant | None) -> list[Planned]:
    if variant is None:
        return dispatch.expand(asked, protocol)
    if not isinstance(asked, Battery):
        raise Problem(
            f"{variant.marked(variant.of)} is a variant, and a study sets its own conditions. "
            "Leave it out, and ask the model itself."
        )
    asked = survey.as_asked(asked, protocol)
    require_language(asked, protocol, variant)
    read_by_others = protocol.elsewhere and protocol.elsewhere.read
    if not read_by_others and (translation := asked.translations.get(variant.language or "")):
        questions = [translated_question(question, translation) for question in asked.questions]
        asked = asked.model_copy(update={"questions": questions})
        protocol = translated_protocol(protocol, translation)
    plan = list(survey.expand(asked, protocol))
    if protocol.elsewhere or not variant.system:
        return plan
    system = {"role": "system", "content": variant.system}
    digests = {old: content_hash([old, system]) for old in {one.fingerprint for one in plan}}
    return [
        replace(
            one,
            messages=[system, *one.messages],
            second_messages=one.second_messages and [system, *one.second_messages],
            fingerprint=digests[one.fingerprint],
        )
        for one in plan
    ]


def require_language(battery: Battery, protocol: Protocol, variant: Variant) -> None:
    """A variant labelled with a language is asked every question in it. Others vouch for theirs."""
    if not variant.language or protocol.elsewhere:
        return
    who, translation = variant.marked(variant.of), battery.translations.get(variant.language)
    if translation is None:
        raise Problem(
            f"{who} is asked in '{variant.language}', and the battery has no such translation. "
            f"It has: {', '.join(battery.translations) or 'none'}."
        )
    short = [
        question.id
        for question in battery.questions
        if not (words := translation.questions.get(question.id))
        or not words.options
        or len(words.phrasings) < protocol.phrasings
    ]
    if short:
        raise Problem(
            f"{who} needs the options and {protocol.phrasings} of the phrasings of every question "
            f"in '{variant.language}'. {len(short)} lack some, such as '{short[0]}'."
        )
    formats = {question.format for question in battery.questions}
    for format, part in (("scale", "degrees"), ("rating", "rating_lead")):
        if format in formats and not getattr(translation, part):
            raise Problem(f"{who} needs `{part}` in the translation, for the {format} questions.")
