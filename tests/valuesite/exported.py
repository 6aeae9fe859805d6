"""Reads an export with another parser than the one that wrote it."""

from html.parser import HTMLParser
from urllib.parse import unquote, urlsplit


class Links(HTMLParser):
    def __init__(self):
        super().__init__()
        self.found = set()

    def handle_starttag(self, tag, attributes):
        for name, value in attributes:
            if name in ("href", "src", "action") and value:
                self.found.add(value)


def links_in(folder, site):
    """The path of every link that stays on the host."""
    parser = Links()
    for file in folder.rglob("*.html"):
        parser.feed(file.read_text())
    return {unquote(urlsplit(link).path) for link in parser.found if link.startswith(("/", site))}


def broken(links, host_root):
    missing = []
    for path in sorted(links):
        file = host_root / path.removeprefix("/")
        if not (file.is_file() or (file / "index.html").is_file()):
            missing.append(path)
    return missing
