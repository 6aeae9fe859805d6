class Problem(Exception):
    """Something that the user can mend. The message names the cause and the fix."""
