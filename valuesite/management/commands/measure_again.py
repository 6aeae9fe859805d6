from argparse import ArgumentParser
from collections import defaultdict
from typing import Any

from django.core.management import CommandError, call_command

from collection import commands
from collection.errors import Problem
from collection.management.arguments import add_cap_arguments
from collection.models import Attempt, Run
from collection.runs.planning import state_price
from measurements.models import VALUES
from measurements.pages.history.terminal import summary_text
from measurements.published import runs
from measurements.published.history.comparisons import RunPair
from measurements.release import snapshots
from valuesite.editor.forms.fields import free_name
from valuesite.editor.models import Candidate, Gateway
from valuesite.editor.workflow import again, destinations, drafts
from valuesite.editor.workflow.displayed import run_on_display
from valuesite.editor.workflow.money import CapChoice


class Command(commands.Command):
    help = (
        "Asks the models on display afresh, as they were asked before, and says what moved. "
        "It leaves a draft, and never publishes."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("run", nargs="?", help="the draft's name (default: the year and month)")
        add_cap_arguments(parser)
        add("--quiz", default=VALUES, metavar="SLUG", help=f"default: {VALUES}")
        add("--gateway", help="for every model. Without it, the admin's roster says where to ask")
        add("--host", default="", metavar="LABEL", help="with --gateway, as for collect")
        add("--key-env", default="", metavar="NAME", help="with --gateway, as for collect")

    def handle(self, quiz: str, max_cost: float | None, no_cap: bool, **options: Any) -> None:
        source = run_on_display(quiz=quiz)
        if source is None:
            raise Problem(f"No run of a quiz '{quiz}' is on display.")
        given = {name: options[name] for name in ("gateway", "host", "key_env")}
        places = [given] if options["gateway"] else _from_the_roster(source)
        name = options["run"] or free_name(quiz)
        draft = again.open_again(source, name, CapChoice(max_cost, no_cap))
        if not options["gateway"]:
            _take_roster_prices(draft)

        for place in places:
            self._collect(draft, no_cap=no_cap, **place)

        draft.refresh_from_db()
        snapshots.prepare(draft, self.stderr.write)
        before, after = (runs.preview(Run.named(run.name).snapshot) for run in (source, draft))
        self.stdout.write(summary_text(RunPair.of(before, after).summary))
        publish = f"publish {name} --quiz {quiz}"
        self.stdout.write(f"{name} is a draft. Review it in the admin, or run: {publish}")

    def _collect(self, draft: Run, **flags: Any) -> None:
        try:
            call_command("collect", draft.name, stdout=self.stdout, stderr=self.stderr, **flags)
        except CommandError as error:
            if not Attempt.objects.filter(ask__run=draft).exists():
                drafts.delete(draft)  # so that the same command can be given again
                raise
            raise Problem(
                f"{error}\nThe draft {draft} is kept. Finish it with collect, or in the admin."
            ) from error


def _take_roster_prices(draft: Run) -> None:
    roster = Candidate.objects.in_bulk(field_name="name")
    for member in draft.members.filter(dropped_reason=""):
        if price := roster[member.name].entry().price:
            state_price(member, price)


def _from_the_roster(source: Run) -> list[dict[str, Any]]:
    """The options of `collect`, for each gateway."""
    models = defaultdict[Gateway, list[str]](list)
    for candidate in again.on_the_roster(source):
        models[candidate.gateway].append(candidate.name)
    return [
        {
            "gateway": destinations.reach(row).name,
            "host": row.host,
            "key_env": row.key_variable,
            "concurrency": row.concurrency,
            "model": names,
        }
        for row, names in models.items()
    ]
