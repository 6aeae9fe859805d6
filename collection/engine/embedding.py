"""The later pass that embeds a study's free-text replies.

Each response is kept raw, as an attempt.
"""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import F

from collection.designs.study import Embeddings, Study
from collection.engine.collector import Limits, Stopped, Watch
from collection.engine.pausing import unless_paused
from collection.errors import Remedy
from collection.gateway.exchange import Line
from collection.gateway.faults import judge
from collection.gateway.responses import embedded, to_embed, unpack
from collection.gateway.retries import retry
from collection.gateway.services import Gateway
from collection.models import Attempt, Kind, Member, Outcome, Run
from collection.runs.planning import inputs_of

BATCH = 32


def wanted(run: Run) -> Embeddings | None:
    asked, _ = inputs_of(run)
    return asked.embeddings() if isinstance(asked, Study) else None


def embed(
    run: Run, gateway: Gateway, members: Sequence[Member], limits: Limits, watch: Watch
) -> None:
    """Does nothing for a design without embeddings.

    Safe to repeat. Raises Stopped when the gateway gives none.
    """
    embeddings = wanted(run)
    if embeddings is None:
        return
    for member in members:
        owners = unembedded(member, embeddings)
        texts = list(owners)
        for start in range(0, len(texts), BATCH):
            _require_going(run, watch)
            request = {"model": embeddings.model, "input": texts[start : start + BATCH]}
            attempts: list[Attempt] = []
            ended = unless_paused(_ask(gateway, request, limits, attempts), run, watch)
            _keep(run, attempts, owners[texts[start]])
            if not ended:
                raise Stopped("Stopped before every reply was embedded.", Remedy.RESUME)
            if attempts[-1].kind != Kind.EMBEDDING:
                raise Stopped(
                    f"{gateway.name} gave no embeddings from {embeddings.model} "
                    f"({attempts[-1].error}).",
                    Remedy.CHOOSE_EMBEDDER,
                    Remedy.RESUME,
                )


def unembedded(member: Member, embeddings: Embeddings) -> dict[str, int]:
    """Each text that has no vector yet, with an ask to file it under.

    Each model has its own copy of the anchors.
    """
    asks = (
        member.asks.filter(outcome=Outcome.ANSWERED, letter=None)
        .order_by("pk")
        .values_list("reply", "pk")
    )
    owners = {to_embed(reply): pk for reply, pk in asks if reply}
    if owners:
        owners = dict.fromkeys(embeddings.anchors, min(owners.values())) | owners
    for request in Attempt.objects.filter(ask__member=member, kind=Kind.EMBEDDING).values_list(
        "request", flat=True
    ):
        for text in request["input"] if request["model"] == embeddings.model else ():
            owners.pop(text, None)
    return owners


def _require_going(run: Run, watch: Watch) -> None:
    run.refresh_from_db(fields=["paused", "spent", "max_cost"])
    if watch.interrupt.is_set() or run.paused:
        raise Stopped("Stopped before every reply was embedded.", Remedy.RESUME)
    if run.max_cost is not None and run.spent > run.max_cost:
        raise Stopped(
            "The spending cap is reached before every reply was embedded.",
            Remedy.RAISE_CAP,
            Remedy.RESUME,
        )


async def _ask(
    gateway: Gateway, request: dict[str, Sequence[str]], limits: Limits, attempts: list[Attempt]
) -> None:
    line = Line(gateway, limits.deadline)

    async def once(last: bool) -> float | None:
        attempt = await line.post("embeddings", request)
        attempts.append(attempt)
        if attempt.status == 200 and embedded(request, attempt.body):
            attempt.kind = Kind.EMBEDDING
            return None
        verdict = judge(attempt)
        cause = verdict.cause or "no vectors"
        attempt.error = cause.replace("a completion", "a vector for each text")
        return verdict.wait if verdict.passing else None

    try:
        await retry(once, limits.attempts, limits.backoff)
    finally:
        await line.close()


@transaction.atomic
def _keep(run: Run, attempts: list[Attempt], ask: int) -> None:
    Run.objects.select_for_update(no_key=True).get(pk=run.pk).require_draft()
    for attempt in attempts:
        attempt.ask_id = ask
    Attempt.objects.bulk_create(attempts)
    cost = sum(
        unpack(attempt.status, attempt.headers, attempt.body).cost or 0 for attempt in attempts
    )
    Run.objects.filter(pk=run.pk).update(spent=F("spent") + cost)
