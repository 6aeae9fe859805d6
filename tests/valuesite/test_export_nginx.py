"""The exported rules on a real nginx, beside a site's own."""

import os
import socket
import subprocess
from contextlib import contextmanager
from shutil import which

import httpx
import pytest

from measurements.models import Branding
from tests.quiz.runs import put_on_display, small
from tests.valuesite.small import SHIPPED
from valuesite.export.addresses import Base
from valuesite.export.site import export_site

pytestmark = pytest.mark.django_db

CONFIGURATION = """
daemon off;
master_process off;
pid nginx.pid;
events {{}}
http {{
    access_log off;
    client_body_temp_path temporary;
    fastcgi_temp_path temporary;
    proxy_temp_path temporary;
    scgi_temp_path temporary;
    uwsgi_temp_path temporary;
    server {{
        listen 127.0.0.1:{port};
        root host;
        add_header X-Own yes always;
        include "{rules}";

        location / {{ try_files $uri $uri/ =404; }}
        location ~ /\\.git {{ deny all; }}
        location ~ robots\\.txt$ {{ deny all; }}
        location {folder}hist {{ deny all; }}
    }}
}}
"""


@contextmanager
def nginx(home, rules, folder):
    program = which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")
    if not program:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("nginx is not installed")

    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    (home / "site.conf").write_text(CONFIGURATION.format(port=port, rules=rules, folder=folder))

    # It tries again while nginx is starting.
    transport = httpx.HTTPTransport(retries=6)
    with (
        httpx.Client(base_url=f"http://127.0.0.1:{port}", transport=transport) as client,
        subprocess.Popen([program, "-p", home, "-c", "site.conf", "-e", "stderr"]) as server,
    ):
        try:
            yield client
        finally:
            server.terminate()


@pytest.mark.parametrize("folder", ["/", "/news/año/"])
def test_the_rules_set_headers_and_switch_off_no_deny_rule(tmp_path, folder, settings):
    settings.FIXTURES = SHIPPED  # which has the Spanish of the questions
    Branding.objects.create(origins=["https://paper.example"])
    put_on_display(small("twins"))
    site = tmp_path / f"host{folder}"
    export_site(site, Base.parse(folder))

    private = [".git/config", "runs/.git/config", "robots.txt", "history/index.html"]
    for name in private:
        (site / name).parent.mkdir(exist_ok=True)
        (site / name).write_text("private")
    (tmp_path / "host" / "other.html").write_text("the paper's own")

    with nginx(tmp_path, site / "nginx.conf", folder) as client:
        for name in private:
            assert client.get(folder + name).status_code == 403, name

        for path in ("", "es/quiz/", "models/castor/"):
            page = client.get(folder + path)
            assert page.status_code == 200
            assert "frame-ancestors 'none'" in page.headers["Content-Security-Policy"]
            assert page.headers["X-Frame-Options"] == "DENY"
            assert page.headers["X-Own"] == "yes"
            assert "Access-Control-Allow-Origin" not in page.headers

        for path in ("embed/values/", "es/embed/values/"):
            embed = client.get(folder + path).headers
            assert "frame-ancestors https://paper.example" in embed["Content-Security-Policy"]
            assert "X-Frame-Options" not in embed
            assert "unnamed.invalid" not in embed["Content-Security-Policy"]

        # Another site's graphic reads the first, and a quiz in a sandboxed frame the rest.
        readable = ["runs/twins/positions.csv", "static/quiz/quiz.js", "es/sentences.json"]
        readable += ["result/twins.json", "es/result/twins/details.json"]
        for path in readable:
            file = client.get(folder + path)
            assert (file.status_code, file.headers["Access-Control-Allow-Origin"]) == (200, "*")
        assert "Content-Security-Policy" not in client.get("/other.html").headers
