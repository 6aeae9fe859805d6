"""Why a figure that compares models is not given."""

from enum import StrEnum


class Withheld(StrEnum):
    """The values are written in bundles, so they never change. Pages go by the names."""

    ONE_MODEL = "there are fewer than two models"
    ONE_CONDITION = "there are fewer than two conditions"
    FEW_COMPLETE = "there are fewer than two statements with every stance present"
    ALL_THE_SAME = "every stance is the same"
    FEW_RANKED = "fewer than three statements have every stance and any difference in rank"
    CONSTANT_MEASURE = "one of the two measures is the same for every statement"
