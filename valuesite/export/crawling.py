"""Writes each page that the export holds, and follows its links to the next."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable
from functools import cache
from urllib.parse import parse_qsl

from django.conf import settings
from django.template.loader import render_to_string
from lxml.html import HtmlElement

from measurements.published import runs
from valuesite.export import documents, previews, replies, routes
from valuesite.export.addresses import NO_HOST, Link
from valuesite.export.downloads import zip_of
from valuesite.export.headers import Headers, security_headers
from valuesite.export.output import Output
from valuesite.export.rendering import Renderer, Response

NOT_FOUND = "/404.html"
NEEDS_SERVER = "/needs-server/"

# Is told how many pages are done.
Progress = Callable[[int], object]


class Crawl:
    """The runs' files must be in the output already, as links to any others are changed."""

    def __init__(self, renderer: Renderer, output: Output, progress: Progress) -> None:
        self.renderer = renderer
        self.base = renderer.base
        self.output = output
        self.progress = progress

        # Of each page that was written, by its path.
        self.headers: dict[str, Headers] = {}
        # The static files that pages name.
        self.assets: set[str] = set()
        # Paths that the running site does not have either, each with a page that links to it.
        self.broken: dict[str, str] = {}

        self._queue: deque[str] = deque()
        self._linked_from: dict[str, str] = {}
        self._cells = defaultdict[replies.Question, set[replies.Cell]](set)
        self._route_of = cache(routes.route_of)

    def write(self, first_paths: Iterable[str]) -> None:
        for path in first_paths:
            if routes.name_of(path) in routes.PAGES:
                self._enqueue(path, "")
        self._write_own_pages()
        self._write_translated_not_found()
        self._write_queue()

        # Only now is it known which cells are linked to.
        for question, cells in list(self._cells.items()):
            document, response = replies.replies_page(question, sorted(cells), self.renderer)
            self._write_page(question.path, document, response)
        self._write_queue()

    def _enqueue(self, path: str, linked_from: str) -> None:
        if path not in self._linked_from:
            self._linked_from[path] = linked_from
            self._queue.append(path)

    def _write_queue(self) -> None:
        while self._queue:
            path = self._queue.popleft()
            response = self.renderer.get(path)

            if response.status >= 400:
                self._write_missing(path)
            elif "Location" in response.headers:
                self._write_redirect(path, self._href(response.headers["Location"], path))
            elif response.is_html:
                self._write_page(path, documents.parse(response.content), response)
            else:
                self.output.write(path, self.base.without_unnamed_host(response.content))

    def _write_missing(self, path: str) -> None:
        if linked_from := self._linked_from[path]:
            self.broken[path] = linked_from
            if path.endswith("/"):
                self._write_redirect(path, self.base.url(NOT_FOUND))

    def _write_redirect(self, path: str, url: str) -> None:
        page = render_to_string("export/moved.html", {"url": url})
        self.output.write(path, self.base.without_unnamed_host(page.encode()))

    def _write_own_pages(self) -> None:
        """The two that explain what is missing. Both have the frame of the site's 404 page."""
        response = self.renderer.get(NOT_FOUND)

        not_found = documents.parse(response.content)
        note = documents.part("not_found_note", url=self.base.url(NEEDS_SERVER))
        documents.main_of(not_found).append(note)
        self._write_page(NOT_FOUND, not_found, response)

        zips = {}
        for run in runs.history():
            if self.output.holds(zip_of(run)):
                zips[run.name] = self.base.url(zip_of(run))
        needs_server = documents.parse(response.content)
        documents.replace_main(needs_server, documents.part("needs_server", zips=zips))
        self._write_page(NEEDS_SERVER, needs_server, response)

    def _write_translated_not_found(self) -> None:
        """One for each language that the export has a front page in."""
        for code, _ in settings.LANGUAGES:
            if f"/{code}/" in self._linked_from:
                path = f"/{code}{NOT_FOUND}"
                response = self.renderer.get(path)
                self._write_page(path, documents.parse(response.content), response)

    def _write_page(self, path: str, document: HtmlElement, response: Response) -> None:
        if self.base.host == NO_HOST:
            documents.remove_oembed(document)
        if picture := previews.hold_picture(document, self.base):
            self._enqueue(picture, path)

        default_query = self._default_query(document, path)
        for element in document.xpath("//*[@href or @src]"):
            attribute = "href" if "href" in element.attrib else "src"
            element.set(attribute, self._href(element.get(attribute), path, default_query))

        documents.remove_htmx(document)
        if routes.name_of(path) in routes.DEFAULT_VIEW:
            documents.disable_forms(document)
            documents.add_query_notice(document, self.base.url(path), default_query)
        self.assets |= documents.move_assets(document, self.base)
        documents.state_headers(document, response)

        self.output.write(path, self.base.without_unnamed_host(documents.serialise(document)))
        self.headers[path] = security_headers(response)
        self.progress(len(self.headers))

    def _default_query(self, document: HtmlElement, path: str) -> str:
        """A page's permanent link spells out the choices of the view that it shows."""
        for href in document.xpath("//a[@data-permanent]/@href"):
            if link := self.base.link(href, path):
                return link.query
        return ""

    def _href(self, href: str, page: str, default_query: str = "") -> str:
        """What a link on this page becomes in the export."""
        link = self.base.link(href, page)
        if link is None:
            return href

        route = self._route_of(link.path)
        if route is None or self.output.holds(link.path):
            return href

        if route.view_name in routes.PAGES:
            self._enqueue(link.path, page)
            if route.view_name in routes.DEFAULT_VIEW and _asks_for_more(link, default_query):
                # The anchor shows the notice, even where scripts do not run.
                return f"{href.partition('#')[0]}#{documents.QUERY_NOTICE}"
            return href

        if route.view_name in routes.CELLS and (held := replies.held_cell(route)):
            question, cell = held
            self._cells[question].add(cell)
            return f"{self.base.url(question.path)}#{cell.anchor}"

        return self.base.url(NEEDS_SERVER)


def _asks_for_more(link: Link, default_query: str) -> bool:
    return not set(parse_qsl(link.query)) <= set(parse_qsl(default_query))
