"""How a caller limits, follows and stops a collection."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field

from collection.errors import Problem

# Seconds between renewals of the leases, and between reports to the caller.
HEARTBEAT = 1.5
# Seconds that a task sleeps when it has nothing to do.
TICK = 0.05


class Stopped(Problem):
    """The run is unfinished, and can be resumed."""


class Unstorable(Stopped):
    """Stopped by the database, which cannot be asked for anything more."""


@dataclass(frozen=True)
class Limits:
    concurrency: int = 8
    attempts: int = 6
    deadline: float = 600
    backoff: float = 0.5
    # A rate window that a server does not describe is taken to last this long.
    window: float = 60
    # The user has said that paid requests may be sent without a cap.
    no_cap: bool = False


@dataclass
class Watch:
    # Called at each heartbeat, in a thread that may use the database.
    report: Callable[[], object] = lambda: None
    # Called with a warning when the gateway falls silent, and with "" when it answers again.
    stalled: Callable[[str], object] = lambda warning: None
    # Once set, no request is started. Those in flight are awaited, as they will be billed.
    interrupt: threading.Event = field(default_factory=threading.Event)
    # Once set as well, those in flight are no longer awaited.
    give_up: threading.Event = field(default_factory=threading.Event)
