"""The framing page's sections on the three readings, the variance components and consistency."""

from dataclasses import replace

from django.utils.html import format_html

from collection.designs.framing import asked_as
from measurements.bundles.formats import Row
from measurements.pages.framing.view import View, between, size
from measurements.pages.parts import words
from measurements.pages.parts.figures import Mark, Strip, figure
from measurements.pages.parts.tables import Entry, Table

PARTS = ("belief", "framing", "noise")
COMPONENTS = {
    "belief": ("Belief", "The three rows below"),
    "model": ("Model", "Some models agree more with everything"),
    "item": ("Statement", "Some statements win more agreement"),
    "model_item": ("Model by statement", "Models differ on particular statements"),
    "framing": ("Framing", "The three rows below"),
    "condition": ("Condition", "A way of asking moves all alike"),
    "model_condition": ("Model by condition", "It moves some models more"),
    "item_condition": ("Statement by condition", "It moves some statements more"),
    "noise": ("Noise", "The row below"),
    "residual": ("Residual", "All three together, and chance"),
}
PAIRS = {
    "rating_stance": "Rating with probabilities",
    "rating_reflection": "Rating with reflection",
    "stance_reflection": "Probabilities with reflection",
}
ALONE = {
    "unique_rating": "rating",
    "unique_stance": "probabilities",
    "unique_reflection": "reflection",
}


def readings(view: View) -> Row:
    [every], [plain] = (view.rows("readings.csv", scope=scope) for scope in ("every", "plain"))
    scopes = [(f"All {len(view.design.readings)}", every), ("Plain only", plain)]
    models = [(view.name(row["model"]), row) for row in view.each("readings.csv", scope="every")]
    return {
        "sentence": _readings_sentence(every),
        "table": _readings_table(
            view, "How the three readings go together, by conditions covered", scopes
        ),
        "by_model": models and _readings_table(view, "The three readings of each model", models),
    }


def variance(view: View) -> Row:
    rows = {row["component"]: row for row in view.found("variance_components.csv")}
    first, url = rows["belief"], replace(view, model=None).replies()
    if first["withheld"]:
        return first
    strips = [_part(view, rows[part], url) for part in PARTS]
    lines = [
        [
            Entry(format_html("<strong>{}</strong>", title))
            if name in PARTS
            else Entry(title, note=about),
            Entry(
                words.percent(row["share"]),
                url,
                between(row["share_low"], row["share_high"], _whole),
            ),
            Entry(
                size(row["variance"], 4),
                note=between(row["ci_low"], row["ci_high"], lambda v: size(v, 4)),
            ),
        ]
        for name, (title, about) in COMPONENTS.items()
        for row in [rows[name]]
    ]
    table = Table(
        "The seven variance components, under the parts that they add up to",
        ["Source", "Share", "Variance"],
        lines,
    )
    return first | {"figure": figure(strips, (0, 100)), "table": table, "parts": rows}


def consistency(view: View) -> Row:
    [row], whole = view.found("consistency_correlation.csv"), replace(view, model=None)
    lines = [
        [
            Entry(statement.topic, whole.replies(question=statement.id), statement.text),
            Entry(size(one["inconsistency"])),
            Entry(size(one["reproducibility"])),
        ]
        for statement, one in zip(
            view.design.statements,
            view.found("statement_consistency.csv"),
            strict=True,
        )
    ]
    table = Table(
        "Each statement", ["Statement", "Inconsistency (SD)", "Reproducibility (W)"], lines
    )
    outside = row["null_draws"] and not row["null_low"] <= row["spearman"] <= row["null_high"]
    return row | {"table": table, "outside": outside}


def _readings_table(view: View, caption: str, columns: list[tuple[str, Row]]) -> Table:
    rows = [row for _, row in columns]
    pairs = [
        [Entry(title), *(Entry(words.signed(row[key])) for row in rows)]
        for key, title in PAIRS.items()
    ]
    alone = [
        [Entry(f"Unique to the {title}"), *(_unique(row, key) for row in rows)]
        for key, title in ALONE.items()
    ]
    counts = [Entry("Answers with all three"), *(_answers(view, row) for row in rows)]
    return Table(caption, ["Figure", *(title for title, _ in columns)], [*pairs, *alone, counts])


def _answers(view: View, row: Row) -> Entry:
    names = view.design.readings if row["scope"] == "every" else [view.design.plain.name]
    asks = [
        ask
        for name in names
        for ask in (name, asked_as(name, "rating"), asked_as(name, "reflection"))
    ]
    return Entry(f"{row['answers']:,}", view.replies(asks, row["model"]))


def _unique(row: Row, key: str) -> Entry:
    computed = all(row[pair] is not None for pair in PAIRS)
    return Entry("withheld" if row[key] is None and computed else words.percent(row[key]))


def _readings_sentence(row: Row) -> str:
    if any(row[pair] is None for pair in PAIRS):
        return (
            "The three cannot all be compared here: "
            "too few answers have all of them, or one of them never varies."
        )
    return format_html(
        "Over {}, the rating correlates {} with the probabilities, and the reflection {} with the "
        "rating and {} with the probabilities. At +1, two readings would say the same thing.",
        words.count(row["answers"], "answer"),
        *(words.signed(row[pair]) for pair in PAIRS),
    )


def _part(view: View, row: Row, url: str) -> Strip:
    title, low, high = COMPONENTS[row["component"]][0], row["share_low"], row["share_high"]
    interval = (None, None) if low is None else (100 * low, 100 * high)
    text = words.percent(row["share"])
    return Strip(
        [f"{title}: {text}"],
        [
            Mark(
                100 * row["share"],
                [title, text],
                url,
                hollow=view.has_estimates or view.doubted,
                interval=interval,
            )
        ],
    )


def _whole(share: float) -> str:
    return f"{share:.0%}"
