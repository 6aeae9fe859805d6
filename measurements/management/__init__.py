import os


def operator() -> str:
    """Who the log names for a change made from a terminal."""
    return f"{os.environ.get('USER', 'someone')} (command line)"
