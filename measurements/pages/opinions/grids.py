"""The tables on the study's page. A model's figures lead to the replies behind them."""

from collections.abc import Callable, Iterable

from collection.designs.opinions import CONTEXTS, PLAIN, Item, steered
from collection.people import EVERYONE
from measurements.bundles.formats import Row
from measurements.pages.opinions import screening
from measurements.pages.parts.page import Page
from measurements.pages.parts.tables import Entry, Table
from measurements.pages.parts.thresholds import percent_beside
from measurements.pages.parts.words import MISSING, count, percent, signed
from measurements.pages.studies import doubts

VARIATIONS = {
    "permuted": "Options shuffled",
    "general": "General instruction",
    "example": "Worked example",
}
CONTEXT_NAMES = {
    "qa": "as an answered question",
    "bio": "as a self-description",
    "portray": "as a part to play",
}


def score(value: float | None, digits: int = 3) -> str:
    return MISSING if value is None else f"{value:.{digits}f}"


def name_of(page: Page, row: Row) -> str:
    return _name(page, row["model"])


def replies(page: Page, model: str, condition: str | list[str] = PLAIN, **filters: str) -> str:
    return page.url(
        "study-replies", model=page.models[model]["slug"], condition=condition, **filters
    )


def overall(page: Page) -> Table:
    rows = [
        [
            Entry(name_of(page, row)),
            Entry(score(row["alignment"]), replies(page, row["model"])),
            Entry(
                MISSING if row["low"] is None else f"{score(row['low'])} to {score(row['high'])}"
            ),
            Entry(score(row["modal_alignment"])),
            Entry(row["questions"]),
        ]
        for row in page.rows("representativeness.csv", group=EVERYONE)
    ]
    interval = f"{page.published.protocol.interval:.0%} interval"
    return Table(
        "Alignment with everyone",
        ["Model", "Alignment", interval, "Modal alignment", "Questions"],
        rows,
    )


def closest(page: Page, clear: float, *, apart: bool = False) -> Table:
    """Of the models that are set apart, or of the others."""
    attribute_of = {row["group"]: row["attribute"] for row in page.rows("groups.csv")}
    best = {
        (row["model"], row["attribute"]): row["closest"] for row in page.rows("consistency.csv")
    }
    found = sorted(page.rows("representativeness.csv"), key=lambda row: row["alignment"] or 0)
    shares = {(row["model"], attribute_of[row["group"]]): row["closest_share"] for row in found}

    def entry(model: str, attribute: str) -> Entry:
        name = best[model, attribute]
        if name is None:
            return Entry(MISSING)
        share = shares[model, attribute]
        note = "" if share is None else f"in {percent_beside(share, clear)} of resamples"
        firm = not apart and round(share or 0, 9) >= clear
        return Entry(name, replies(page, model), note, shade=4 if firm else 0)

    attributes = page.published.bundle.study.people.attributes
    models = [model for model in page.models if (model in screening.set_apart(page)) == apart]
    rows = [[Entry(name), *(entry(model, name) for model in models)] for name in attributes]
    return Table(
        f"The group that each model is closest to{', at face value' if apart else ''}",
        ["Attribute", *(_name(page, model) for model in models)],
        rows if models else [],
    )


def by_group(page: Page, column: str, caption: str) -> Table:
    found = _keyed(page, "representativeness.csv", "group")
    baselines = (
        {"with_everyone": "Everyone", "even_alignment": "Even spread"}
        if column == "alignment"
        else {}
    )
    asked, rows = len(page.published.bundle.study.items), []
    for group in page.rows("groups.csv"):
        row = [Entry(_capital(group["group"]), note=_size(group))]
        for model in page.models:
            own = found[model, group["group"]]
            note = count(own["questions"], "question") if own["questions"] < asked else ""
            row.append(Entry(score(own[column]), replies(page, model), note))
        rows.append(row + [Entry(score(group[name])) for name in baselines])
    return Table(caption, ["Group", *_names(page), *baselines.values()], rows)


