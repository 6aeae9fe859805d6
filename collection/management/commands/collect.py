import math
import signal
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from collection.designs import STUDIES
from collection.engine import embedding, steps
from collection.engine.collector import Limits, Stopped, Unstorable, Watch
from collection.engine.progress import dollars, tallies
from collection.engine.reporting import Reporter, estimate_table
from collection.errors import Problem
from collection.gateway import catalogue
from collection.gateway.services import Gateway, resolve
from collection.inputs.battery import Battery
from collection.inputs.protocol import Protocol
from collection.inputs.roster import Entry, Roster
from collection.management.choosing import BatteryCommand
from collection.models import Member, Outcome, Run, State
from collection.runs.opening import open_run
from collection.runs.planning import add_models, discard_untouched


def number(kind: type[float], least: float, most: float = math.inf) -> Callable[[str], float]:
    def checked(text: str) -> float:
        value = kind(text)
        if not (least <= value <= most and math.isfinite(value)):
            raise ArgumentTypeError(
                f"must be at least {least:g}"
                + (f" and at most {most:g}" if most < math.inf else "")
            )
        return value

    checked.__name__ = "whole number" if kind is int else "number"
    return checked


class Command(BatteryCommand):
    help = (
        "Asks models the battery, or a study, through an OpenAI-compatible gateway. "
        "Run it again to resume."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("run", help="the run's name, which appears in links")
        add(
            "--gateway",
            required=True,
            help="vercel, openrouter, openai, or a base URL ending in /v1",
        )
        add(
            "--model",
            action="append",
            default=[],
            help="a model as the gateway names it; may be repeated",
        )
        add(
            "--roster",
            type=Path,
            metavar="FILE",
            help="models, with display names, makers, pins and prices",
        )
        asked = self.add_battery_arguments(parser)
        asked.add_argument(
            "--study", metavar="DESIGN", help=f"{', '.join(STUDIES)}, or a design file"
        )
        add(
            "--carry-from",
            metavar="RUN",
            help="reuse this run's answers where model and question are unchanged",
        )
        add(
            "--host", default="", metavar="LABEL", help="the host to record where replies name none"
        )
        add(
            "--key-env",
            default="",
            metavar="NAME",
            help="the environment variable that holds the key",
        )
        add(
            "--concurrency",
            type=number(int, 1, 512),
            default=Limits.concurrency,
            metavar="N",
            help="requests at once",
        )
        add(
            "--max-tokens",
            type=number(int, 1),
            metavar="N",
            help="the completion budget (default 8,000)",
        )
        add(
            "--choice-tokens",
            type=number(int, 1),
            metavar="N",
            help="a smaller budget for asks that offer options",
        )
        add(
            "--max-cost",
            type=number(float, 0),
            metavar="USD",
            help="the most that the whole run may spend",
        )
        add(
            "--deadline",
            type=number(float, 0.1),
            default=Limits.deadline,
            metavar="SECONDS",
            help="for one request",
        )
        add(
            "--dry-run",
            action="store_true",
            help="count and price the asks, sending only a small pilot",
        )
        add(
            "--pilot",
            type=number(int, 0),
            default=steps.PILOT,
            metavar="N",
            help="a dry run's asks per model",
        )
        add("--unlisted", action="store_true", help="ask names that the gateway does not list")
        add(
            "--open-models",
            action="store_true",
            help="these are open models that you serve yourself",
        )
        add("--retry-failed", action="store_true", help="ask the failed asks again")
        add(
            "--logprobs",
            action="store_true",
            help="also record option probabilities on the quiz questions",
        )
        add(
            "--embeddings-gateway",
            metavar="GATEWAY",
            help="where a study's free text is embedded, if elsewhere",
        )
        add(
            "--embeddings-key-env",
            default="",
            metavar="NAME",
            help="the variable that holds that gateway's key",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        gateway = resolve(
            options["gateway"], host=options["host"].strip(), key_variable=options["key_env"]
        )
        elsewhere = options["embeddings_gateway"]
        embedder = (
            resolve(elsewhere, key_variable=options["embeddings_key_env"]) if elsewhere else gateway
        )
        entries = _entries(options["model"], options["roster"], gateway)
        entries = [self._completed(entry, gateway, options) for entry in entries]
        existed = Run.objects.filter(name=options["run"]).exists()
        run = open_run(
            options["run"],
            battery=self.chosen_battery(options),
            study=options["study"],
            max_tokens=options["max_tokens"],
            choice_tokens=options["choice_tokens"],
            carry_from=options["carry_from"],
            logprobs=options["logprobs"],
            hosted=any(entry.hosted for entry in entries),
            asking=self.chosen_asking(options),
        )
        if run.design == "survey":
            self.announce(Battery.model_validate(run.battery))
            self.announce_design(Protocol.model_validate(run.protocol))
        before = list(run.members.values_list("pk", flat=True))
        try:
            members = self._prepare(run, gateway, entries, options)
        except Problem:
            # A mistyped name must not stay on the roster, where it would hold up publishing.
            discard_untouched(run, before, whole=not existed)
            raise
        limits = Limits(concurrency=options["concurrency"], deadline=options["deadline"])
        reporter = Reporter(run, members, self._say)
        with _interruptible(Watch(reporter, stalled=self._warn)) as watch:
            if options["dry_run"]:
                self._price(run, gateway, members, limits, watch, options["pilot"])
                discard_untouched(run, before, whole=not existed)
                return
            try:
                hostless = steps.collect(run, gateway, members, limits, watch)
                embedding.embed(run, embedder, members, limits, watch)
            except Stopped as stop:
                if not isinstance(stop, Unstorable):
                    reporter.show()
                raise
        reporter.show()
        self._conclude(run, members, hostless)

    def _completed(self, entry: Entry, gateway: Gateway, options: dict[str, Any]) -> Entry:
        """With what the flags say. Whether it is hosted stays open if an earlier entry has said."""
        said: dict[str, Any] = {"unlisted": True} if options["unlisted"] else {}
        runs = [options["run"], options["carry_from"]]
        known = Member.objects.filter(run__name__in=runs, name=entry.name)
        if options["open_models"]:
            said["hosted"] = False
        elif entry.hosted is None and not known.exists():
            asked = entry.variant.of if entry.variant else entry.name
            said["hosted"] = not catalogue.runs_weights(gateway, asked)
            if said["hosted"] and gateway.local:
                self._warn(
                    f"Is {entry.name} an open model that you serve yourself? Then add "
                    "--open-models. A local address may front any model, so it is "
                    "recorded as a hosted one."
                )
        return entry.model_copy(update=said)

    def _prepare(
        self, run: Run, gateway: Gateway, entries: list[Entry], options: dict[str, Any]
    ) -> list[Member]:
        earlier = [
            Entry(name=m.name)
            for m in Member.objects.filter(run__name=run.carried_from, dropped_reason="")
        ]
        entries = entries or [Entry(name=member.name) for member in run.members.all()] or earlier
        if not entries:
            raise Problem("Name the models to ask, with --model or --roster.")
        members = [m for m in add_models(run, entries) if not m.dropped_reason]
        present = set(run.members.values_list("name", flat=True))
        if left := [entry.name for entry in earlier if entry.name not in present]:
            self._warn(
                f"Not carried from {run.carried_from}: {', '.join(left)}. "
                "Name them with --model to keep them."
            )
        if options["retry_failed"]:
            self._say(f"{steps.retry_failed(run, members):,} failed asks are open again.")
        steps.connect(run, gateway, members, self._warn)
        if options["max_cost"] is not None or run.max_cost is not None:
            steps.require_prices(members)
        if options["max_cost"] is not None:
            steps.set_cap(run, options["max_cost"])
        Run.objects.filter(pk=run.pk).update(paused=False)
        pending = run.asks.filter(member__in=members, state=State.PENDING).count()
        self._say(
            f"{run.name}: {pending:,} asks to go, each with a budget of "
            f"{run.protocol['max_tokens']:,} tokens."
        )
        return members

    def _price(
        self,
        run: Run,
        gateway: Gateway,
        members: list[Member],
        limits: Limits,
        watch: Watch,
        pilot: int,
    ) -> None:
        self._say(estimate_table(steps.price_run(run, gateway, members, limits, watch, pilot)))
        run.refresh_from_db(fields=["spent"])
        if run.spent:
            self._say(
                f"Spent so far: {dollars(run.spent)}. "
                "The pilot's replies are kept, and count towards the run."
            )

    def _conclude(self, run: Run, members: list[Member], hostless: int) -> None:
        for tally in tallies(run):
            self._warn(tally.mostly_unreadable)
        if hostless:
            self._warn(
                f"{hostless:,} replies name no host. "
                "Run this again to look them up, or to declare one with --host."
            )
        failed = run.asks.filter(member__in=members, outcome=Outcome.FAILED)
        if last := failed.last():
            news = (
                f"{failed.count():,} asks failed, the last with {last.reason}. "
                "Add --retry-failed to ask them again."
            )
            if any(not member.asks.exclude(outcome=Outcome.FAILED).exists() for member in members):
                raise Problem(news)
            self._warn(news)
        if not run.asks.filter(member__dropped_reason="").exclude(state=State.DONE).exists():
            self._say(f"Every ask is done. Next: publish {run.name}")

    def _say(self, text: str) -> None:
        self.stdout.write(text)
        self.stdout.flush()

    def _warn(self, text: str) -> None:
        if text:
            self.stderr.write(f"Warning: {text}", self.style.WARNING)


def _entries(names: list[str], roster: Path | None, gateway: Gateway) -> list[Entry]:
    """With both, --model picks from the roster or adds to it."""
    listed = (
        [entry.named_for(gateway.name) for entry in Roster.load(roster).models] if roster else []
    )
    described = {entry.name: entry for entry in listed}
    return [
        described.get(name) or Entry.parse({"name": name}, "--model")
        for name in dict.fromkeys(names)
    ] or listed


@contextmanager
def _interruptible(watch: Watch) -> Iterator[Watch]:
    """Ctrl-C lets the replies in flight arrive and be stored."""
    before = {
        s: signal.signal(s, lambda *_: watch.interrupt.set())
        for s in (signal.SIGINT, signal.SIGTERM)
    }
    try:
        yield watch
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
