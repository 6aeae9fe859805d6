"""The data dictionary's form, and the files that a bundle of any design has.

Writers take their columns from here.
"""

from dataclasses import dataclass, field, replace
from typing import Any, Literal

from measurements.bundles import fields
from measurements.bundles.fields import Fields

LICENCE = "CC BY 4.0"
LICENCE_URL = "https://creativecommons.org/licenses/by/4.0/"


@dataclass(frozen=True)
class Column:
    name: str
    type: Literal["text", "integer", "number", "boolean", "json"]
    meaning: str
    # The analysis version that added it. An older bundle is not asked for it.
    since: int = 1


@dataclass(frozen=True)
class File:
    name: str
    about: str
    columns: tuple[Column, ...] = ()
    # The columns that name a row.
    key: tuple[str, ...] = ()
    since: int = 1
    # By path: what lies within its JSON. These describe the file, and no writer reads them.
    fields: Fields = field(default_factory=dict, compare=False)

    def holding(self, *more: Fields) -> "File":
        return replace(self, fields={k: v for one in (self.fields, *more) for k, v in one.items()})

    @property
    def header(self) -> list[str]:
        return [column.name for column in self.columns]

    def as_of(self, version: int) -> "File":
        return replace(self, columns=tuple(c for c in self.columns if c.since <= version))

    def added_after(self, version: int) -> set[str]:
        return {column.name for column in self.columns if column.since > version}


def table(name: str, about: str, key: list[Column], *columns: Column, since: int = 1) -> File:
    return File(name, about, (*key, *columns), tuple(column.name for column in key), since)


def text(name: str, meaning: str) -> Column:
    return Column(name, "text", meaning)


def integer(name: str, meaning: str) -> Column:
    return Column(name, "integer", meaning)


def number(name: str, meaning: str) -> Column:
    return Column(name, "number", meaning)


def boolean(name: str, meaning: str) -> Column:
    return Column(name, "boolean", meaning)


def nested(name: str, meaning: str) -> Column:
    return Column(name, "json", meaning)


MODEL = text("model", "The model's name on the roster, as it was requested.")
QUESTION = text("question", "The question's id in battery.json.")
PHRASING = integer("phrasing", "Which wording of the question, from 1.")
ORDER = integer("order", "1 for the options as the battery lists them, 2 for the reverse.")
ASK_KEY = [
    MODEL,
    QUESTION,
    text("condition", "How a study put the question. Empty in a survey."),
    PHRASING,
    ORDER,
    integer("repeat", "Which of the fresh requests with this exact prompt, from 1."),
    integer("ask", "1 for a first ask; 2 for the one that follows a decline and offers no exit."),
]
TIMING = [
    text("started_at", "When the request was sent, in ISO 8601."),
    integer("duration_ms", "How long the response took, in milliseconds."),
]
ASK_COLUMNS = [
    text("prompt", "The exact message that was sent."),
    nested("options", "The options as shown: a list of letter, text and value."),
    text("reply", "The model's reply, unedited."),
    text(
        "finish_reason",
        "Why the reply ended, in the provider's word: "
        "such as `length` for cut off, and `content_filter` for blocked.",
    ),
    text(
        "outcome",
        "`answered`, `declined`, `refused`, `unreadable` or `failed`; "
        "missing while the ask is pending.",
    ),
    text("reason", "Why there is no answer."),
    text("letter", "The letter that was chosen."),
    number(
        "value", "The chosen option's value, the same in either order. Only `answered` has one."
    ),
    text("served_model", "The model that the response names."),
    text("host", "Who served the reply."),
    text(
        "host_source",
        "Who says so: the `reply`, a gateway `lookup`, the editor (`declared`) or "
        "an imported `table`.",
    ),
    text("request_id", "The provider's id for the request."),
    *TIMING,
    integer("prompt_tokens", "Tokens read, where reported."),
    integer("completion_tokens", "Tokens written, where reported."),
    number("cost", "US dollars, where reported."),
    text("source_run", "The run that first collected this reply."),
    text(
        "fingerprint",
        "A hash of the question as asked. Answers carry to a later run only while it is the same.",
    ),
]

MANIFEST = File(
    "manifest.json",
    "What the run is, and the checksums that tie its files together.",
    (
        integer("format", "The version of the bundle's layout."),
        text("run", "The run's name."),
        text("design", "What kind of run it is, such as `survey`."),
        boolean("imported", "Whether replies came from a table made elsewhere."),
        text("carried_from", "The run whose answers this one reuses, if any."),
        integer("reader_version", "The version of the rules that read replies as outcomes."),
        boolean("logprobs", "Whether option probabilities were requested."),
        text("created_at", "When the run was set up."),
        text("software_version", "The release that wrote the bundle."),
        integer("analysis_version", "The version of the analysis that made the figures."),
        integer("protocol_version", "The version in protocol.json."),
        integer("seed", "The seed of all resampling."),
        nested(
            "decoding",
            "The completion budget. Null settings were not sent, so the provider's defaults held.",
        ),
        nested("inputs", "Hashes of the content of the battery and the protocol."),
        nested(
            "collected",
            "Over all models: first and last request, counts of asks and outcomes, hosts and cost.",
        ),
        nested("models", "The roster. Each model has its own `collected`."),
        nested(
            "dropped",
            "As `models`: those that were taken off the roster. No file has their rows.",
        ),
        text("licence", "The terms of the data."),
        Column(
            "source",
            "json",
            "Only where others asked the models: their `citation`, `url`, `licence`, when they "
            "`asked`, their `method`, and perhaps a short name (`by`) and a `notice`.",
            since=2,
        ),
        Column(
            "people", "json", "Only with people's marks: their `source`, and the `marks`.", since=2
        ),
        nested("files", "By name: the SHA-256 of every other file."),
    ),
    fields=fields.MANIFEST,
)
BATTERY = File(
    "battery.json", "The dimensions and questions, with every phrasing, option and value."
)
PROTOCOL = File(
    "protocol.json",
    "The instruction, every threshold, the seed, and recorded changes to the protocol.",
    fields=fields.PROTOCOL,
)
README = File("README.md", "This dictionary, the licence and how to cite.")
ATTEMPTS = table(
    "attempts.jsonl",
    "One row per HTTP attempt: the raw record.",
    ASK_KEY,
    text(
        "kind",
        "`reply` (the one that the outcome is read from), `fault`, `spare` (a duplicate), "
        "`lookup` or `embedding`.",
    ),
    text("gateway", "Where the request went."),
    text("declared_host", "The host label that the editor gave a server that names none."),
    nested("request", "The request body. Keys are never stored."),
    integer("status", "The HTTP status; missing when no response came."),
    nested("headers", "The response headers that are known to identify no account."),
    text(
        "body",
        "The response body. From release 0.2.0, fields that could identify an account are left "
        "out, and ids in error messages are masked.",
    ),
    text("error", "What went wrong, for a fault."),
    *TIMING,
)


def version_of(description: dict[str, Any]) -> int:
    """The analysis version whose rules a run is to be analysed by."""
    return description.get("analysis_version", 1)
