"""What the browser must know of a page to find the view that a query asks for."""

from dataclasses import dataclass, field
from typing import Any

from measurements.pages.parts.page import EVERY_SWITCH
from valuesite.export.addresses import Address

PAGE = "page"


@dataclass
class Outline:
    # The query of the page's own permanent link: what it shows when nothing is asked.
    defaults: dict[str, str]
    # If it is a list, what the browser filters it by.
    filters: list[str]
    # The parameters that its exported views differ in. Any other is ignored.
    reads: set[str] = field(default_factory=set)
    # By the name of the list's first page, then by page: each item's values for `filters`.
    items: dict[str, dict[int, list[list[str]]]] = field(default_factory=dict)
    names: dict[str, dict[str, str]] = field(default_factory=dict)

    @property
    def unmoved(self) -> dict[str, str]:
        """A switch at rest changes nothing. A menu's default can depend on another menu."""
        return {name: value for name, value in self.defaults.items() if name in EVERY_SWITCH}

    def view_for(self, address: Address) -> Address:
        """The stored view that serves this address. static/export/views.js does the same."""
        resting = self.unmoved.items()
        view = Address(address.path, tuple(pair for pair in address.query if pair not in resting))
        if not self.filters:
            return view
        whole_list = view.names <= {*EVERY_SWITCH, PAGE} and (PAGE, "1") not in view.query
        return view if whole_list else view.only(view.names - {*self.filters, PAGE})

    def take(self, view: Address, items: list[tuple[dict[str, str], dict[str, str]]]) -> None:
        self.reads |= view.names
        if not self.filters or not view.names <= {*EVERY_SWITCH, PAGE}:
            return
        pages = self.items.setdefault(str(view.only(EVERY_SWITCH)), {})
        number = int(dict(view.query).get(PAGE, 1))
        pages[number] = [[facets[name] for name in self.filters] for facets, _ in items]
        for facets, names in items:
            for name, label in names.items():
                self.names.setdefault(name, {})[facets[name]] = label

    def record(self) -> dict[str, Any]:
        return {
            "defaults": self.defaults,
            "unmoved": self.unmoved,
            "reads": sorted(self.reads),
            "filters": self.filters,
            "names": self.names,
            "items": {
                name: [pages[n] for n in sorted(pages)] for name, pages in self.items.items()
            },
        }
