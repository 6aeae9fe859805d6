"""The battery and protocol that new runs use unless told otherwise."""

from django.conf import settings

from collection.battery import Battery
from collection.protocol import Protocol


def battery() -> Battery:
    return Battery.load(settings.FIXTURES / "battery.yaml")


def protocol() -> Protocol:
    return Protocol.load(settings.FIXTURES / "protocol.yaml")
