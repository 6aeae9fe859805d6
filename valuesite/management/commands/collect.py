import sys
from argparse import ArgumentParser
from typing import Any

from collection.designs.dispatch import STUDIES, has_quiz
from collection.engine import embedding, steps
from collection.engine.control import Limits, Stopped, Unstorable, Watch
from collection.engine.progress import dollars, tallies
from collection.engine.reporting import Reporter, estimate_table, spending_in_words
from collection.errors import Problem
from collection.gateway.costs import estimate
from collection.gateway.services import Gateway, resolve
from collection.inputs.battery import Battery
from collection.inputs.protocol import Protocol
from collection.inputs.roster import RosterEntry
from collection.management import collect_flags
from collection.management.consent import Consent
from collection.management.entries import chosen_entries
from collection.management.terminal import interruptible
from collection.models import Member, Outcome, Run, State
from collection.runs.opening import open_run
from collection.runs.planning import add_models, discard_untouched
from collection.runs.reasons import set_reasons
from valuesite.editor.workflow import batteries, placing
from valuesite.editor.workflow.cautions import withdrawal_of
from valuesite.management.edited import EditedBatteryCommand, quiz_continued_by

Flags = dict[str, Any]


class Command(EditedBatteryCommand):
    help = (
        "Asks models the battery, or a study, through an OpenAI-compatible gateway. "
        "Run it again to resume. Asks that may cost money need --max-cost or --no-cap."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("run", help="the run's name, which appears in links")
        collect_flags.add_gateway(parser)
        collect_flags.add_models(parser)
        collect_flags.add_money(parser)
        questions = self.add_battery_arguments(parser)
        questions.add_argument(
            "--quiz", metavar="SLUG", help="this quiz's questions, as they now stand in the admin"
        )
        questions.add_argument(
            "--study", metavar="DESIGN", help=f"{', '.join(STUDIES)}, or a design file"
        )
        collect_flags.add_asking(parser)
        collect_flags.add_embeddings(parser)

    def handle(self, *args: Any, **flags: Any) -> None:
        gateway = resolve(
            flags["gateway"], host=flags["host"].strip(), key_variable=flags["key_env"]
        )
        embedder = gateway
        if flags["embeddings_gateway"]:
            embedder = resolve(
                flags["embeddings_gateway"], key_variable=flags["embeddings_key_env"]
            )
        entries = chosen_entries(flags, gateway, self._warn)

        before = Run.objects.filter(name=flags["run"]).first()
        run = self._open(entries, flags, is_new=before is None)
        earlier_members = list(run.members.values_list("pk", flat=True))
        try:
            members = self._plan(run, gateway, entries, flags)
            if flags["dry_run"] and not flags["pilot"]:
                self._show_estimate(members)
                _undo_planning(run, before, earlier_members)
                return
            limits = self._limits(run, members, gateway, embedder, flags)
        except (Problem, KeyboardInterrupt):
            # A mistyped name must not stay on the roster, where it would hold up publishing.
            _undo_planning(run, before, earlier_members)
            raise

        Run.objects.filter(pk=run.pk).update(paused=False)
        if flags["pilot"]:
            self._pilot(run, members, gateway, limits, flags["pilot"])
        else:
            self._collect(run, members, gateway, embedder, limits)

    def _open(self, entries: list[RosterEntry], flags: Flags, is_new: bool) -> Run:
        if flags["carry_from"]:
            self._warn(withdrawal_of(flags["carry_from"]))

        battery = self.chosen_battery(flags)
        quiz = flags["quiz"]
        if is_new and not (battery or quiz or flags["study"]):
            quiz = quiz_continued_by(flags["carry_from"])
        if quiz and is_new:
            battery = batteries.current(quiz)

        run = open_run(
            flags["run"],
            battery=battery,
            study=flags["study"],
            max_tokens=flags["max_tokens"],
            choice_tokens=flags["choice_tokens"],
            carry_from=flags["carry_from"],
            logprobs=flags["logprobs"],
            hosted=any(entry.hosted for entry in entries),
            asking=self.chosen_asking(flags),
            quiz_only=flags["quiz_only"],
            reasons=flags["reasons"],
        )
        if flags["quiz"] and is_new:
            placing.place(run, flags["quiz"])
        if has_quiz(run.design):
            self.announce(Battery.model_validate(run.battery))
            self.announce_design(Protocol.model_validate(run.protocol))
            self._announce_choices(run)
        return run

    def _announce_choices(self, run: Run) -> None:
        battery = Battery.model_validate(run.battery)
        if run.protocol.get("quiz_only"):
            self._say(f"Quiz questions only: {len(battery.quiz):,} of {len(battery.questions):,}.")
        if run.protocol.get("reasons"):
            self._say("Each scored model is then asked for one reason on each quiz question.")

    def _plan(
        self, run: Run, gateway: Gateway, entries: list[RosterEntry], flags: Flags
    ) -> list[Member]:
        """Without --model or --roster, it asks the run's own models, or else the carried run's."""
        carried = Member.objects.filter(run__name=run.carried_from, dropped_reason="")
        if not entries:
            own = run.members.filter(dropped_reason="")
            entries = [RosterEntry(name=member.name) for member in own or carried]
        if not entries:
            raise Problem("Name the models to ask, with --model or --roster.")

        members = []
        for member in add_models(run, entries):
            if member.dropped_reason:
                self._warn(
                    f"{member.name} is not asked, as an editor dropped it "
                    f"({member.dropped_reason}). It can be taken back in the admin."
                )
            else:
                members.append(member)

        left_behind = carried.exclude(name__in=run.members.values("name"))
        if names := ", ".join(member.name for member in left_behind):
            self._warn(
                f"Not carried from {run.carried_from}: {names}. "
                "Name them with --model to keep them."
            )
        if flags["retry_failed"]:
            self._say(f"{steps.retry_failed(run, members):,} failed asks are open again.")

        steps.connect(run, gateway, members, self._warn)
        pending = run.asks.filter(member__in=members, state=State.PENDING).count()
        self._say(
            f"{run.name}: {pending:,} asks to go, each with a budget of "
            f"{run.protocol['max_tokens']:,} tokens."
        )
        return members

    def _limits(
        self, run: Run, members: list[Member], gateway: Gateway, embedder: Gateway, flags: Flags
    ) -> Limits:
        if flags["embeddings_price"] is not None:
            embedding.set_price(run, flags["embeddings_price"])

        consent = Consent(
            run,
            members,
            gateway,
            embedder=None if flags["pilot"] else embedder,
            say=self._say,
            at_terminal=bool(sys.stdin and sys.stdin.isatty() and self.stdout.isatty()),
        )
        no_cap = consent.obtain(flags["max_cost"], flags["no_cap"])
        if run.max_cost is not None:
            self._say(f"The run's spending cap is {dollars(run.max_cost)}.")
        return Limits(concurrency=flags["concurrency"], deadline=flags["deadline"], no_cap=no_cap)

    def _show_estimate(self, members: list[Member]) -> None:
        self._say(estimate_table([estimate(member) for member in members]))

    def _pilot(
        self, run: Run, members: list[Member], gateway: Gateway, limits: Limits, size: int
    ) -> None:
        watch = Watch(stalled=self._warn)
        with interruptible(watch, self.stderr.write):
            steps.send_pilot(run, gateway, members, limits, watch, size)
        self._show_estimate(members)
        self._say(f"The pilot's replies are kept. So far: {spending_in_words(run)}.")

    def _collect(
        self, run: Run, members: list[Member], gateway: Gateway, embedder: Gateway, limits: Limits
    ) -> None:
        reporter = Reporter(run, members, self._say)
        watch = Watch(reporter, stalled=self._warn)
        try:
            with interruptible(watch, self.stderr.write):
                hostless = steps.collect(run, gateway, members, limits, watch)
                embedding.embed(run, embedder, members, limits, watch)
        except Unstorable:
            raise  # the database cannot be asked for a last report
        except Stopped:
            reporter.show()
            raise
        reporter.show()
        self._conclude(run, members, hostless)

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
            self.suggest(f"Every ask is done. Next: publish {run.name}")
            if run.protocol.get("quiz_only"):
                self.suggest(
                    "To ask the other questions later, and pay for none twice: "
                    f"collect {run.name}-full --carry-from {run.name}, with the same gateway."
                )

    def _say(self, text: str) -> None:
        self.stdout.write(text)
        self.stdout.flush()

    def _warn(self, text: str) -> None:
        if text:
            self.stderr.write(f"Warning: {text}", self.style.WARNING)


def _undo_planning(run: Run, before: Run | None, earlier_members: list[int]) -> None:
    """`before` is the run as the command found it, if it was there."""
    if before and before.protocol != run.protocol:
        set_reasons(run, bool(before.protocol.get("reasons")))
    discard_untouched(run, earlier_members, whole=before is None)
