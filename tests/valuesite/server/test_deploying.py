"""The files for deploying, held to each other and to `serve`."""

import json
import re
import subprocess
import sys
import threading
import tomllib
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
import yaml

from collection.gateway.services import SERVICES
from tests.manual.pages import ROOT
from valuesite.management.commands.serve import Command
from valuesite.server.serving import Server
from valuesite.server.worker_process import STOP_SECONDS

DOCKERFILE = (ROOT / "Dockerfile").read_text().replace("\\\n", " ")
CADDYFILE = (ROOT / "deploy/Caddyfile").read_text()
COMPOSE = yaml.safe_load((ROOT / "compose.yaml").read_text())
SITE, CADDY = COMPOSE["services"]["site"], COMPOSE["services"]["caddy"]
FLY = tomllib.loads((ROOT / "deploy/fly.toml").read_text())
GUNICORN = Server("127.0.0.1:0", 1, False, print).cfg


def instruction(name):
    """The last one's arguments."""
    return re.findall(rf"^{name} (.*)", DOCKERFILE, re.MULTILINE)[-1]


def serve_options():
    program, command, *arguments = json.loads(instruction("CMD"))
    assert (program, command) == ("valuesite", "serve")
    return Command().create_parser(program, command).parse_args(arguments)


def test_gunicorn_keeps_an_idle_connection_for_longer_than_caddy():
    caddys = re.search(r"^\s*keepalive (\d+)s$", CADDYFILE, re.MULTILINE)
    assert GUNICORN.keepalive > int(caddys[1])


def test_every_file_names_the_port_that_is_served():
    options = serve_options()
    assert options.bind == "0.0.0.0"
    assert instruction("EXPOSE") == str(options.port)
    assert CADDY["environment"]["VALUESITE_UPSTREAM"] == f"site:{options.port}"
    assert f"{{$VALUESITE_UPSTREAM:127.0.0.1:{options.port}}}" in CADDYFILE
    assert FLY["http_service"]["internal_port"] == options.port


def test_caddy_is_given_the_variables_that_its_file_reads():
    assert set(re.findall(r"\{\$(\w+)", CADDYFILE)) == set(CADDY["environment"])
    assert CADDY["environment"]["VALUESITE_HOSTS"] == SITE["environment"]["VALUESITE_HOSTS"]


def test_only_caddy_is_reached_from_outside_and_nothing_runs_as_root():
    postgres = yaml.safe_load((ROOT / "deploy/compose.postgres.yaml").read_text())["services"]
    assert not any("ports" in service for service in (SITE, *postgres.values()))

    for user in (instruction("USER"), CADDY["user"], postgres["database"]["user"]):
        assert user.partition(":")[0] not in ("0", "root")


def test_the_data_folder_is_the_one_volume():
    folder = instruction("VOLUME")
    assert f"VALUESITE_DATA={folder}" in instruction("ENV").split()
    assert SITE["environment"]["VALUESITE_DATA"] == folder
    assert SITE["volumes"] == [f"data:{folder}"]
    assert [mount["destination"] for mount in FLY["mounts"]] == [folder]


def test_each_services_key_is_passed_on_and_none_is_written_down():
    for service in SERVICES.values():
        assert SITE["environment"][service.key_variables[0]] is None


def test_a_stopping_site_has_time_to_store_its_replies():
    needed = GUNICORN.graceful_timeout + STOP_SECONDS
    assert int(SITE["stop_grace_period"].removesuffix("s")) > needed
    assert FLY["kill_timeout"] > needed


def test_the_image_is_given_what_the_package_is_built_from_and_nothing_else():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    wheel = project["tool"]["hatch"]["build"]["targets"]["wheel"]
    files = {"pyproject.toml", "requirements.txt", "LICENSE", project["project"]["readme"]}

    lines = (ROOT / ".dockerignore").read_text().splitlines()
    rules = [line for line in lines if line and not line.startswith("#")]
    allowed = {rule.removeprefix("!") for rule in rules if rule.startswith("!")}
    assert rules[0] == "*"
    assert allowed == {*wheel["packages"], *wheel["force-include"], *files}


@pytest.mark.parametrize(("status", "exit_code"), [(200, 0), (301, 1), (503, 1)])
def test_the_health_check_passes_only_if_healthz_does(status, exit_code):
    class Healthz(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response_only(status if self.path == "/healthz" else 404)
            self.end_headers()

    _python, *arguments, script = json.loads(instruction("HEALTHCHECK").partition("CMD")[2])
    address = f"'127.0.0.1', {serve_options().port}"
    assert address in script

    with HTTPServer(("127.0.0.1", 0), Healthz) as server:
        threading.Thread(target=server.handle_request, daemon=True).start()
        script = script.replace(address, f"'127.0.0.1', {server.server_port}")
        assert subprocess.run([sys.executable, *arguments, script]).returncode == exit_code
