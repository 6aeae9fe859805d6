"""Reads a page as a person or a script would."""

import csv
import html
import io
import json
import re

from django.utils.html import strip_tags


def text(markup):
    """Of a response or a piece of HTML."""
    markup = markup if isinstance(markup, str) else markup.text
    return " ".join(html.unescape(strip_tags(markup)).split())


def lede(response):
    return text(re.search(r'<p class="lede">(.*?)</p>', response.text, re.S)[1])


def links(markup):
    return [html.unescape(url) for url in re.findall(r'<a [^>]*?href="([^"]*)"', markup)]


def table(response, caption):
    """The HTML of each row's entries, by the text of its heading."""
    body = re.search(
        rf'<table class="figures" aria-label="{caption}.*?<tbody>(.*?)</tbody>', response.text, re.S
    )[1]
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


def traces(response):
    return json.loads(html.unescape(re.search(r'data-figure="([^"]*)"', response.text)[1]))["data"]


def drawn(response, look="model"):
    return sorted(x for trace in traces(response) if trace.get("name") == look for x in trace["x"])


def download(client, name, run="field", **where):
    content = b"".join(client.get(f"/runs/{run}/{name}")).decode()
    return [row for row in csv.DictReader(io.StringIO(content)) if where.items() <= row.items()]
