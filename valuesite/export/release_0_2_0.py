"""Tells the files of an export by release 0.2.0, which kept no list of them, from its owner's."""

import json
import re
from pathlib import Path
from urllib.parse import quote

STATIC_FILES = Path(__file__).with_name("static-0.2.0.txt")
FIXED_NAMES = {
    "404.html",
    "Caddyfile",
    "_headers",
    "_redirects",
    "brand.css",
    "history/feed.xml",
    "logo.webp",
    "nginx.conf",
    "robots.txt",
    "sitemap.xml",
}
PACKS = 2048
COMPARISON_FILE = re.compile(
    r"changes/(?P<before>[^/]+)/(?P<after>[^/]+)/([^/]+/[^/]+/)?(agreement|changes|questions)\.csv"
)

PAGE_START = b'<meta charset="utf-8">\n<meta http-equiv="Content-Security-Policy"'
REDIRECT_START = b'<meta charset="utf-8">\n<title>Moved</title>\n<meta http-equiv="refresh"'


def own_files(folder: Path, present: set[str], runs: list[str], top_names: list[str]) -> set[str]:
    known = FIXED_NAMES | set(STATIC_FILES.read_text().split())
    known.update(f"packs/{number}.bin" for number in range(PACKS))
    for run in runs:
        known |= _run_files(folder, run)

    own = set()
    for name in present:
        if name.partition("/")[0] not in top_names:
            continue
        if name in known or _is_comparison_file(name, runs) or _is_page(folder, name):
            own.add(name)
    return own


def _run_files(folder: Path, run: str) -> set[str]:
    names = ["manifest.json", "bundle.zip"]
    manifest = folder / "runs" / run / "manifest.json"
    if manifest.is_file():
        for name in json.loads(manifest.read_bytes())["files"]:
            # A large file was written gzipped.
            is_gzipped = not manifest.with_name(name).exists()
            names.append(f"{name}.gz" if is_gzipped else name)

    in_its_folder = {f"runs/{run}/{name}" for name in names}
    return in_its_folder | {f"result/{run}.json", f"es/result/{run}.json"}


def _is_comparison_file(name: str, runs: list[str]) -> bool:
    match = COMPARISON_FILE.fullmatch(name)
    return bool(match and match["before"] in runs and match["after"] in runs)


def _is_page(folder: Path, name: str) -> bool:
    """Each page names its own address, which a copy that someone put elsewhere does not."""
    if Path(name).name != "index.html":
        return False

    content = (folder / name).read_bytes()
    if REDIRECT_START in content:
        return True

    path = "/" + quote(name.removesuffix("index.html"))
    address = f'<meta property="og:url" content="[^"]*{re.escape(path)}">'
    return PAGE_START in content and bool(re.search(address.encode(), content))
