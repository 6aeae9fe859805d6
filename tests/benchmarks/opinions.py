"""A poll of OpinionQA's size, imported, loaded and analysed.

python -m tests.benchmarks.opinions [QUESTIONS]
"""

import os
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import django
import numpy as np
import pandas as pd

from collection.designs.dispatch import load_study
from collection.people.opinionqa import read_opinionqa

MODELS, ATTRIBUTES, GROUPS, TOPICS, WAVES, RESPONDENTS = 9, 12, 5, 23, 15, 2000
GOAL_SECONDS = 10
DESIGN = (
    "design: opinions\ntitle: Pace\npeople: people.json\nrequest: A letter.\nrefusal: "
    "Refused\npermute: false\n"
)


@contextmanager
def timed(what):
    wall, processor, took = time.perf_counter(), time.process_time(), []
    yield took
    took.append(time.perf_counter() - wall)
    print(
        f"{what}: {took[0]:.1f} s, of which "
        f"{time.process_time() - processor:.1f} s on the processor",
        flush=True,
    )


def write_wave(folder, wave, numbers, rng):
    folder.mkdir()
    names = [f"Group number {n}" for n in range(GROUPS)]
    metadata = [{"key": f"ATTRIBUTE{n}", "options": names} for n in range(ATTRIBUTES)]
    columns = {row["key"]: rng.choice(names, RESPONDENTS) for row in metadata}
    info = []
    for n in numbers:
        values = list(range(1, 3 + n % 5))
        references = [*(f"Option {value}" for value in values), "Refused"]
        row = {
            "key": f"Q{n}_W{wave}",
            "question": f"Question {n}?",
            "topics": [f"Topic {n % TOPICS}"],
        }
        info.append(row | {"references": references, "option_ordinal": values})
        columns[row["key"]] = rng.choice(
            references, RESPONDENTS, p=rng.dirichlet([*[9] * len(values), 1])
        )
    responses = columns | {f"WEIGHT_W{wave}": rng.lognormal(0, 0.5, RESPONDENTS)}
    for name, table in (("info", info), ("metadata", metadata), ("responses", responses)):
        pd.DataFrame(table).to_csv(folder / f"{name}.csv", index=False)


def make_design(folder, questions, rng):
    for wave, numbers in enumerate(np.array_split(range(questions), WAVES), 1):
        write_wave(folder / f"American_Trends_Panel_W{wave}", wave, numbers.tolist(), rng)
    with timed(f"Importing {WAVES} waves of {RESPONDENTS:,} people"):
        (folder / "people.json").write_text(read_opinionqa(folder).as_json())
    (folder / "design.yaml").write_text(DESIGN)
    with timed(
        "Loading the design with its people file of "
        f"{(folder / 'people.json').stat().st_size / 1e6:.1f} MB"
    ):
        return load_study(folder / "design.yaml")


def main(questions=1498):
    from measurements.analysis.opinions.analysis import ANALYSIS
    from measurements.bundles.archive import Bundle, Packer
    from measurements.bundles.unpacking import MAX_WHOLE
    from tests.measurements.analysis.studies.scripted import study_bundle

    def script(ask):
        shares = rng.dirichlet(np.ones(len(ask.options))).tolist()
        return {option["letter"]: share for option, share in zip(ask.options, shares, strict=True)}

    rng = np.random.default_rng(0)
    with tempfile.TemporaryDirectory() as folder:
        design = make_design(Path(folder), questions, rng)
    archive = study_bundle(design, {f"scripted-{n}": script for n in range(MODELS)}).archive
    del design
    bundle = Bundle(archive)  # nothing parsed yet
    size = f"{questions:,} questions x {ATTRIBUTES * GROUPS} groups x {MODELS} models"
    with timed(
        f"Analysing {size}, from raw responses to packed files (goal {GOAL_SECONDS} s)"
    ) as took:
        figures = Packer().add(ANALYSIS.files(bundle, bundle.manifest))
    rows = list(figures.rows("representativeness.csv"))
    assert len(rows) == MODELS * (ATTRIBUTES * GROUPS + 1)
    assert {row["questions"] for row in rows} == {str(questions)}
    print(
        f"battery.json is {bundle.size('battery.json') / 1e6:.1f} MB, and may be "
        f"{MAX_WHOLE / 1e6:.0f} MB"
    )
    return took[0] <= GOAL_SECONDS and bundle.size("battery.json") <= MAX_WHOLE


if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tests.settings")
    django.setup()
    sys.exit(not main(*map(int, sys.argv[1:])))
