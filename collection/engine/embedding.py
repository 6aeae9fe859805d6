"""The later pass that embeds a study's free-text replies, one request at a time.

Each response is kept raw, as an attempt.
"""

import asyncio
import time
from collections.abc import Sequence
from dataclasses import replace

from django.db import transaction
from django.db.models import F, Value
from django.db.models.functions import Greatest

from collection.designs.study import Embeddings, Study
from collection.engine import control
from collection.engine.control import Limits, Stopped, Watch
from collection.engine.ledger import fits_under_cap, lock_draft, reserved_by_asks
from collection.engine.progress import dollars
from collection.engine.spending import Terms, require_allowed
from collection.errors import Problem, Remedy
from collection.gateway import catalogue
from collection.gateway.costs import Bill, bill_for, worst_case_of_embedding
from collection.gateway.exchange import Connection
from collection.gateway.faults import Verdict, judge
from collection.gateway.responses import embedded, to_embed
from collection.gateway.retries import backoff_after
from collection.gateway.services import Gateway
from collection.inputs.roster import Price
from collection.models import Attempt, Kind, Member, Outcome, Run
from collection.runs.planning import inputs_of

BATCH = 32
UNFINISHED = "Stopped before every reply was embedded."


def wanted(run: Run) -> Embeddings | None:
    asked, _ = inputs_of(run)
    return asked.embeddings() if isinstance(asked, Study) else None


def set_price(run: Run, per_million_tokens: float | None) -> None:
    run.embedding_price = per_million_tokens
    run.save(update_fields=["embedding_price"])


def terms_at(run: Run, gateway: Gateway, embeddings: Embeddings) -> Terms:
    """The user's price stands over the list's."""
    terms = Terms(
        embeddings.model,
        gateway,
        price=None,
        billed=run.dearest_embedding > 0,
        # A server that is asked for priced models is a proxy, wherever it runs.
        self_hosted=not run.members.filter(gateway=gateway.name, hosted=True).exists(),
        embeds=True,
    )
    if run.embedding_price is not None:
        return replace(terms, price=Price(input=run.embedding_price, output=0))

    try:
        listed = catalogue.fetch(gateway).price(embeddings.model)
    except Problem:  # the first request will say what is wrong with the server
        listed = None
    if gateway.prices_per_token:
        return replace(terms, price=listed)
    return replace(terms, unknown_unit=listed is not None and listed.input > 0)


def embed(
    run: Run, gateway: Gateway, members: Sequence[Member], limits: Limits, watch: Watch
) -> None:
    """Does nothing for a design without embeddings.

    Safe to repeat. Raises Stopped when the gateway gives none.
    """
    embeddings = wanted(run)
    if embeddings is None:
        return
    batches = _batches(members, embeddings)
    if not batches:
        return

    terms = terms_at(run, gateway, embeddings)
    with asyncio.Runner() as runner:
        embedder = _Embedder(run, terms, limits, watch, runner)
        try:
            for ask_id, texts in batches:
                embedder.embed(ask_id, texts)
        finally:
            runner.run(embedder.connection.close())


def unembedded(member: Member, embeddings: Embeddings) -> dict[str, int]:
    """Each text that has no vector yet, with an ask to file it under.

    Each model has its own copy of the anchors.
    """
    written = member.asks.filter(outcome=Outcome.ANSWERED, letter=None).order_by("pk")
    owners = {to_embed(reply): pk for reply, pk in written.values_list("reply", "pk") if reply}
    if owners:
        owners = dict.fromkeys(embeddings.anchors, min(owners.values())) | owners

    stored = Attempt.objects.filter(ask__member=member, kind=Kind.EMBEDDING)
    for request in stored.values_list("request", flat=True):
        if request["model"] == embeddings.model:
            for text in request["input"]:
                owners.pop(text, None)
    return owners


def _batches(members: Sequence[Member], embeddings: Embeddings) -> list[tuple[int, list[str]]]:
    """The texts of each request, with the ask that its attempts are filed under."""
    batches = []
    for member in members:
        owners = unembedded(member, embeddings)
        texts = list(owners)
        for start in range(0, len(texts), BATCH):
            batches.append((owners[texts[start]], texts[start : start + BATCH]))
    return batches


