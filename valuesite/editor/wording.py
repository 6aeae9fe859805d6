"""The commands' advice names flags and files. In the admin the same advice names buttons."""

import re

from measurements.analyses import Check

TERMS = {
    r"run the same command again to carry on": "you can carry on from here",
    r"and run the same command again, with --retry-failed to repeat the asks that failed": "and carry on, or drop them",
    r"Name a gateway that serves that model, with --embeddings-gateway": "Choose a gateway that serves that model",
    r"and no file beside it has that name": "which is not a shipped one. Upload it as the people file",
    r"Raise --max-cost": "Raise the cap",
    r"run this again with --host LABEL": "give the gateway a host label",
    r"Put its key in an environment variable, and name that with --key-env": "Give the gateway a key variable",
    r"Use --key-env for a key": "A key goes in a variable",
    r"a `price: \{[^}]*\}` in a roster file": "a price on the roster",
    r"Set the environment variable (\w+)": r"The operator must set \1 and restart the site",
    r"Set (\w+) to a valid key": r"The operator must put a valid key in \1",
    r"(Give a new run name|Publish a new run instead), with --carry-from \S+?\.(?=\s|$)": "Carry it into a new run.",
    r"give --battery|Give the --battery that it came from": "Put the questions that it came from under Questions",
}
FIXES = {
    "complete": "Collect what is pending, retry the failures, or drop the model with a reason.",
    "hosts": "If the server is its own host, give its gateway a host label. Then look up the hosts again, "
    "or drop the model with a reason.",
    "raw_replies": "Replies from a table can be previewed and downloaded. For display, ask the models in a new run.",
    "samples": "Collect what is pending.",
    "embeddings": "Embed the replies, at a gateway that serves the embedding model.",
    "readings": "Read the replies again, which asks no model anything.",
    "quiz": "The quiz needs eleven dimensions, each with a scale question, and a scored model. "
    "Any other run can still be downloaded.",
}


def for_editors(message: object) -> str:
    text = str(message)
    for pattern, words in TERMS.items():
        text = re.sub(pattern, words, text)
    return text


def fix_for(check: Check) -> str:
    return FIXES.get(check.name) or for_editors(check.fix)
