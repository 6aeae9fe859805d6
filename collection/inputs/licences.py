"""The licences that a run's maker may choose from, and which of them others' terms allow."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from collection.errors import Problem

# How Creative Commons spells these conditions, in short and in full.
SHARE_ALIKE = {"sa", "sharealike"}
NON_COMMERCIAL = {"nc", "noncommercial"}


@dataclass(frozen=True)
class Licence:
    name: str
    # Empty where there is no text to link to.
    url: str = ""
    meaning: str = ""


BY = Licence(
    "CC BY 4.0",
    "https://creativecommons.org/licenses/by/4.0/",
    "Anyone may reuse it, with credit.",
)
BY_SA = Licence(
    "CC BY-SA 4.0",
    "https://creativecommons.org/licenses/by-sa/4.0/",
    "Anyone may reuse it, with credit and under the same licence.",
)
BY_NC = Licence(
    "CC BY-NC 4.0",
    "https://creativecommons.org/licenses/by-nc/4.0/",
    "Anyone may reuse it, with credit, but not commercially.",
)
BY_NC_SA = Licence(
    "CC BY-NC-SA 4.0",
    "https://creativecommons.org/licenses/by-nc-sa/4.0/",
    "Anyone may reuse it, with credit and under the same licence, but not commercially.",
)
ZERO = Licence(
    "CC0 1.0",
    "https://creativecommons.org/publicdomain/zero/1.0/",
    "Anyone may reuse it, on no conditions.",
)
RESERVED = Licence("All rights reserved", "", "Anyone may check it. Ask before you reuse it.")

# The default comes first.
LICENCES = (BY, BY_SA, BY_NC, BY_NC_SA, ZERO, RESERVED)


def called(name: str) -> Licence:
    """As a person types it: `cc-by-sa` will do."""
    typed = _words(name)
    for licence in LICENCES:
        words = _words(licence.name)
        if typed in (words, [word for word in words if not word.isdigit()]):
            return licence
    raise Problem(f"{name[:60]!r} is no licence on offer. Choose from: {listed(LICENCES)}.")


def stated(name: str) -> Licence:
    """As a bundle states it. One from elsewhere may name any."""
    for licence in LICENCES:
        if licence.name == name:
            return licence
    return Licence(name)


def allowed_with(others_terms: Collection[str]) -> tuple[Licence, ...]:
    """For a run that builds on work under these terms. The default comes first."""
    words = set[str]()
    for terms in others_terms:
        joined = re.sub(r"(non|share)\W(?=commercial|alike)", r"\1", terms.casefold())
        words.update(_words(joined))

    if words & SHARE_ALIKE:
        return (BY_NC_SA,) if words & NON_COMMERCIAL else (BY_SA,)
    if words & NON_COMMERCIAL:
        return BY_NC, BY_NC_SA, RESERVED
    if any(_words(terms) == _words(RESERVED.name) for terms in others_terms):
        return RESERVED, *(licence for licence in LICENCES if licence != RESERVED)
    return LICENCES


def listed(licences: Iterable[Licence]) -> str:
    return ", ".join(licence.name for licence in licences)


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.casefold())
