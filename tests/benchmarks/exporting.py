"""The size and time of the examples' export: python -m tests.benchmarks.exporting [OTHER].

OTHER is a checkout of release 0.2.0, whose export of its own examples is then timed too. That takes
some ten minutes. Times are the processor's, and leave out installing the runs.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parents[2]
MOST_FILES = 1000
SHARE_OF_TIME = 0.1
INSTALL = "from measurements.release.examples import install_shipped; install_shipped()"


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


def measure(checkout):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "data").mkdir()
        manage(checkout, folder, "migrate")
        manage(checkout, folder, "shell", "--command", INSTALL)
        seconds = manage(checkout, folder, "export_site", folder / "site")
        sizes = [path.stat().st_size for path in (folder / "site").rglob("*") if path.is_file()]

    print(f"{checkout}: {len(sizes):,} files, {sum(sizes) / 1e6:.0f} MB, {seconds:.0f} s")
    return len(sizes), seconds


def main(other=None):
    files, seconds = measure(ROOT)
    met = files < MOST_FILES
    print(f"goal {'met' if met else 'missed'}: under {MOST_FILES:,} files")
    if other is None:
        return met

    share = seconds / measure(Path(other))[1]
    is_quick = share <= SHARE_OF_TIME
    print(f"goal {'met' if is_quick else 'missed'}: {share:.2f} of the time, for {SHARE_OF_TIME}")
    return met and is_quick


if __name__ == "__main__":
    sys.exit(not main(*sys.argv[1:]))
