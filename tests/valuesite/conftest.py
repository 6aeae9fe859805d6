import pytest
from django.contrib.auth.models import Group, User
from django.test import Client

from measurements.published import runs
from tests.valuesite import small
from valuesite.editor import jobs
from valuesite.editor.models import Job


@pytest.fixture(scope="package")
def small_fixtures(tmp_path_factory):
    return small.write_fixtures(tmp_path_factory.mktemp("fixtures"))


@pytest.fixture(autouse=True)
def small_site(settings, small_fixtures):
    settings.FIXTURES = small_fixtures
    runs.forget()
    yield
    jobs.stopping.clear()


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
            jobs.perform(job.pk)
        if response.status_code == 302:
            return self.read(response.url.removeprefix("/admin/"))
        assert response.status_code == 200
        return response.text

    def publish(self, name):
        checksum = self.get(f"/admin/runs/{name}/review/").context["standing"].snapshot.checksum
        return self.send(f"runs/{name}/publish/", checksum=checksum)


@pytest.fixture
def editor(db):
    return Editor("ed", "Publishers")
