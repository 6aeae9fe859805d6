"""Runs in a notebook or a script. It needs no settings, database or data folder. See docs/api.md.

Nothing here imports Django. What needs a database is done by the commands, in a process of their
own: see `process`.
"""

from collection.errors import Problem
from valuesite.api.analysing import analyse
from valuesite.api.collecting import collect
from valuesite.api.opening import compare_runs, open_bundle
from valuesite.api.runs import Run
from valuesite.api.shipped import examples

__all__ = ["Problem", "Run", "analyse", "collect", "compare_runs", "examples", "open_bundle"]
