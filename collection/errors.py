class Problem(Exception):
    """Something that the user can mend. The message names the cause and the fix."""


class NameTaken(Problem):
    """A new run was asked for under the name of an existing one."""
