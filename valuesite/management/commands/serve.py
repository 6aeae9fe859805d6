import os
import socket
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User

from collection import commands
from collection.database import locked
from collection.errors import Problem
from collection.management.arguments import number
from measurements.release.examples import install_shipped
from measurements.release.history import prepare_history
from measurements.release.publishing import on_display
from valuesite.server.collected_files import collect_static_files
from valuesite.server.serving import Server, program

LOOPBACK = ("127.0.0.1", "::1", "localhost")


class Command(commands.Command):
    help = "Prepares the data folder, and runs the site with a worker beside it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add, processes = parser.add_argument, min(4, max(2, os.cpu_count() or 1))
        add("--port", type=number(int, 1, 65_535), default=8000, metavar="N", help="default 8000")
        add(
            "--bind",
            default=LOOPBACK[0],
            metavar="ADDRESS",
            help="beyond loopback, it needs VALUESITE_HOSTS",
        )
        add(
            "--processes",
            type=number(int, 1, 256),
            default=processes,
            metavar="N",
            help=f"default {processes}",
        )
        add("--no-worker", action="store_true", help="where `worker` runs elsewhere")
        add(
            "--access-log",
            action="store_true",
            help="log each request, without its query string or address",
        )

    def handle(self, *, port: int, bind: str, processes: int, **options: Any) -> None:
        _check_address(bind, port)
        str(settings.SECRET_KEY)  # made now, while a failure can still be told
        self._say("Preparing the published runs and the static files.")
        with locked("start"):
            install_shipped()
            collect_static_files()
            if options["no_worker"]:  # otherwise the worker does it, while the site is up
                prepare_history()

        address = f"[{bind}]:{port}" if ":" in bind else f"{bind}:{port}"
        welcome = _welcome(address)
        server = Server(
            address, processes, options["access_log"], when_ready=lambda: self._say(welcome)
        )
        server.serve(with_worker=not options["no_worker"])

    def _say(self, text: str) -> None:
        self.stdout.write(text)
        self.stdout.flush()


def _check_address(bind: str, port: int) -> None:
    if bind not in LOOPBACK and not settings.HOSTS:
        raise Problem(
            f"To listen on {bind}, name the site's hosts in VALUESITE_HOSTS and put an "
            "HTTPS proxy in front."
        )
    mistaken = [
        host for host in settings.HOSTS if set(host) & set("/:*") and not host.startswith("[")
    ]
    if mistaken:
        raise Problem(
            f"VALUESITE_HOSTS takes bare names such as quiz.example.org, and has '{mistaken[0]}'."
        )
    try:
        socket.create_server(
            (bind, port), family=socket.AF_INET6 if ":" in bind else socket.AF_INET
        ).close()
    except OSError as error:
        cause = str(error.strerror).partition(" (")[0]
        raise Problem(
            f"Cannot listen on {bind}, port {port}: {cause}. Give another --port or --bind."
        ) from error


def _welcome(address: str) -> str:
    shown = on_display()
    lines = [
        f"Serving {f'the run {shown.name}' if shown else 'no run yet'} at "
        f"http://{address}/ (Ctrl-C stops it)."
    ]
    if settings.HOSTS:
        lines.append(f"It answers through your HTTPS proxy, as {', '.join(settings.HOSTS)}.")
    if User.objects.filter(is_staff=True, is_active=True).exists():
        return "\n".join([*lines, "Editors sign in at /admin/."])
    first = (
        "There is no editor yet. To create the first, run this in another terminal, "
        "then sign in at /admin/:"
    )
    return "\n".join([*lines, first, f"  {program()} createsuperuser"])
