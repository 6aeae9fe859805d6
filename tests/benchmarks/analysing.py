"""`analyse` beside an earlier release's commands: python -m tests.benchmarks.analysing [EARLIER].

EARLIER is a checkout of release 0.2.0, whose `import_replies` and `export_run` take the same
120,000 rows. Both sides start with no database. Times are the processor's, which other programs
disturb least.
"""

import os
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from subprocess import DEVNULL, Popen

from tests.benchmarks.importing import ITEMS, MODELS, answers, items, write

ROOT = Path(__file__).parents[2]
GROWTH, MEGABYTES = 12, 500
# Bytes in one of the units that peak memory is counted in.
UNIT = 1 if sys.platform == "darwin" else 1024
NOTEBOOK = """
import resource, sys
import pandas as pd
from valuesite.api import analyse

analyse(pd.read_csv("answers.csv"), pd.read_csv("items.csv"))
both = resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN
with open("peaks", "w") as file:
    print(sum(resource.getrusage(who).ru_maxrss for who in both), file=file)
"""


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float

    def __str__(self):
        return f"{self.seconds:.1f} s, {self.megabytes:.0f} MB"


def python(folder, checkout, *arguments):
    """Its cost includes that of the processes which it starts."""
    variables = {"PYTHONPATH": str(checkout), "VALUESITE_DATA": "data", "DATABASE_URL": ""}
    child = Popen(
        [sys.executable, *arguments], cwd=folder, env=os.environ | variables, stdout=DEVNULL
    )
    _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit(f"{arguments} failed")
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss * UNIT / 1e6)


def from_a_notebook(folder, repeats):
    """The two processes live at once, so their peaks are added."""
    write(folder / "answers.csv", answers(repeats, letters=0))
    seconds = python(folder, ROOT, "-c", NOTEBOOK).seconds
    cost = Cost(seconds, int((folder / "peaks").read_text()) * UNIT / 1e6)
    print(f"analyse, {MODELS * ITEMS * repeats:,} rows: {cost}")
    return cost


def by_commands(folder, checkout):
    importing = "import_replies", "run", "answers.csv", "--battery", "items.csv"
    first = python(folder, checkout, "-m", "valuesite", *importing)
    second = python(folder, checkout, "-m", "valuesite", "export_run", "run", "run.zip")
    cost = Cost(first.seconds + second.seconds, max(first.megabytes, second.megabytes))
    print(f"the earlier release's two commands: {cost}")
    return cost


def main(earlier=None):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write(folder / "items.csv", items())
        few, many = from_a_notebook(folder, 6), from_a_notebook(folder, 60)
        growth = many.seconds / few.seconds
        print(f"time grows {growth:.1f}-fold")

        goals = {f"{GROWTH}-fold": growth <= GROWTH, f"{MEGABYTES} MB": many.megabytes < MEGABYTES}
        if earlier:
            ratio = many.seconds / by_commands(folder, Path(earlier).resolve()).seconds
            print(f"analyse takes {ratio:.2f} of their time")
            goals["no slower"] = ratio <= 1

    for goal, met in goals.items():
        print(f"goal {'met' if met else 'missed'}: {goal}")
    return all(goals.values())


if __name__ == "__main__":
    sys.exit(not main(*sys.argv[1:]))
