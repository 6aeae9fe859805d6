"""What a run asks: the survey's battery, or a study's design."""

from typing import Any

from collection.designs import Planned, survey
from collection.designs.study import Study, parse_study
from collection.errors import Problem
from collection.inputs.battery import Battery
from collection.inputs.protocol import Protocol

Asked = Battery | Study


def design_of(asked: Asked) -> str:
    return asked.design if isinstance(asked, Study) else "survey"


def parse(design: str, content: Any, source: str) -> Asked:
    asked = Battery.parse(content, source) if design == "survey" else parse_study(content, source)
    if design_of(asked) != design:
        raise Problem(
            f"{source} is a design for {design_of(asked)}, and the run is one of {design}."
        )
    return asked


def expand(asked: Asked, protocol: Protocol) -> list[Planned]:
    return (
        asked.plan(protocol) if isinstance(asked, Study) else list(survey.expand(asked, protocol))
    )
