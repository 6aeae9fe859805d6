"""The table of designs, and the way from a design's inputs to its asks."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from collection.designs import Planned, deliberation, exact, framing, opinions, survey
from collection.designs.study import Study
from collection.errors import Problem, Remedy
from collection.inputs.battery import Battery
from collection.inputs.documents import read_document
from collection.inputs.protocol import Protocol
from collection.people import People

# What a run asks: the survey's battery, or a study's design file.
Asked = Battery | Study


@dataclass(frozen=True)
class Design:
    inputs: type[Asked]
    # Its runs place models on dimensions, and visitors are matched with them.
    has_quiz: bool = False
    # Every run of it asks for the options' probabilities. Other runs do so on request.
    needs_probabilities: bool = True


SURVEY = "survey"

# Each also has an entry in measurements.analysis.designs and in measurements.pages.designs.
DESIGNS = {
    SURVEY: Design(Battery, has_quiz=True, needs_probabilities=False),
    "framing": Design(framing.Design),
    "exact": Design(exact.Design),
    "opinions": Design(opinions.Design),
    "deliberation": Design(deliberation.Design),
}

STUDIES: dict[str, type[Study]] = {
    name: design.inputs for name, design in DESIGNS.items() if issubclass(design.inputs, Study)
}


def has_quiz(design: str) -> bool:
    """False for a design that only a later release knows."""
    return design in DESIGNS and DESIGNS[design].has_quiz


def design_of(asked: Asked) -> str:
    return asked.design if isinstance(asked, Study) else SURVEY


def parse(design: str, content: Any, source: str) -> Asked:
    if has_quiz(design):
        return Battery.parse(content, source)

    study = parse_study(content, source)
    if study.design != design:
        raise Problem(f"{source} is a design for {study.design}, and the run is one of {design}.")
    return study


def expand(asked: Asked, protocol: Protocol) -> list[Planned]:
    if isinstance(asked, Study):
        return asked.plan(protocol)
    return list(survey.expand(asked, protocol))


def parse_study(content: Any, source: str) -> Study:
    written = content.get("design") if isinstance(content, dict) else None
    name = str(written).strip().lower()
    if name not in STUDIES:
        raise Problem(f"{source} needs a line `design:` that names one of {', '.join(STUDIES)}.")
    return STUDIES[name].parse(content | {"design": name}, source)


def load_study(path: Path, *folders: Path) -> Study:
    """`people` may name a file, which is looked for beside the design and then in `folders`."""
    content = read_document(path)
    name = content.get("people") if isinstance(content, dict) else None
    if isinstance(name, str):
        people = People.load(_find_people_file(name, [path.parent, *folders]))
        content = content | {"people": people.dump()}
    return parse_study(content, path.name)


def _find_people_file(name: str, folders: list[Path]) -> Path:
    # A bare name, so that an uploaded design cannot publish some other file of the server's.
    for folder in folders:
        for file in folder.iterdir():
            if file.name == name and file.is_file():
                return file
    raise Problem(
        f"The design names the people file '{name}', which was not found.", Remedy.GIVE_PEOPLE
    )
