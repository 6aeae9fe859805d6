"""Errors that the user can mend."""

from collections.abc import Mapping
from enum import Enum


class Remedy(Enum):
    """A fix that a terminal and the admin word differently. These are the terminal's words."""

    RESUME = "Nothing stored is lost: run the same command again to carry on."
    RETRY = (
        "Mend the cause and run the same command again, with --retry-failed to repeat "
        "the asks that failed."
    )
    RAISE_CAP = "Raise --max-cost."
    GIVE_CAP = "Give --max-cost USD, the most that the run may spend."
    WAIVE_CAP = "To spend without any limit instead, give --no-cap."
    GIVE_EMBEDDING_PRICE = (
        "Give the embedding model's with --embeddings-price, in US dollars per million tokens."
    )
    GIVE_PRICE = (
        "Give each a `price: {{input: ..., output: ...}}` in a roster file, "
        "in US dollars per million tokens."
    )
    CHOOSE_EMBEDDER = "Name a gateway that serves that model, with --embeddings-gateway."
    NAME_KEY = "Put its key in an environment variable, and name that with --key-env."
    SET_KEY = "Set the environment variable {variable}."
    REPLACE_KEY = "Set {variable} to a valid key."
    CARRY = "Give a new run name, with --carry-from {run}."
    GIVE_BATTERY = "For questions of your own, give --battery."
    NAME_COLUMNS = "If yours is called otherwise, name it: --column {column}=NAME."
    SAY_NUMBERS = (
        "Give --numbers battery if it counts in the battery's order, "
        "or --numbers shown if it counts as the model saw them."
    )
    NAME_QUIZ = "Give it a quiz of its own, with --quiz NAME."
    MARK_UNLISTED = "If such a name works all the same, add --unlisted."
    LARGER_BUDGET = (
        "Start a new run with a larger --max-tokens, or run this again to carry on regardless."
    )
    ONE_NAME_A_MODEL = (
        "Have the server load each name's own model, and start a new run without --carry-from. "
        "Or keep this run, and drop one of the names in the admin."
    )
    GIVE_PEOPLE = "Put that file beside the design."


class Problem(Exception):
    """The message names the cause and the fix. `details` fill the gaps in the remedies' words."""

    def __init__(self, cause: str = "", *remedies: Remedy, **details: str) -> None:
        self.cause, self.remedies, self.details = cause, remedies, details
        super().__init__(self.told({remedy: remedy.value for remedy in remedies}))

    def told(self, words: Mapping[Remedy, str]) -> str:
        fixes = [words[remedy].format(**self.details) for remedy in self.remedies]
        cause = str(self.cause)
        joint = "\n" if "\n" in cause else " "  # after a list, the fix starts a new line
        return joint.join([cause, " ".join(fixes)]) if fixes else cause

    def within(self, place: str) -> "Problem":
        return Problem(f"{place}: {self.cause}", *self.remedies, **self.details)


class NameTaken(Problem):
    """A new run was asked for under the name of an existing one."""