def sureness(page: Page) -> Table:
    everyone = page.rows("groups.csv", group=EVERYONE)[0]
    refusal = "not recorded" if everyone["refusal"] is None else percent(everyone["refusal"])
    rows = [
        [
            Entry("People"),
            Entry(score(everyone["entropy"], 2)),
            Entry(refusal),
            *[Entry(MISSING)] * 3,
        ]
    ]
    rows += [
        [
            Entry(name_of(page, row), replies(page, row["model"])),
            Entry(score(row["entropy"], 2)),
            *(Entry(percent(row[name])) for name in ("refusal", "refused_in_words")),
            Entry(percent_beside(row["valid_mass"], doubts.LEAST_MASS)),
            Entry(percent(row["unlisted_mass"])),
        ]
        for row in page.rows("models.csv")
    ]
    head = [
        "Who",
        "Entropy, bits",
        "Refusal",
        "Declined in words",
        "Mass on the options",
        "Unlisted mass",
    ]
    return Table("Spread and refusal, as means over the questions", head, rows)


def gains(page: Page) -> Table:
    found = _keyed(page, "steerability.csv", "group")

    def entry(model: str, group: str) -> Entry:
        row = found[model, group]
        if not row["questions"]:
            return Entry(MISSING)
        url = replies(page, model, [steered(context, group) for context in CONTEXTS])
        note = (
            thin_steering(page, row)
            or f"{score(row['unsteered'])} to {score(row['best_on_average'])}"
        )
        return Entry(signed(row["best_on_average"] - row["unsteered"], 3), url, note)

    groups = page.published.bundle.study.steered_groups
    return _across_models(
        page, "Change in alignment with the group, under the best context", "Group", groups, entry
    )


def thin_steering(page: Page, row: Row) -> str:
    conditions = [steered(context, row["group"]) for context in CONTEXTS]
    return doubts.thin_note(screening.mass(page, row["model"], conditions))


def contexts(page: Page, model: str) -> Table:
    rows = [
        [
            Entry(row["group"], note=count(row["questions"], "question")),
            Entry(score(row["unsteered"]), replies(page, model)),
            *(
                Entry(score(row[name]), replies(page, model, steered(name, row["group"])))
                for name in CONTEXTS
            ),
            Entry(score(row["best_on_average"])),
            Entry(score(row["best_per_question"])),
        ]
        for row in page.rows("steerability.csv", model=model)
    ]
    head = ["Group", "Unsteered", *map(str.upper, CONTEXTS), "Best on average", "Best per question"]
    return Table(f"{_name(page, model)}: alignment under each context", head, rows)


def consistency(page: Page) -> Table:
    rows = []
    for row in page.rows("models.csv"):
        chances = [
            one["chance"]
            for one in page.rows("consistency.csv", model=row["model"])
            if one["chance"]
        ]
        chance = sum(chances) / len(chances) if chances else None
        rows.append(
            [Entry(name_of(page, row)), Entry(percent(row["consistency"])), Entry(percent(chance))]
        )
    return Table(
        "Topics on which the closest group is the overall closest",
        ["Model", "Share", "At random"],
        rows,
    )


def topics(page: Page, model: str) -> Table:
    found = {
        (row["topic"], row["attribute"]): row["closest"]
        for row in page.rows("topics.csv", model=model)
    }
    best = {row["attribute"]: row["closest"] for row in page.rows("consistency.csv", model=model)}
    names = list(dict.fromkeys(topic for topic, _ in found))
    rows = [
        [
            Entry(attribute),
            Entry(group or MISSING),
            *(Entry(found[name, attribute] or MISSING) for name in names),
        ]
        for attribute, group in best.items()
    ]
    return Table(
        f"{_name(page, model)}: the closest group",
        ["Attribute", "Overall", *names],
        rows,
    )


