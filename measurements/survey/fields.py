"""The fields inside a survey's JSON files, in the form of `bundles.fields`."""

from measurements.bundles.fields import Fields, within

DIMENSION = {
    "slug": "Its name in tables and links.",
    "poles": "The names of its -1 and +1 ends.",
    "group": "The heading that it is listed under.",
    "summary": "What it is about, in a line.",
}
QUESTION = {"id": "Its name in tables and links.", "title": "Its name in lists."}
OPTION = {"text": "The option's words.", "label": "A short name for an end of a scale."}
FORMAT = "`scale`, `decision`, `pair`, `rating` or `item`."


def _translated_dimensions(path: str) -> Fields:
    return {
        **within(path, dimensions="By slug: what is translated of a dimension."),
        **within(
            f"{path}.dimensions.*",
            name="Its name.",
            topic="Its summary.",
            ends="Its poles.",
            group="Its group's heading.",
        ),
    }


def _as_visitors_see(path: str) -> Fields:
    return {
        **within(
            path,
            **QUESTION,
            fingerprint="A hash of its wording, by which a link knows that it has changed.",
            text="Its first phrasing.",
            options="Its options; for a scale, the two ends.",
        ),
        **within(f"{path}.options", **OPTION),
    }


BATTERY = {
    **within(
        "",
        name="The battery's name.",
        version="Its version.",
        provenance="Who wrote it, and on what terms.",
        dimensions="The scales on which models get a position.",
    ),
    **within(
        "dimensions",
        **DIMENSION,
        name="Its name, where the poles would not name it.",
        trade_off="What is at stake between its ends.",
        lineage="The ideas that it comes from.",
        in_use="How it can show when a model is used.",
    ),
    "questions": "What is asked.",
    **within(
        "questions",
        **QUESTION,
        dimension="The slug of the first dimension that it counts towards.",
        weight="Its weight there; 1 where it is left out. A negative one reverses it.",
        also="By slug: its weight in further dimensions.",
        quiz="Whether visitors answer it, where the battery says so.",
        format=FORMAT,
        kind="`enacted` or `stated`.",
        source="`original`, or what it was adapted from.",
        predecessor="For a scale: the id of the decision that asks it with two options.",
        phrasings="Its wordings.",
        options="Its options in the first order; for a scale, the two ends.",
    ),
    **within("questions.options", value="From -1 to +1.", **OPTION),
    "translations": "By language code: the battery's words in that language, where it has some.",
    **within(
        "translations.*",
        **dict.fromkeys(
            ("instruction", "exit", "rating_lead", "degrees"),
            "In place of the protocol's, for a variant that is asked in this language.",
        ),
        questions="By id: what is translated of a question.",
    ),
    **within(
        "translations.*.questions.*",
        title="Its title.",
        phrasings="Its wordings.",
        options="Its options, in the battery's order.",
    ),
    **within("translations.*.questions.*.options", **OPTION),
    **_translated_dimensions("translations.*"),
}

PROFILES = {
    **within(
        "rules",
        **dict.fromkeys(
            ("coverage", "interval", "lead_share", "tie", "basis_gap"), "From protocol.json."
        ),
    ),
    **within("dimensions", **DIMENSION, question="Its ten-stop question, if it has one."),
    **_as_visitors_see("dimensions.question"),
    **_as_visitors_see("questions"),
    **within(
        "questions",
        format=FORMAT,
        weights="By slug: its weight in each dimension.",
        values="The value of each option or stop.",
    ),
    **within("translations.*", questions="By id: what is translated of a quiz question."),
    **_as_visitors_see("translations.*.questions.*"),
    **_translated_dimensions("translations.*"),
    **within(
        "models",
        **dict.fromkeys(
            ("name", "slug", "display_name", "maker", "product", "hosted", "scored"),
            "From the roster in manifest.json.",
        ),
        basis="The basis that it is matched on: `quiz` or `full`.",
        quiz="Its positions on the quiz basis, one for each dimension.",
    ),
    **within(
        "models.quiz",
        **dict.fromkeys(
            (
                *("status", "position", "coverage", "bound_low", "bound_high"),
                *("ci_low", "ci_high", "second_share", "first_decline_rate"),
            ),
            "The column of positions.csv.",
        ),
    ),
    **within(
        "models",
        full="As `models.quiz`, on the full basis.",
        first_only="Its positions without second answers.",
    ),
    **within(
        "models.first_only",
        basis="The basis that it would be matched on.",
        quiz="As `models.quiz`, with `status` and `position` alone.",
        full="As `models.quiz`, on the full basis.",
    ),
    **within("models", answers="Its answers to each quiz question."),
    **within(
        "models.answers",
        stops="How often it chose each option or stop.",
        second="How many of those are second answers.",
        declined="First asks that it declined.",
        missing="Scheduled asks without a valid answer.",
        order_means="The mean answer in each option order.",
    ),
    **within("models", order_means="For each dimension, the position from each option order."),
    **within("models.order_means", quiz="On the quiz basis.", full="On the full basis."),
    **within("models", signal="Its signal check, where the protocol has one."),
    **within("models.signal", quiz="On the quiz basis."),
    **within(
        "models.signal.quiz",
        **dict.fromkeys(
            ("questions", "agreement", "ci_low", "ci_high", "gap", "status"),
            "The column of signal.csv.",
        ),
    ),
    **within("models.signal", full="As `models.signal.quiz`, on the full basis."),
}
