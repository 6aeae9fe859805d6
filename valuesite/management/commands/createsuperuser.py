from django.contrib.auth.management.commands import createsuperuser

from collection import commands


class Command(commands.Command, createsuperuser.Command):
    help = "Creates an editor who may do everything, such as adding other editors."
    requires_migrations_checks = False
