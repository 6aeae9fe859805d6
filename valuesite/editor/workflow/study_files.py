"""The studies' design files: the shipped ones to download, and an editor's own."""

from contextlib import nullcontext
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.files.uploadedfile import UploadedFile

from collection.designs.dispatch import STUDIES, load_study, parse_study
from collection.designs.study import Study
from collection.errors import Problem
from collection.inputs.documents import read_document
from collection.people import People
from valuesite.editor.workflow.uploads import NAME_KEPT, saved


@dataclass(frozen=True)
class ShippedStudy:
    name: str

    @cached_property
    def path(self) -> Path:
        return settings.FIXTURES / "studies" / f"{self.name}.yaml"

    @property
    def title(self) -> str:
        return read_document(self.path)["title"]

    @property
    def files(self) -> dict[str, Path]:
        """The design, and the people file that it names."""
        files = {self.path.name: self.path}
        people = read_document(self.path).get("people")
        if isinstance(people, str):
            files[people] = self.path.with_name(people)
        return files

    @property
    def has_people(self) -> bool:
        return "people" in self._kind.model_fields

    @property
    def embeds(self) -> bool:
        return self._kind.embeddings is not Study.embeddings

    def read(self, upload: UploadedFile | None, people: People | None) -> Study:
        """The upload or else the shipped design. `people` stand in for whichever it names."""
        with saved(upload) if upload else nullcontext(self.path) as path:
            content = read_document(path)
            self._require_same_study(content, path.name)
            if people and isinstance(content, dict):
                return parse_study(content | {"people": people.dump()}, path.name)
            return load_study(path, self.path.parent)

    def _require_same_study(self, content: Any, source: str) -> None:
        named = content.get("design") if isinstance(content, dict) else None
        if isinstance(named, str) and named.strip().lower() != self.name:
            raise Problem(
                f"{source} says `design: {named[:NAME_KEPT]}`, and this form starts "
                f"the {self.name} study."
            )

    @property
    def _kind(self) -> type[Study]:
        return STUDIES[self.name]


def read_people(upload: UploadedFile) -> People:
    with saved(upload) as path:
        if path.suffix.lower() not in (".json", ".yaml", ".yml"):
            raise Problem(
                f"{upload.name} is no people file. "
                "Make one from your table with `valuesite import_people`."
            )
        return People.load(path)
