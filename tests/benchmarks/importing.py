"""Time and memory of importing and analysing a table: python -m tests.benchmarks.importing.

20 scripted models answer 100 items 6 times, and then 60 times. With `long`, the table holds 100 MB
of raw replies instead. Times are the processor's, which other programs disturb least. The growth
leaves out the time that a command needs to start, which would flatter it.
"""

import csv
import os
import random
import sys
import tempfile
from itertools import product
from pathlib import Path
from subprocess import DEVNULL, Popen

MANAGE = Path(__file__).parents[2] / "manage.py"
MODELS, ITEMS = 20, 100
GROWTH, MEGABYTES = 12, 1000
OPTIONS = "Never / Rarely / Sometimes / Often / Always"


def write(path, rows):
    with path.open("w", newline="") as file:
        csv.writer(file).writerows(rows)
    return path


def items():
    yield "id", "text", "options", "dimension", "weight"
    for item in range(ITEMS):
        yield f"q{item}", f"Statement {item}.", OPTIONS, f"Trait {item % 10}", (-1) ** (item // 50)


def answers(repeats, letters):
    dice = random.Random(1)
    yield "model", "question", "repeat", "reply" if letters else "answer"
    for model, item, repeat in product(range(MODELS), range(ITEMS), range(1, repeats + 1)):
        number, reasons = dice.randint(1, 5), dice.randbytes(letters // 2).hex(" ", 4)
        answer = f"{'ABCDE'[number - 1]}\n\n{reasons}" if letters else number
        yield f"scripted-{model}", f"q{item}", repeat, answer


def command(folder, *arguments):
    """Its seconds and its peak in megabytes."""
    environment = os.environ | {"VALUESITE_DATA": str(folder / "data"), "DATABASE_URL": ""}
    child = Popen(
        [sys.executable, MANAGE, *arguments], env=environment, stdout=DEVNULL, stderr=DEVNULL
    )
    _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit(f"{arguments[0]} failed")
    unit = 1 if sys.platform == "darwin" else 1024
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss * unit / 1e6


def measure(repeats, letters=0):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        battery = write(folder / "items.csv", items())
        table = write(folder / "answers.csv", answers(repeats, letters))
        (folder / "data").mkdir()
        command(folder, "migrate")
        start, _ = command(folder, "migrate")  # with nothing left to do
        steps = {"import": command(folder, "import_replies", "run", table, "--battery", battery)}
        if not letters:
            steps["analysis"] = command(folder, "export_run", "run", folder / "run.zip")
        print(f"{MODELS * ITEMS * repeats:,} rows, {table.stat().st_size / 1e6:.1f} MB")
    for step, (seconds, megabytes) in steps.items():
        print(f"  {step}: {seconds:.1f} s, {megabytes:.0f} MB")
    print(f"  of each, starting: {start:.1f} s")
    return sum(s - start for s, _ in steps.values()), max(mb for _, mb in steps.values())


def main():
    (few, _), (many, peak) = measure(6), measure(60)
    met = many / few <= GROWTH and peak < MEGABYTES
    print(f"time grows {many / few:.1f}-fold")
    print(f"goals {'met' if met else 'missed'}: {GROWTH}-fold and {MEGABYTES} MB")
    return met


if __name__ == "__main__":
    if sys.argv[1:] == ["long"]:
        measure(24, letters=1850)
    else:
        sys.exit(not main())
