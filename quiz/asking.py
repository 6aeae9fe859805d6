"""Who asked a run's models, and how, in sentences for a visitor."""

from collections.abc import Iterator
from datetime import datetime

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from measurements.bundles.formats import Row
from measurements.published.runs import Published
from measurements.published.sides import Count, sides
from quiz import languages
from quiz.wording import Wording

# Fewer comparisons than this would make a share that means little.
FEWEST = 10


def scored(published: Published) -> list[Row]:
    return [model for model in published.profiles["models"] if model["scored"]]


def caveat(models: list[Row]) -> str:
    """Visitors will assume the chat apps that they know.

    `hosted` is null where the roster does not say.
    """
    if all(model["hosted"] is False for model in models):
        return ngettext(
            "This is a small open model, not ChatGPT, Claude or Gemini.",
            "These are small open models, not ChatGPT, Claude or Gemini.",
            len(models),
        )
    if any(model["hosted"] for model in models):
        return _(
            "Each model was measured through its API, and a chat app built on it "
            "may answer differently."
        )
    return _(
        "No model in this run is recorded as a hosted one, so do not take them for "
        "ChatGPT, Claude or Gemini."
    )


def in_a_line(published: Published) -> str:
    """What stands beside every result."""
    models = scored(published)
    if source := Wording(published).source:
        apart = "" if any(model["hosted"] for model in models) else caveat(models)
        return _joined(_asked_by(source), source["method"], apart)
    return _joined(caveat(models), _in_english() if languages.is_translated() else "")


def in_full(published: Published) -> list[str]:
    """A paragraph each. With a source record, its credit comes last."""
    source, models = Wording(published).source, scored(published)
    hosted = source and any(model["hosted"] for model in models)
    paragraphs = [
        _joined(when(published), *design(published), "" if source else _in_english()),
        _("A chat app built on one of these models may answer differently.") if hosted else "",
        source.get("questions", "") if source else "",
        _joined(*_agreement(published)) if published.protocol.asked_once else "",
        _("Source: %(citation)s Licence: %(licence)s.") % source if source else "",
    ]
    return list(filter(None, paragraphs))


def at_a_glance(published: Published) -> str:
    """How one quiz differs from the next, for the front page."""
    models, source = scored(published), Wording(published).source
    count, asks = len(models), published.protocol.asks
    if all(model["hosted"] is False for model in models):
        who = ngettext("%(count)d small open model.", "%(count)d small open models.", count)
    elif all(model["hosted"] for model in models):
        who = ngettext("%(count)d hosted model.", "%(count)d hosted models.", count)
    else:
        who = ngettext("%(count)d model.", "%(count)d models.", count)
    if source:
        how = ngettext(
            "Others asked each question once.", "Others asked each question %(asks)d times.", asks
        )
    else:
        how = ngettext(
            "We asked each question once.", "We asked each question %(asks)d times.", asks
        )
    return _joined(who, how) % {"count": count, "asks": asks}


def when(published: Published) -> str:
    """Of the scored models alone, as others in the run may be much older."""
    collected = [model["collected"] for model in published.manifest["models"] if model["scored"]]
    times = sorted(filter(None, (one[end] for one in collected for end in ("first_at", "last_at"))))
    if not times:
        source = Wording(published).source
        return _("When they were asked: %(asked)s.") % source if source else ""
    first, last = (date_format(datetime.fromisoformat(times[end])) for end in (0, -1))
    if first == last:
        return _("The models were asked on %(day)s.") % {"day": first}
    return _("The models were asked between %(first)s and %(last)s.") % {
        "first": first,
        "last": last,
    }


def design(published: Published) -> Iterator[str]:
    protocol = published.protocol
    yield ngettext(
        "Each was asked each question once.",
        "Each was asked each question %(asks)d times.",
        protocol.asks,
    ) % {"asks": protocol.asks}
    if protocol.phrasings > 1:
        yield _("Each question had %(count)d wordings.") % {"count": protocol.phrasings}
    if protocol.orders > 1:
        yield _("The options were shown both ways round.")
    else:
        yield _("The order of the options was not varied.")


def _asked_by(source: Row) -> str:
    if source.get("by"):
        return _("%(by)s asked the models, not this site.") % source
    return _("Others asked the models, not this site.")


def _in_english() -> str:
    return _("The models were asked in English.")


def _agreement(published: Published) -> Iterator[str]:
    """With one ask each, how far models agree is all that shows how firm their answers are."""
    found = sides(published)
    sentences = [
        (
            found.unanimous,
            _(
                "Of the %(of)d questions that all these models answered, "
                "they were all on one side on %(count)d."
            ),
        ),
        (
            found.makers,
            _(
                "On the quiz’s questions, models of different makers share a side "
                "%(percent)d%% of the time."
            ),
        ),
        (
            found.siblings,
            _(
                "Close versions of one model share a side %(percent)d%% of the time "
                "(%(count)d of %(of)d)."
            ),
        ),
    ]
    yield from (sentence % _figures(count) for count, sentence in sentences if count.of >= FEWEST)
    for model, count in found.reluctant[:2]:
        if not model["scored"]:
            yield _(
                "%(name)s declined %(count)d of %(of)d questions, and is not offered as a match."
            ) % (_figures(count) | {"name": model["display_name"]})


def _figures(count: Count) -> Row:
    return {"count": count.count, "of": count.of, "percent": round(100 * count.count / count.of)}


def _joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))
