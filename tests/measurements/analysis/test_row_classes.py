"""Every design's row classes say what its dictionary.yaml says."""

import importlib
import pkgutil
from dataclasses import fields
from pathlib import Path
from typing import get_args, get_type_hints

import pytest

import measurements.analysis
from measurements.analysis.designs import ANALYSES
from measurements.analysis.survey.analysis import DICTIONARY as SURVEY
from measurements.bundles.dictionary import read_dictionary
from measurements.bundles.rows import TableRow

ANALYSIS = Path(measurements.analysis.__file__).parent
PYTHON_TYPES = {"text": str, "json": str, "integer": int, "number": float, "boolean": bool}


def row_classes():
    found = []
    for module in pkgutil.walk_packages([str(ANALYSIS)], "measurements.analysis."):
        for member in vars(importlib.import_module(module.name)).values():
            is_row = isinstance(member, type) and issubclass(member, TableRow)
            if is_row and member.__module__ == module.name and hasattr(member, "FILE"):
                found.append(member)
    return found


def design_of(kind):
    return kind.__module__.split(".")[2]


def dictionary_of(design):
    if design in ANALYSES:
        return ANALYSES[design].dictionary
    return read_dictionary(ANALYSIS / design / "dictionary.yaml")


def holds(annotation, expected):
    """Whether the annotation, apart from None, is of that type. An enum or a literal may be."""
    if isinstance(annotation, type):
        return issubclass(annotation, expected)
    if parts := get_args(annotation):
        return all(holds(part, expected) for part in parts if part is not type(None))
    return isinstance(annotation, expected)


@pytest.mark.parametrize("kind", row_classes(), ids=lambda k: f"{design_of(k)}-{k.__name__}")
def test_a_row_class_has_the_columns_of_its_file(kind):
    file = dictionary_of(design_of(kind)).files[kind.FILE]
    annotations = get_type_hints(kind)

    assert {field.name for field in fields(kind)} == set(file.header)
    for column in file.columns:
        annotation = annotations[column.name]
        assert holds(annotation, PYTHON_TYPES[column.type]), column.name
        if column.since > file.since:
            assert type(None) in get_args(annotation), f"older bundles lack {column.name}"


def test_every_table_of_the_survey_has_a_row_class():
    typed = {kind.FILE for kind in row_classes() if design_of(kind) == "survey"}
    assert typed == {name for name in SURVEY.files if name.endswith(".csv")}
