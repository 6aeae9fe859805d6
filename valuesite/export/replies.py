"""One page with all the replies to a question, in place of the server's page for each prompt."""

from dataclasses import dataclass

from django.urls import ResolverMatch, reverse
from lxml.html import HtmlElement
from lxml.html import builder as tags

from measurements.published import runs
from measurements.published.runs import Published
from valuesite.export import documents
from valuesite.export.rendering import Renderer, Response
from valuesite.export.selection import default_run


@dataclass(frozen=True)
class Question:
    run: Published
    id: str

    @property
    def path(self) -> str:
        return reverse("run-question", args=[self.run.name, self.id]) + "replies/"

    @property
    def title(self) -> str:
        question = next(one for one in self.run.battery.questions if one.id == self.id)
        return question.title or question.phrasings[0]


@dataclass(frozen=True, order=True)
class Cell:
    """One prompt, as put to one model."""

    model: str
    phrasing: int
    order: int

    @property
    def anchor(self) -> str:
        return f"{self.model}_{self.phrasing}-{self.order}"

    def path(self, question: Question) -> str:
        arguments = [question.run.name, question.id, self.model, self.phrasing, self.order]
        return reverse("run-cell", args=arguments)


def held_cell(route: ResolverMatch) -> tuple[Question, Cell] | None:
    """What a cell's address names, if its run is on display."""
    named = route.kwargs
    if "run" in named:
        run = next((run for run in runs.history() if run.name == named["run"]), None)
    else:
        run = default_run()

    if run is None or not run.on_display or run.withdrawal:
        return None
    return Question(run, named["id"]), Cell(named["slug"], named["phrasing"], named["order"])


def replies_page(
    question: Question, cells: list[Cell], renderer: Renderer
) -> tuple[HtmlElement, Response]:
    """The page, and the response whose frame and headers it has."""
    content = documents.part("replies", question=question)
    for cell in cells:
        response = renderer.get(cell.path(question), fragment=True)
        content.append(_section(cell, documents.parse(response.content)))

    frame = renderer.get(cells[0].path(question))
    document = documents.parse(frame.content)
    documents.replace_main(document, content)
    documents.add_styles(document)
    return document, frame


def _section(cell: Cell, document: HtmlElement) -> HtmlElement:
    main = documents.main_of(document)
    for heading in list(main.iter("h1", "h2", "h3", "h4", "h5")):
        heading.tag = f"h{int(heading.tag[1]) + 1}"
    return tags.E.section(*main, id=cell.anchor)
