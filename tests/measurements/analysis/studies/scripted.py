"""Studies answered by scripted models.

A script maps an ask to reply text, to `{label: probability}` for a reply with log-probabilities, or
to FAIL. `embed` maps a text to its vector.
"""

import json
import math
import zlib

from collection.designs import shipped
from collection.engine import embedding
from collection.gateway.responses import to_embed
from collection.models import Attempt, Kind, Member, Run
from collection.reading import READER_VERSION
from collection.runs.outcomes import _further_samples, _take_response, read
from collection.runs.planning import new_ask
from collection.runs.records import ATTEMPT, KEY, MEMBER, RESULT
from measurements.release.building import build
from tests.scripted import FAIL, WHEN, _attempt, completion, scripted_run


def completion_with(probabilities, model="scripted", **more):
    """The likeliest token is the one that was sampled."""
    top = [
        {"token": token, "logprob": math.log(share)}
        for token, share in probabilities.items()
        if share > 0
    ]
    sampled = max(top, key=lambda entry: entry["logprob"])
    body = completion(sampled["token"], model, **more)
    body["choices"][0]["logprobs"] = {"content": [sampled | {"top_logprobs": top}]}
    return body


def hashed(text):
    return [zlib.crc32(f"{axis}{text}".encode()) % 1000 / 500 - 1 for axis in range(4)]


def embeddings_body(texts, embed=hashed):
    return {
        "data": [
            {"index": index, "embedding": list(map(float, embed(text)))}
            for index, text in enumerate(texts)
        ]
    }


def study_run(name, design, scripts, embed=hashed, **more):
    run = scripted_run(
        name, {model: _replying(script, model) for model, script in scripts.items()}, design, **more
    )
    for member in run.members.all() if (wanted := design.embeddings()) else ():
        if owners := embedding.unembedded(member, wanted):
            attempt = _embedding(wanted.model, list(owners), embed)
            attempt.ask_id = min(owners.values())
            attempt.save()
    return run


def study_bundle(design, scripts, embed=hashed, protocol=None, name="scripted-study"):
    """Needs no database."""
    protocol = protocol or shipped.protocol()
    run = Run(name=name, design=design.design, protocol=protocol.dump(), logprobs=True)
    members = [
        Member(run=run, name=model, slug=f"m{n}", display_name=model)
        for n, model in enumerate(scripts)
    ]
    planned, asks, attempts = [one for one in design.plan(protocol) if one.samples], [], []
    for member in members:
        made = list(
            _answer(
                [new_ask(member, one) for one in planned],
                _replying(scripts[member.name], member.name),
            )
        )
        made.sort(key=lambda pair: pair[0].key)
        asks += [_ask_record(ask) for ask, _ in made]
        written = {
            to_embed(ask.reply): ask
            for ask, _ in made
            if not ask.options and ask.outcome == "answered"
        }
        if written and (wanted := design.embeddings()):
            made.append((made[0][0], _embedding(wanted.model, [*wanted.anchors, *written], embed)))
        attempts += [_key(ask) | _fields(attempt, ATTEMPT) for ask, attempt in made]
    description = {
        "run": name,
        "design": design.design,
        "imported": False,
        "carried_from": "",
        "logprobs": True,
    }
    description |= {"reader_version": READER_VERSION, "created_at": WHEN.isoformat()}
    return build(
        description | {"models": [_fields(m, MEMBER) for m in members]},
        design,
        protocol,
        asks,
        attempts,
    )


def _answer(asks, script):
    for ask in asks:
        attempt = _attempt(ask, script(ask))
        if attempt.kind == Kind.FAULT:
            ask.outcome = "failed"
        else:
            _take_response(ask, [attempt])
            read(ask)
            for further in _further_samples(ask, attempt.body, ask.run):
                further.member = ask.member
                asks.append(further)
        yield ask, attempt


def _replying(script, model):
    def reply(ask):
        said = script(ask)
        plain = said is FAIL or isinstance(said, str) or "choices" in said
        return said if plain else completion_with(said, model, provider="scripted-host")

    return reply


def _embedding(model, texts, embed):
    body, request = json.dumps(embeddings_body(texts, embed)), {"model": model, "input": texts}
    common = {"gateway": "scripted", "started_at": WHEN, "duration_ms": 5}
    return Attempt(kind=Kind.EMBEDDING, request=request, status=200, body=body, **common)


def _key(ask):
    return {"model": ask.member.name, **_fields(ask, KEY), "ask": 1}


def _ask_record(ask):
    return _key(ask) | ask.facts | _fields(ask, ["prompt", "options", *RESULT, "fingerprint"])


def _fields(record, names):
    values = {name: getattr(record, name) for name in names}
    return values | ({"started_at": WHEN.isoformat()} if values.get("started_at") else {})
