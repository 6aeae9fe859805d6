"""Sites that release 0.2.0 had filled with its examples."""

import pytest
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.auth.models import User
from django.contrib.contenttypes.models import ContentType
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from collection.models import Run
from measurements.bundles.earlier_examples import EARLIER_EXAMPLES
from measurements.models import Event, Publication, Series, Snapshot
from measurements.published.listing import listings

pytestmark = pytest.mark.django_db

SHIPPED = "shipped with the release"
CHECKSUMS = sorted(EARLIER_EXAMPLES)
TITLES = {"values": "Eleven hard choices", "chatbots": "Big chatbots on real policy questions"}


def publish(name, checksum, slug, place, by=SHIPPED):
    """As rows, none of which is marked."""
    run = Run.objects.create(name=name, battery={}, protocol={}, reader_version=1, frozen=True)
    snapshot = Snapshot.objects.create(run=run, checksum=checksum, archive=b"")
    words = {"title": TITLES.get(slug, slug), "place": place}
    quiz, _ = Series.objects.get_or_create(slug=slug, defaults=words)
    event = Event.objects.create(action="publish", run=name, by=by)
    Publication.objects.create(snapshot=snapshot, name=name, series=quiz, rank=event.pk)


def install():
    publish("small", CHECKSUMS[0], "values", place=1)
    publish("swiss", CHECKSUMS[1], "chatbots", place=0)


def publish_own(place=2):
    publish("city-1", "own", "city", place, by="ada")


def listed_after_upgrade():
    loader = MigrationLoader(connection)
    key = ("measurements", "0013_examples")
    loader.get_migration(*key).operations[0].code(loader.project_state(key).apps, None)
    return sorted(series.slug for series, one in listings().items() if not one.unlisted)


def test_an_untouched_site_keeps_its_examples_until_it_has_a_run():
    install()
    assert listed_after_upgrade() == ["chatbots", "values"]
    publish_own()
    assert listed_after_upgrade() == ["city"]


def test_an_example_is_known_by_its_checksum_whoever_published_it():
    publish("by-hand", CHECKSUMS[2], "values", place=1, by="ada")
    publish_own()
    assert listed_after_upgrade() == ["city"]
    assert [row.name for row in Publication.objects.filter(example=True)] == ["by-hand"]


def test_moving_ones_own_quiz_to_the_top_moves_no_example():
    install()
    publish_own(place=-1)
    assert listed_after_upgrade() == ["city"]


def test_the_swiss_quiz_that_an_upgrade_added_goes_again():
    publish("mine", "own", "values", place=1, by="ada")
    publish("swiss", CHECKSUMS[1], "chatbots", place=2)
    assert listed_after_upgrade() == ["values"]


@pytest.mark.parametrize("change", [{"title": "Our choices"}, {"place": -1}])
def test_a_retitled_or_moved_example_stays(change):
    install()
    publish_own()
    Series.objects.filter(slug="values").update(**change)
    assert listed_after_upgrade() == ["city", "values"]


def test_so_does_one_that_was_moved_back_to_its_first_place():
    install()
    publish_own()
    LogEntry.objects.create(
        user=User.objects.create(username="ada"),
        content_type=ContentType.objects.create(app_label="measurements", model="quiz"),
        object_id=Series.objects.get(slug="chatbots").pk,
        action_flag=CHANGE,
        change_message="“Big chatbots on real policy questions” now comes before “city”.",
    )
    assert listed_after_upgrade() == ["chatbots", "city"]
