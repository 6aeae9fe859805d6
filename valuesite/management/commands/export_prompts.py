from collection.management.commands import export_prompts
from valuesite.management.edited import EditedBatteryCommand


class Command(EditedBatteryCommand, export_prompts.Command):
    pass
