"""A run's front page: who was asked, when, and by which rules."""

from measurements.bundles.archive import MANIFEST, ZIP
from measurements.bundles.formats import Row
from measurements.pages.parts.page import Page


def show(page: Page) -> Row:
    return page.state(MANIFEST, ZIP)
