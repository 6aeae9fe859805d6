from collection.management.commands import import_replies
from valuesite.management.edited import EditedBatteryCommand


class Command(EditedBatteryCommand, import_replies.Command):
    pass
