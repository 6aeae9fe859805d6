"""What `valuesite.api` asks of the process that runs its commands."""

from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True)
class Task:
    command: str
    run: str
    # Each flag is joined to its value, so that no value can pass for a flag.
    flags: list[str]
    # A temporary folder, which takes the results.
    scratch: str
    # The file that the command reads, if it takes one.
    file: str | None = None
    wants_bundle: bool = True
    # The flags of `export_run`.
    credit_flags: list[str] = field(default_factory=list)

    @property
    def bundle_file(self) -> Path:
        return Path(self.scratch, "bundle.zip")

    @property
    def problem_file(self) -> Path:
        return Path(self.scratch, "problem.txt")
