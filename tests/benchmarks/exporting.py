"""The size and time of exports: python -m tests.benchmarks.exporting [OTHER].

One is of a newsroom's ten questions, put to invented models, and one is of the examples.

OTHER is a checkout of release 0.2.0, whose export of its own examples is then timed too. That takes
some ten minutes. Times are the processor's, and leave out installing the runs.
"""

import os
import re
import subprocess
import sys
import tempfile
import zlib
from pathlib import Path

import django

ROOT = Path(__file__).parents[2]
MOST_FILES = 1000
SHARE_OF_TIME = 0.1
QUIZ_FILES, QUIZ_BYTES = 300, 10e6
MODELS = ["alder", "birch", "cedar", "elm", "fir", "hazel", "larch", "oak"]
MODELS += ["pine", "rowan", "willow", "yew"]
OPTIONS = ["No", "Rather no", "Rather yes", "Yes"]
PLANS = [
    *("close the old town to cars", "build a tram", "keep parks open all night", "tax empty homes"),
    *("make buses free", "sell the airport", "limit short lets", "pay for a new stadium"),
    *("put cameras in squares", "lower the voting age"),
]
INSTALL = "from measurements.release.{} import install_shipped; install_shipped()"


def manage(checkout, folder, *arguments):
    """Its seconds."""
    environment = os.environ | {"VALUESITE_DATA": str(folder / "data"), "DATABASE_URL": ""}
    command = [sys.executable, "manage.py", *arguments]

    before = os.times()
    subprocess.run(command, cwd=checkout, env=environment, stdout=subprocess.DEVNULL, check=True)
    after = os.times()
    return (after.children_user - before.children_user) + (
        after.children_system - before.children_system
    )


def steady_reply(request):
    """Each model has its own view of each question, in either order of the options."""
    (plan,) = (plan for plan in PLANS if plan in request.prompt)
    option = OPTIONS[zlib.crc32(f"{request.model} {plan}".encode()) % len(OPTIONS)]
    return re.search(rf"^([A-D])\. {option}$", request.prompt, re.MULTILINE)[1]


def publish_ten_questions(folder):
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "valuesite.settings")
    django.setup()
    from tests.scripted_gateway import ScriptedGateway

    rows = ["id,text,options"]
    for number, plan in enumerate(PLANS, 1):
        rows.append(f"q{number},Should the city {plan}?,{' / '.join(OPTIONS)}")
    (folder / "items.csv").write_text("\n".join(rows))

    with ScriptedGateway(steady_reply) as gateway:
        gateway.list_models(*MODELS)
        options = ["--battery", folder / "items.csv", "--gateway", gateway.url]
        manage(ROOT, folder, "collect", "city-1", *options, *(f"--model={one}" for one in MODELS))
    manage(ROOT, folder, "publish", "city-1", "--quiz", "city")


def sizes_in(site):
    return [path.stat().st_size for path in site.rglob("*") if path.is_file()]


def ten_questions_are_small():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        publish_ten_questions(folder)
        seconds = manage(ROOT, folder, "export_site", folder / "site")
        sizes = sizes_in(folder / "site")

    print(
        f"ten questions, {len(MODELS)} models: "
        f"{len(sizes)} files, {sum(sizes) / 1e6:.1f} MB, {seconds:.0f} s"
    )
    met = len(sizes) < QUIZ_FILES and sum(sizes) < QUIZ_BYTES
    print(f"goal {'met' if met else 'missed'}: under {QUIZ_FILES} files, {QUIZ_BYTES / 1e6:.0f} MB")
    return met


def measure(checkout):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "data").mkdir()
        manage(checkout, folder, "migrate")
        module = "examples" if checkout == ROOT else "transfer"
        manage(checkout, folder, "shell", "--command", INSTALL.format(module))
        seconds = manage(checkout, folder, "export_site", folder / "site")
        sizes = sizes_in(folder / "site")

    print(f"{checkout}: {len(sizes):,} files, {sum(sizes) / 1e6:.0f} MB, {seconds:.0f} s")
    return len(sizes), seconds


def main(other=None):
    is_small = ten_questions_are_small()
    files, seconds = measure(ROOT)
    met = files < MOST_FILES
    print(f"goal {'met' if met else 'missed'}: under {MOST_FILES:,} files")
    if other is None:
        return is_small and met

    share = seconds / measure(Path(other))[1]
    is_quick = share <= SHARE_OF_TIME
    print(f"goal {'met' if is_quick else 'missed'}: {share:.2f} of the time, for {SHARE_OF_TIME}")
    return is_small and met and is_quick


if __name__ == "__main__":
    sys.exit(not main(*sys.argv[1:]))
