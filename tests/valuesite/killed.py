"""`python -m tests.valuesite.killed SQL COMMAND...` runs a command, and kills it with -9 just after
that statement.
"""

import os
import signal
import sys

from django.db.backends.signals import connection_created

from valuesite.cli import main


def kill_after(execute, sql, *rest):
    result = execute(sql, *rest)
    if statement in sql:
        os.kill(os.getpid(), signal.SIGKILL)
    return result


def watch(connection, **_):
    connection.execute_wrappers[:] = [kill_after]


if __name__ == "__main__":
    statement = sys.argv.pop(1)
    connection_created.connect(watch)
    main()
