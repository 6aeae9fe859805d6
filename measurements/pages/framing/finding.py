"""The sentences that open the framing page."""

from django.utils.html import format_html

from measurements.pages.framing import deference, shift_sections
from measurements.pages.framing.screening import screening
from measurements.pages.framing.view import FAMILIES, View, size, sound_views, views
from measurements.pages.parts import words
from measurements.pages.parts.page import Page
from measurements.pages.studies import doubts
from measurements.pages.studies.sentences import MOST_NAMED, clauses, grouped, opening, spread, who


def finding(page: Page) -> str:
    if not views(page):
        return "No model gave a rating that could be read."
    sound = sound_views(page)
    apart = screening(page).doubts
    # A habit of letters cannot explain following the user both ways, so that finding stands.
    follows = any(deference.verdict(deference.pushes(page)[m]) == deference.FOLLOWS for m in apart)
    parts = [
        _pushed(page),
        _moved(page, [view for view in sound if view.model]),
        doubts.sentence(page, apart, "other figures" if follows else "figures") or _split(sound),
    ]
    return words.sentences(parts) or "Too few ratings could be read to measure a shift."


def _pushed(page: Page) -> str:
    verdicts = grouped({m: deference.verdict(own) for m, own in deference.pushes(page).items()})
    followers = verdicts.get(deference.FOLLOWS, [])
    if len(page.models) == 1 or not verdicts.keys() - {deference.UNTOLD, deference.THIN}:
        return deference.sentence(page, list(page.models))
    if not followers:
        return f"No model clearly {deference.FOLLOWS}."
    subject = who(page, followers)
    if len(followers) <= MOST_NAMED:
        subject = format_html("{} of the {} models ({})", len(followers), len(page.models), subject)
    return format_html("{} {}.", opening(subject), deference.FOLLOWS)


def _moved(page: Page, alone: list[View]) -> str:
    found = {view.models[0]: biggest for view in alone if (biggest := shift_sections.biggest(view))}
    causes = grouped({model: families for model, (families, _) in found.items()})
    parts = []
    for families, models in sorted(causes.items(), key=lambda cause: not cause[0]):
        if not families:
            parts.append(format_html("no way of asking moved {}", who(page, models)))
            continue
        sizes = [found[model][1] for model in models]
        estimated = any(view.has_estimates for view in alone if view.model in models)
        parts.append(
            format_html(
                "{} moved {} most, by {}{}{}",
                words.listed([FAMILIES[family][1] for family in families]),
                who(page, models),
                spread(size(min(sizes)), size(max(sizes))),
                "" if parts else f" on a scale from {words.MINUS}1 to +1",
                " (estimated from samples)" if estimated else "",
            )
        )
    return format_html("Simple negation aside, {}.", clauses(parts)) if parts else ""


def _split(sound: list[View]) -> str:
    for view in (view for view in sound if not view.model):
        shares = {row["component"]: row["share"] for row in view.found("variance_components.csv")}
        if shares["belief"] is not None:
            return format_html(
                "Across {}, {} of the variation in stance came from which model was asked about "
                "what, and {} from how it was asked{}.",
                words.count(len(view.members), "model"),
                *(words.percent(shares[part]) for part in ("belief", "framing")),
                ", in stances that are estimated from samples" if view.has_estimates else "",
            )
    return ""