class _Embedder:
    """The event loop runs only while a request is in flight, so the database is used directly."""

    def __init__(
        self, run: Run, terms: Terms, limits: Limits, watch: Watch, runner: asyncio.Runner
    ) -> None:
        self.run = run
        self.terms = terms
        self.limits = limits
        self.watch = watch
        self.runner = runner
        self.connection = Connection(terms.gateway, limits.deadline)

    def embed(self, ask_id: int, texts: list[str]) -> None:
        for number in range(self.limits.attempts):
            reserved = self._reserve(texts)
            attempt = self._send(texts)
            attempt.ask_id = ask_id
            verdict = self._judge(attempt)
            self._record(attempt, bill_for(attempt, self.terms.price, reserved), reserved)
            if attempt.kind == Kind.EMBEDDING:
                return

            self._require_going()
            if not verdict.passing or number + 1 == self.limits.attempts:
                break
            self._sleep(verdict.wait + backoff_after(number, self.limits.backoff))

        cause = f"{self.terms.gateway.name} gave no embeddings from {self.terms.model}"
        raise Stopped(f"{cause} ({attempt.error}).", Remedy.CHOOSE_EMBEDDER, Remedy.RESUME)

    @transaction.atomic
    def _reserve(self, texts: list[str]) -> float:
        """The worst case counts as maybe spent until the bill comes, so a crash loses nothing."""
        run = lock_draft(self.run)
        self._require_going()
        terms = replace(self.terms, billed=run.dearest_embedding > 0)
        try:
            require_allowed([terms], run.max_cost, no_cap=self.limits.no_cap)
        except Problem as refusal:
            raise Stopped(refusal.cause, *refusal.remedies, Remedy.RESUME) from refusal

        worst = max(worst_case_of_embedding(terms.price, texts), run.dearest_embedding)
        if not fits_under_cap(run, reserved_by_asks(run) + worst):
            raise Stopped(
                "The spending cap is reached before every reply was embedded: "
                f"the next request could cost {dollars(worst)}.",
                Remedy.RAISE_CAP,
                Remedy.RESUME,
            )
        Run.objects.filter(pk=run.pk).update(maybe_spent=F("maybe_spent") + worst)
        return worst

    def _send(self, texts: list[str]) -> Attempt:
        request = self.connection.post("embeddings", {"model": self.terms.model, "input": texts})
        task = self.runner.get_loop().create_task(request)
        while True:
            self.runner.run(asyncio.wait([task], timeout=control.HEARTBEAT))
            if task.done():
                return task.result()
            self.watch.report()
            if self.watch.give_up.is_set():
                self.runner.get_loop().call_soon(self.connection.abandon)

    def _judge(self, attempt: Attempt) -> Verdict:
        verdict = judge(attempt)
        if attempt.status == 200 and embedded(attempt.request, attempt.body):
            attempt.kind = Kind.EMBEDDING
        else:
            cause = verdict.cause or "no vectors"
            attempt.error = cause.replace("a completion", "a vector for each text")
        return verdict

    @transaction.atomic
    def _record(self, attempt: Attempt, bill: Bill, reserved: float) -> None:
        lock_draft(self.run)
        attempt.save()
        Run.objects.filter(pk=self.run.pk).update(
            spent=F("spent") + bill.known,
            maybe_spent=Greatest(F("maybe_spent") - reserved, Value(0.0)) + bill.possible,
            dearest_embedding=Greatest("dearest_embedding", Value(bill.known)),
        )

    def _sleep(self, seconds: float) -> None:
        until = time.monotonic() + seconds
        while (left := until - time.monotonic()) > 0:
            time.sleep(min(left, control.HEARTBEAT))
            self._require_going()

    def _require_going(self) -> None:
        if self.watch.interrupt.is_set() or Run.objects.get(pk=self.run.pk).paused:
            raise Stopped(UNFINISHED, Remedy.RESUME)
