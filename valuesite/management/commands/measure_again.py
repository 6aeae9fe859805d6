from argparse import ArgumentParser
from collections import defaultdict
from typing import Any

from django.core.management import CommandError, call_command

from collection import commands
from collection.errors import Problem
from collection.management.commands.collect import number
from collection.models import Run
from measurements.models import VALUES
from measurements.pages.history.matchups import Matchup
from measurements.published import runs
from measurements.release import snapshots
from valuesite.editor.forms import free_name
from valuesite.editor.models import Gateway
from valuesite.editor.workflow import again, destinations
from valuesite.editor.workflow.displayed import run_on_display


class Command(commands.Command):
    help = (
        "Asks the models on display afresh, as they were asked before, and says what moved. "
        "It leaves a draft, and never publishes."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("run", nargs="?", help="the draft's name (default: the year and month)")
        add("--max-cost", required=True, type=number(float, 0), metavar="USD")
        add("--quiz", default=VALUES, metavar="SLUG", help=f"default: {VALUES}")
        add("--gateway", help="for every model. Without it, the admin's roster says where to ask")
        add("--host", default="", metavar="LABEL", help="with --gateway, as for collect")
        add("--key-env", default="", metavar="NAME", help="with --gateway, as for collect")

    def handle(self, quiz: str, max_cost: float, **options: Any) -> None:
        source = run_on_display(quiz=quiz)
        if source is None:
            raise Problem(f"No run of a quiz '{quiz}' is on display.")
        given = {name: options[name] for name in ("gateway", "host", "key_env")}
        places = [given] if options["gateway"] else _from_the_roster(source)
        name = options["run"] or free_name(quiz)
        draft = again.open_again(source, name, max_cost)
        for place in places:
            try:
                call_command("collect", name, stdout=self.stdout, stderr=self.stderr, **place)
            except CommandError as error:
                raise Problem(
                    f"{error}\nThe draft {name} is kept. Finish it with collect, or in the admin."
                ) from error
        draft.refresh_from_db()
        snapshots.prepare(draft, self.stderr.write)
        before, after = (runs.preview(Run.named(run.name).snapshot) for run in (source, draft))
        self.stdout.write("\n".join(Matchup(before, after).summary.lines))
        publish = f"publish {name} --quiz {quiz}"
        self.stdout.write(f"{name} is a draft. Review it in the admin, or run: {publish}")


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
