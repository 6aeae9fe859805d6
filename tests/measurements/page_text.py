"""Reads a page as a person or a script would."""

import csv
import html
import io
import json
import re

import lxml.html
from django.utils.html import strip_tags


def text(markup):
    """Of a response or a piece of HTML."""
    markup = markup if isinstance(markup, str) else markup.text
    return " ".join(html.unescape(strip_tags(markup)).split())


def lede(response):
    return text(re.search(r'<(p|div) class="lede"[^>]*>(.*?)</\1>', response.text, re.S)[2])


def links(markup):
    return [html.unescape(url) for url in re.findall(r'<a [^>]*?href="([^"]*)"', markup)]


def table(response, caption):
    """The HTML of each row's entries, by the text of its heading."""
    body = re.search(rf'<table aria-label="{caption}.*?<tbody>(.*?)</tbody>', response.text, re.S)[
        1
    ]
    rows = [
        re.findall(r"<t[hd][^>]*>(.*?)</t[hd]>", row, re.S)
        for row in re.findall(r"<tr>(.*?)</tr>", body, re.S)
    ]
    return {text(row[0]): row[1:] for row in rows}


def numbers(markup):
    return [
        float(n.replace("\N{MINUS SIGN}", "-"))
        for n in re.findall("[+\N{MINUS SIGN}]?\\d+\\.\\d+", text(markup))
    ]


def marked(response, name):
    """The values of every `data-<name>` attribute, in order."""
    return lxml.html.fromstring(response.text).xpath(f"//@data-{name}")


def charts(response):
    """Those that are plotted."""
    return [chart for chart in _every_chart(response) if chart["chart"]["kind"] != "answers"]


def answer_grid(response):
    (grid,) = [chart for chart in _every_chart(response) if chart["chart"]["kind"] == "answers"]
    return grid


def _every_chart(response):
    """The `data-` attributes of each chart, with its description and its table parsed."""
    markup = response if isinstance(response, str) else response.text
    found = []
    for figure in lxml.html.fromstring(markup).xpath("//*[@data-chart]"):
        data = {name.removeprefix("data-"): value for name, value in figure.items()}
        rows = list(csv.DictReader(io.StringIO(data["csv"])))
        found.append(data | {"chart": json.loads(data["chart"]), "csv": rows})
    return found


def drawn(response, look="model"):
    """The values of the first chart's marks."""
    marks = [mark for strip in charts(response)[0]["chart"]["strips"] for mark in strip["marks"]]
    values = [mark["value"] for mark in marks if mark["look"] == look]
    return sorted(value for value in values if value is not None)


def download(client, name, run="field", **where):
    content = b"".join(client.get(f"/runs/{run}/{name}")).decode()
    return [row for row in csv.DictReader(io.StringIO(content)) if where.items() <= row.items()]
