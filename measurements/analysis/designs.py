"""Every design that this release can analyse."""

from collection.errors import Problem
from measurements.analysis.deliberation import analysis as deliberation
from measurements.analysis.design import Analysis
from measurements.analysis.exact import analysis as exact
from measurements.analysis.framing import analysis as framing
from measurements.analysis.opinions import analysis as opinions
from measurements.analysis.survey import analysis as survey

ANALYSES = {
    "survey": survey.ANALYSIS,
    "framing": framing.ANALYSIS,
    "exact": exact.ANALYSIS,
    "opinions": opinions.ANALYSIS,
    "deliberation": deliberation.ANALYSIS,
}


def analysis_for(design: str) -> Analysis:
    if design not in ANALYSES:
        raise Problem(
            f"This release cannot analyse the design '{design}', only {', '.join(ANALYSES)}. "
            "Upgrade it."
        )
    return ANALYSES[design]
