"""Finds every view by following links and menus, and renders each once."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace

from collection.errors import Problem
from valuesite.export import markup
from valuesite.export.addresses import Address
from valuesite.export.menus import Menus
from valuesite.export.outline import Outline
from valuesite.export.rendering import Rendered, Renderer


@dataclass
class Crawl:
    renderer: Renderer
    menus: Menus
    # Whether a path is left to others, as the runs' files and the static files are.
    skips: Callable[[str], bool]
    outlines: dict[str, Outline] = field(default_factory=dict)
    # Links that lead nowhere on the running site either, each with a page that has it.
    broken: dict[str, str] = field(default_factory=dict)
    _met: set[str] = field(default_factory=set)
    _queued: set[Address] = field(default_factory=set)
    # A page is rendered without a query first, as that tells which of its queries matter.
    _paths: deque[tuple[Address, str]] = field(default_factory=deque)
    _queries: deque[tuple[Address, str]] = field(default_factory=deque)

    def views(self, starts: Iterable[str]) -> Iterator[tuple[Address, Rendered]]:
        """`starts` are paths that no link need lead to, and need not exist."""
        for path in starts:
            self._add(Address(path), "")
        while self._paths or self._queries:
            address, source = (self._paths or self._queries).popleft()
            if address.query:
                outline = self.outlines.get(address.path)
                if not outline or (address := outline.view_for(address)) in self._queued:
                    continue
                self._queued.add(address)
            if rendered := self._visit(address, source):
                yield address, rendered

    def _visit(self, address: Address, source: str) -> Rendered | None:
        rendered = self.renderer.get(address)
        if rendered.status >= 500:
            raise Problem(
                f"The page {address} cannot be shown just now (error {rendered.status}), so "
                "nothing was exported. Mend it on the running site, then export again."
            )
        if rendered.status >= 400:
            if source:
                self.broken[str(address)] = source
            return None
        if "Location" in rendered.headers:
            self._follow([rendered.headers["Location"]], address)
        elif rendered.is_page:
            return replace(rendered, content=self._read(address, rendered).encode())
        return rendered

    def _read(self, address: Address, rendered: Rendered) -> str:
        page = rendered.content.decode()
        items = markup.items(page)
        if rendered.reads_query and not address.query:
            cited = self.renderer.base.inside(markup.permanent_link(page), address.path)
            defaults = dict(cited.query) if cited else {}
            self.outlines[address.path] = Outline(defaults, list(items[0][0]) if items else [])
        if address.path in self.outlines:
            self.outlines[address.path].take(address, items)
        self._follow(markup.links(page), address)
        self._follow(markup.hints(page), address, certain=False)
        for form in markup.forms(page):
            self._follow(self.menus.next_links(form), address)
            page = page.replace(form.markup, self.menus.narrowed(form))
        return page

    def _follow(self, links: Iterable[str], page: Address, certain: bool = True) -> None:
        for link in sorted(set(links) - self._met):
            if not link.startswith("?"):
                self._met.add(link)
            if address := self.renderer.base.inside(link, page.path):
                self._add(address, str(page) if certain else "")

    def _add(self, address: Address, source: str) -> None:
        if self.skips(address.path):
            return
        if (plain := Address(address.path)) not in self._queued:
            self._queued.add(plain)
            self._paths.append((plain, source))
        if address.query:
            self._queries.append((address, source))
