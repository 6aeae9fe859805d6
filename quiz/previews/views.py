"""Which picture a page has, and its words."""

import zlib
from dataclasses import dataclass

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from measurements.pages.parts.words import gist
from measurements.pages.serving import same_for_everyone
from measurements.published.runs import Published, branding, shown
from measurements.published.stances import split_of
from quiz.addresses import on_offer
from quiz.paragraphs import paragraphs
from quiz.previews import drawing
from quiz.wording import Wording

QUESTION_PAGES = ("question", "run-question")


@dataclass(frozen=True)
class Picture:
    url: str
    alt: str


def picture_of(request: HttpRequest, published: Published | None) -> Picture:
    """For the page that was asked for, which shows this run."""
    page = request.resolver_match
    if page and page.url_name == "result":
        # A link names its quiz after the #, which no chat app sends.
        offered = on_offer(request)
        published = offered[0] if len(offered) == 1 else None

    if published is None or not published.has_quiz:
        return _picture(reverse("preview"), _headline())

    if page and page.url_name in QUESTION_PAGES and _stands(published):
        id = page.kwargs["id"]
        url = reverse("question-preview", args=[published.name, id])
        return _picture(url, gist(published.battery.question(id)), published.quiz.title)
    return picture_of_quiz(published)


def picture_of_quiz(published: Published) -> Picture:
    title = Wording(published).title
    return _picture(reverse("quiz-preview", args=[published.quiz.slug]), title, _headline())


def _stands(published: Published) -> bool:
    """A picture travels without the notice that its page has."""
    return published.on_display and not published.withdrawal


def _picture(path: str, alt: str, *other_words: str) -> Picture:
    """Social networks keep a picture for weeks, so its address changes when it does."""
    brand = branding()
    drawn = repr((brand.name, brand.accent, brand.logo, alt, other_words))
    return Picture(f"{path}?v={zlib.crc32(drawn.encode()):08x}", alt)


def _headline() -> str:
    return branding().headline or _("Which AI model answers most like you?")


@same_for_everyone
def site(request: HttpRequest) -> HttpResponse:
    return _quiz_picture(_headline(), subtitle="")


@same_for_everyone
def quiz(request: HttpRequest, slug: str) -> HttpResponse:
    title = Wording(shown(request, quiz=slug)).title
    return _quiz_picture(title, subtitle="" if title == _headline() else _headline())


def _quiz_picture(title: str, subtitle: str) -> HttpResponse:
    words = drawing.QuizWords(title, subtitle, you=_("You"), match=_("Your closest match"))
    return HttpResponse(drawing.quiz_picture(branding(), words), "image/png")


@same_for_everyone
def question(request: HttpRequest, run: str, id: str) -> HttpResponse:
    published = shown(request, run)
    if not published.has_quiz or published.withdrawal:
        raise Http404("This run has no pictures of its questions.")
    asked = {one.id: one for one in published.battery.questions}.get(id)
    if asked is None:
        raise Http404("This run has no such question.")

    split = split_of(published, id)
    context = {"split": split, "run": published}
    finding, *rest, source = paragraphs("quiz/question_preview.html", context)

    words = drawing.QuestionWords(
        question=gist(asked),
        finding=finding,
        rest=" ".join(rest),
        source=source,
    )
    return HttpResponse(drawing.question_picture(branding(), words, split), "image/png")
