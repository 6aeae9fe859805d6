"""Runs, and ways to read their figures, for the tests of the survey's pages."""

from collection.designs import shipped
from measurements.release.publishing import display
from tests.measurements.analysis.survey import instrument
from tests.quiz.runs import snapshot_of

# How far a figure with two decimals can lie from the one in a file.
PRINTED = 0.00501
QUICK = {"replicates": 50, "consistency_replicates": 50}


def protocol(**changes):
    return shipped.protocol().model_copy(update=QUICK | changes)


def show_design(design):
    display(snapshot_of(instrument.bundle(design)), by="test", quiz="traits")


def figures(row, *columns):
    return [float(row[column]) for column in columns if row[column]]
