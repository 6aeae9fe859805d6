from html.parser import HTMLParser

import pytest
from django.contrib.auth.models import Group, User
from django.test import Client

from measurements.published import runs
from tests.valuesite import small
from valuesite.editor import jobs
from valuesite.editor.models import Job
from valuesite.editor.worker import perform


@pytest.fixture(scope="package")
def small_fixtures(tmp_path_factory):
    return small.write_fixtures(tmp_path_factory.mktemp("fixtures"))


@pytest.fixture(autouse=True)
def small_site(settings, small_fixtures):
    settings.FIXTURES = small_fixtures
    runs.forget()
    yield
    jobs.stopping.clear()


class HiddenFields(HTMLParser):
    def __init__(self):
        super().__init__()
        self.by_action = {}

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        if tag == "form":
            self.fields = self.by_action.setdefault(attributes.get("action", ""), {})
        elif tag == "input" and attributes.get("type") == "hidden":
            self.fields[attributes["name"]] = attributes.get("value") or ""


class Editor(Client):
    def __init__(self, name, group=None):
        super().__init__()
        user = User.objects.create_user(name, password="correct horse", is_staff=True)
        user.groups.set([Group.objects.get(name=group)] if group else [])
        self.force_login(user, "django.contrib.auth.backends.ModelBackend")

    def read(self, path):
        response = self.get(f"/admin/{path}", follow=True)
        assert response.status_code == 200
        return response.text

    def send(self, path, **data):
        """Submits a form, lets the jobs that it starts end, and returns the page that the editor
        then sees.
        """
        response = self.post(f"/admin/{path}", data)
        while job := Job.objects.open().last():
            perform(job.pk)
        if response.status_code == 302:
            return self.read(response.url.removeprefix("/admin/"))
        assert response.status_code == 200
        return response.text

    def hidden_fields(self, page, action=""):
        """What the form that posts to `action`, or else to its own page, sends unseen."""
        forms = HiddenFields()
        forms.feed(self.read(page))
        return forms.by_action[f"/admin/{action}" if action else ""]

    def publish(self, name):
        """Also sends a draft whose review offers no button."""
        review = self.get(f"/admin/runs/{name}/review/").context
        standing = review["standing"]
        sent = {"checksum": standing.snapshot.checksum, "quiz": standing.quiz or ""}
        return self.send(f"runs/{name}/publish/", seen=review["seen"], **sent)

    def roll_back(self, name):
        action = f"runs/{name}/roll-back/"
        return self.send(action, **self.hidden_fields(f"runs/{name}/", action))

    def withdraw(self, name, reason):
        page = f"runs/{name}/withdraw/"
        return self.send(page, reason=reason, **self.hidden_fields(page))


@pytest.fixture
def editor(db):
    return Editor("ed", "Publishers")
