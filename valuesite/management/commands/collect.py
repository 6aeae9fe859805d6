from collection.management.commands import collect
from valuesite.management.edited import EditedBatteryCommand


class Command(EditedBatteryCommand, collect.Command):
    pass
