"""What to do about a problem, in the admin's words: buttons in place of flags and files."""

from collection.errors import Problem, Remedy
from measurements.analysis.design import Check

REMEDIES = {
    Remedy.RESUME: "Nothing stored is lost: you can carry on from here.",
    Remedy.RETRY: "Mend the cause and carry on, or drop them.",
    Remedy.RAISE_CAP: "Raise the cap.",
    Remedy.GIVE_CAP: "Set a spending cap.",
    Remedy.WAIVE_CAP: "To spend without any limit instead, tick “Spend without a cap”.",
    Remedy.GIVE_EMBEDDING_PRICE: "Give the embedding model’s price on the run’s embeddings page.",
    Remedy.GIVE_PRICE: "Give each a price on the roster, in US dollars per million tokens.",
    Remedy.CHOOSE_EMBEDDER: "Choose a gateway that serves that model.",
    Remedy.NAME_KEY: "Give the gateway a key variable.",
    Remedy.SET_KEY: "The operator must set {variable} and restart the site.",
    Remedy.REPLACE_KEY: "The operator must put a valid key in {variable}.",
    Remedy.CARRY: "Carry it into a new run.",
    Remedy.GIVE_BATTERY: "Choose the questions that it answers, or upload their file.",
    Remedy.NAME_COLUMNS: "If yours is called otherwise, write {column}=YOURS under “Column names”.",
    Remedy.SAY_NUMBERS: "Say which under “An answer’s number counts the options”.",
    Remedy.NAME_QUIZ: "Give it a quiz of its own.",
    Remedy.GIVE_PEOPLE: "It is not a shipped one. Upload it as the people file.",
    Remedy.MARK_UNLISTED: "If such a name works all the same, mark it as unlisted on the roster.",
    Remedy.ONE_NAME_A_MODEL: (
        "Drop the name that got the wrong model, and resume. "
        "Once the server has its own model loaded, ask it in a new run."
    ),
    Remedy.LARGER_BUDGET: "Start a new run with a larger budget, or resume to carry on regardless.",
}
FIXES = {
    "complete": "Collect what is pending, retry the failures, or drop the model with a reason.",
    "hosts": (
        "If the server is its own host, give its gateway a host label. "
        "Then look up the hosts again, or drop the model with a reason."
    ),
    "raw_replies": (
        "Replies from a table can be previewed and downloaded. "
        "For display, give them a source record, or ask the models in a new run."
    ),
    "source": "Add the source record. Without one, the run can be previewed and downloaded.",
    "samples": "Collect what is pending.",
    "embeddings": "Embed the replies, at a gateway that serves the embedding model.",
    "readings": "Read the replies again, which asks no model anything.",
    "quiz": "A quiz needs questions that are marked for it, and a scored model. "
    "Any other run can still be downloaded.",
}


def for_editors(message: object) -> str:
    return message.told(REMEDIES) if isinstance(message, Problem) else str(message)


def fix_for(check: Check) -> str:
    return FIXES.get(check.name, check.fix)