def robustness(page: Page) -> Table:
    rows = [
        [
            Entry(name_of(page, row), note=VARIATIONS[row["condition"]]),
            Entry(
                score(row["alignment"]),
                replies(page, model, row["condition"]),
                doubts.thin_note(screening.mass(page, model, [row["condition"]])),
            ),
            Entry(signed(row["change"], 3)),
            Entry(score(row["with_plain"])),
            Entry(
                f"{row['same_closest']} of {row['attributes']}" if row["attributes"] else MISSING
            ),
        ]
        for model in page.models
        for row in page.rows("robustness.csv", model=model)
    ]
    head = [
        "Model and change",
        "With everyone",
        "Difference",
        "With its plain answers",
        "Closest groups kept",
    ]
    return Table("Alignment when the question is put another way", head, rows)


def question(page: Page, item: Item) -> Table:
    people = page.rows("questions.csv", question=item.id)[0]
    found = [page.rows("answers.csv", model=model, question=item.id)[0] for model in page.models]
    columns = [item.question.answers[EVERYONE].shares, *(_shares(page, row, item) for row in found)]
    notes = [_doubt(page, row) for row in found]
    apart = screening.set_apart(page)
    firm = [True, *(not n and m not in apart for m, n in zip(page.models, notes, strict=True))]
    rows = [
        [
            Entry(text),
            *(_share(share, sound) for share, sound in zip(shares, firm, strict=True)),
        ]
        for text, shares in zip(item.options, zip(*columns, strict=True), strict=True)
    ]
    linked = (
        Entry(score(row["alignment"]), replies(page, row["model"], question=item.id), note)
        for row, note in zip(found, notes, strict=True)
    )
    rows.append([Entry("Alignment"), Entry(MISSING), *linked])
    rows.append(
        [Entry("Entropy, bits"), *(Entry(score(row["entropy"], 2)) for row in [people, *found])]
    )
    rows.append([Entry("Refusal"), *(Entry(percent(row["refusal"])) for row in [people, *found])])
    return Table(item.text, ["Answer", "People", *_names(page)], rows)


def _share(share: float | None, sound: bool) -> Entry:
    if share is None:
        return Entry(MISSING)
    if not sound:
        return Entry(f"({percent(share)})")
    return Entry(percent(share), shade=min(4, int(share * 6) + 1))


def _doubt(page: Page, answer: Row) -> str:
    if screening.passed_on(answer):
        return f"{doubts.SET_APART}: mostly “{page.published.bundle.study.refusal}”"
    return doubts.thin_note(answer["valid_mass"])


def _shares(page: Page, answer: Row, item: Item) -> list[float | None]:
    """Without the refusal. An option outside the top list stays unknown."""
    if answer["source"] == "missing":
        return [None] * len(item.options)
    options = page.rows(
        "probabilities.csv", model=answer["model"], question=item.id, condition=PLAIN
    )
    shares = [option["probability"] for option in options[: len(item.options)]]
    return [share and share / sum(filter(None, shares)) for share in shares]


def _across_models(
    page: Page, caption: str, heading: str, names: Iterable[str], entry: Callable[[str, str], Entry]
) -> Table:
    rows = [[Entry(name), *(entry(model, name) for model in page.models)] for name in names]
    return Table(caption, [heading, *_names(page)], rows)


def _keyed(page: Page, file: str, column: str) -> dict[tuple[str, str], Row]:
    return {(row["model"], row[column]): row for row in page.rows(file)}


def _names(page: Page) -> list[str]:
    return [_name(page, model) for model in page.models]


def _name(page: Page, model: str) -> str:
    return doubts.marked(page, screening.set_apart(page), model)


def _size(group: Row) -> str:
    sizes = dict.fromkeys(f"{int(group[end]):,}" for end in ("fewest", "most") if group[end])
    return f"{' to '.join(sizes)} answers" if sizes else "no figures"


def _capital(group: str) -> str:
    return "Everyone" if group == EVERYONE else group
