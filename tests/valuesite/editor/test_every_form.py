"""Every form that the admin offers is sent twice, as a browser sends it.

The test client raises any error that would be a 500.
The forms are found by following the admin's links, so a new one is tried without being named here.
test_saving_twice.py checks what the second save leaves in the database.
"""

from collections import deque
from urllib.parse import parse_qs, urljoin, urlsplit

import lxml.html
import pytest
from django.contrib.auth.models import User
from django.db import transaction
from django.forms import BaseForm
from django.urls import resolve

from collection.models import Run
from measurements.published import runs
from tests.valuesite import small
from tests.valuesite.editor.pages import filled_in, save
from tests.valuesite.editor.test_branding import picture
from tests.valuesite.editor.test_quizzes import file
from tests.valuesite.editor.test_stale_translations import TABLE
from tests.valuesite.editor.test_studies import shipped_designs  # noqa: F401
from valuesite.editor.models import Candidate, Gateway

ANSWERS = "model,question,answer\n" + "".join(
    f"{model},{id},1\n" for model in ("elm", "fir") for id in ("tax", "rail", "pets")
)
MARKS = "group,dimension,position\nNorth,State,0.5\n"
# What an editor gives where a field is empty. Any other that is required gets a word.
TYPED = {
    "base_url": "https://example.org/",
    "cap": "5",
    "date": "2026-01-01",
    "hosted": "True",
    "url": "https://example.org/",
    "logo": picture,
    "icon": picture,
    "file": lambda: file("items.csv", TABLE),
    "replies-file": lambda: file("answers.csv", ANSWERS),
    "bundle-file": lambda: file("old.zip", bytes(Run.named("old").snapshot.archive)),
}
TYPED_ON_ONE_PAGE = {
    "people": {"file": lambda: file("marks.csv", MARKS), "source": "A poll"},
    "editor_gateway_add": {"address": "openrouter"},
    "editor_candidate_add": {"label": "terse", "system": "Be terse."},
}
NOT_FOLLOWED = {"logout", "preview", "export-zip", "example", "study-file", "battery-file"}
# The first is never posted. test_studies.py and test_first_run.py send the others twice.
NOT_REACHED = {"ShapeForm", "EmbedderForm", "TheRestForm"}


@pytest.fixture
def site(editor, gateway, settings, tmp_path, shipped_designs):  # noqa: F811
    """Has a run in each state that offers forms of its own."""
    settings.DATA = tmp_path
    User.objects.update(is_superuser=True)
    gateway.list_models("oak", "yew")
    lab = Gateway.objects.create(name="Lab", address=gateway.url, host="Lab")
    for name in ("elm", "oak", "ash"):
        Candidate.objects.create(name=name, gateway=lab, hosted=True)

    small.published("old", elm=3)
    editor.send("quizzes/new/", name="City", quiz="city", file=file("city.csv", TABLE))
    answers = {"name": "theirs", "quiz": "city", "file": file("answers.csv", ANSWERS)}
    editor.send("upload/", kind="replies", **{f"replies-{key}": answers[key] for key in answers})
    save(editor, "questions/tax/?quiz=city", phrasing_1="Cut taxes?")
    save(editor, "new-run/", name="new", models="oak")
    small.draft("collected", elm=5)
    editor.send("runs/collected/check/")


def pages_of(editor):
    """One of each kind, and of a run's pages one for each run."""
    seen = set()
    queue = deque(["/admin/runs/theirs/", "/admin/studies/exact/", "/admin/"])
    while queue:
        address = queue.popleft()
        parts = urlsplit(address)
        route = resolve(parts.path)
        switches = {"quiz", "as_variant"} & set(parse_qs(parts.query, keep_blank_values=True))
        kind = (route.url_name, route.kwargs.get("name"), *switches)
        is_djangos_own = route.url_name.startswith(("auth_", "password_"))
        if kind in seen or is_djangos_own or route.url_name in NOT_FOLLOWED:
            continue
        seen.add(kind)

        page = parsed(editor.get(address, follow=True))
        yield address, page
        links = [urljoin(address, href) for href in page.xpath("//a/@href")]
        queue.extend(link for link in links if link.startswith("/admin/"))


def parsed(response):
    return lxml.html.fromstring(response.content)


def forms_of(page):
    return page.xpath("//main//form[@method='post']")


def route_of(address):
    return resolve(urlsplit(address).path).url_name


def action_of(address, form, button):
    return urljoin(address, button.get("formaction") or form.get("action", ""))


def submit(editor, address, form, button):
    typed = TYPED | TYPED_ON_ONE_PAGE.get(route_of(address), {})
    sent = filled_in(form)
    for field in form.xpath(".//*[@name and not(self::button or @type='submit')]"):
        name = field.get("name")
        if any(sent.get(name, [])):
            continue
        if name in typed:
            sent[name] = typed[name]() if callable(typed[name]) else typed[name]
        elif name == "models" or field.get("required") is not None:
            choices = field.xpath("option/@value[.!=''] | @value[.!='']")
            sent[name] = choices[:1] or ["word"]
    if button.get("name"):
        sent[button.get("name")] = button.get("value", "")
    return editor.post(action_of(address, form, button), sent)


def send_again_and_again(editor, address, number, form, button):
    answer = submit(editor, address, form, button)
    if route_of(address) == "battery":  # it asks for confirmation
        (form,) = forms_of(parsed(answer))
        button = form.find(".//button")
        submit(editor, address, form, button)

    submit(editor, address, form, button)  # as after Back, or a double click
    for reopened in forms_of(parsed(editor.get(address, follow=True)))[number : number + 1]:
        submit(editor, address, reopened, button)


def subclasses(kind):
    return {one for child in kind.__subclasses__() for one in {child, *subclasses(child)}}


def test_no_form_fails_when_it_is_sent_again(editor, site, monkeypatch):
    accepted = set()
    is_valid = BaseForm.is_valid

    def recording(form):
        if is_valid(form):
            accepted.update(type(form).__mro__)
        return is_valid(form)

    monkeypatch.setattr(BaseForm, "is_valid", recording)
    tried = set()
    for address, page in list(pages_of(editor)):
        for number, form in enumerate(forms_of(page)):
            for button in form.xpath(".//button | .//input[@name='_save']"):
                action = route_of(action_of(address, form, button))
                kind = (action, button.get("name"), button.get("value"), *form.fields)
                if kind in tried:
                    continue
                tried.add(kind)
                with transaction.atomic():
                    send_again_and_again(editor, address, number, form, button)
                    transaction.set_rollback(True)
                runs.changed()

    ours = {kind for kind in subclasses(BaseForm) if kind.__module__.startswith("valuesite.")}
    assert {kind.__name__ for kind in ours - accepted} == NOT_REACHED
