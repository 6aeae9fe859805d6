"""Which combinations of a form's menus are exported.

Two menus of 71 models make 5,000 pairs, each with its switches. Menus that large keep the models
that a visitor can be matched with.
"""

import re
from collections.abc import Iterator
from html import unescape
from math import prod
from urllib.parse import urlencode

from measurements.published.runs import Published
from valuesite.export.markup import MENU, OPTION, Form

MOST_COMBINATIONS = 400
MOST_KEPT = 20
NOTE = (
    '<p class="note">This copy of the site has room for some pairs only, so the other choices '
    "are greyed out. Every model’s figures are on its own page, and in the files below.</p>"
)


class Menus:
    def __init__(self, runs: list[Published]) -> None:
        self._known = {model["slug"] for run in runs for model in run.manifest["models"]}
        self._scored = {
            model["slug"]
            for run in runs
            for model in run.manifest["models"]
            if model.get("scored", True)
        }

    def next_links(self, form: Form) -> Iterator[str]:
        """One change of one menu away. Following these reaches every combination."""
        action = form.action.partition("#")[0]
        for name, values in self._offered(form).items():
            for value in values:
                yield f"{action}?{urlencode(form.values | {name: value})}"

    def narrowed(self, form: Form) -> str:
        """The form, with the choices that lead to no exported view disabled."""
        offered = self._offered(form)
        if offered == form.menus:
            return form.markup

        def menu(found: re.Match[str]) -> str:
            kept = {form.values[found[1]], *offered[found[1]]}
            return OPTION.sub(
                lambda one: one[0] if unescape(one[1]) in kept else f"{one[0][:-1]} disabled>",
                found[0],
            )

        return MENU.sub(menu, form.markup) + NOTE

    def _offered(self, form: Form) -> dict[str, list[str]]:
        of_models = {name: all_ for name, all_ in form.menus.items() if self._known >= set(all_)}
        if len(of_models) < 2 or prod(map(len, of_models.values())) <= MOST_COMBINATIONS:
            return form.menus
        everyone = list(dict.fromkeys(slug for values in of_models.values() for slug in values))
        # The first two are what the page opens with, so there is always a way on from it.
        kept = [*everyone[:2], *(slug for slug in everyone[2:] if slug in self._scored)][:MOST_KEPT]
        return form.menus | {
            name: [slug for slug in values if slug in kept]
            if all(form.values[other] in kept for other in of_models if other != name)
            else []
            for name, values in of_models.items()
        }
