"""Confirming, correcting or deleting a translation whose question was reworded."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse

from collection.errors import Problem
from valuesite.editor.forms.translations import TranslationForm
from valuesite.editor.models import StaleTranslation
from valuesite.editor.views.frame import (
    CHANGE_QUESTIONS,
    editor,
    needs,
    page,
    posted,
    quiz_asked_for,
    to_questions,
)
from valuesite.editor.workflow import batteries, translations, wordings


@needs(CHANGE_QUESTIONS)
def check(request: HttpRequest, number: int) -> HttpResponse:
    quiz = quiz_asked_for(request)
    stale = translations.stale_rows(quiz).filter(pk=number).first()
    if stale is None:
        messages.info(request, "That translation is no longer stale, so nothing was changed.")
        return to_questions(quiz)

    if "delete" in request.POST:
        stale.delete()
        messages.success(request, "The translation is deleted.")
        return to_questions(quiz)

    _, subject = translations.key_of(stale)
    battery = batteries.current(quiz)
    original = wordings.originals(battery)[subject]
    form = TranslationForm(posted(request), stale=stale, original=original)
    if form.is_valid() and _confirm(request, stale, form):
        return to_questions(quiz)
    return page(
        request,
        "translation",
        "Check a translation",
        form=form,
        stale=stale,
        quiz=quiz,
        battery=battery,
    )


def _confirm(request: HttpRequest, stale: StaleTranslation, form: TranslationForm) -> bool:
    try:
        battery = batteries.confirm_translation(
            stale, form.words(), seen=form.cleaned_data["seen"], by=editor(request)
        )
    except Problem as problem:
        form.add_error(None, str(problem))
        return False
    messages.success(
        request, f"The translation is saved in version {battery.version}. New runs will have it."
    )
    return True
