"""The atlas at 76,048 points, in Chromium: python -m tests.benchmarks.atlas [BUNDLE.zip]

Without a graphics card Chromium draws in software, which sets the frame rate.
"""

import os
import sys
import tempfile
import time
from pathlib import Path

import django
from playwright.sync_api import sync_playwright

from tests.benchmarks.framing import paper_sized
from tests.browser.site import find_chromium, serving

ATLAS = "/studies/framing/atlas/"
AT_REST = '#the_atlas[aria-busy="false"]'
MOVE = """async layout => {
    document.querySelector(`[value=${layout}]`).click();
    let frames = 0;
    for (; document.querySelector("#the_atlas").ariaBusy === "true"; frames++)
        await new Promise(requestAnimationFrame);
    return frames;
}"""
RENDERER = """() => {
    const gl = document.createElement("canvas").getContext("webgl");
    return gl.getParameter(gl.getExtension("WEBGL_debug_renderer_info").UNMASKED_RENDERER_WEBGL);
}"""


def steps(page):
    """Each yield ends a step."""
    page.request.get(f"{ATLAS}?answer=0", timeout=0)
    yield "The server's first request"
    page.goto(ATLAS)
    page.wait_for_selector(AT_REST)
    assert "76,048 points" in page.inner_text(".lede")
    yield "Loading and drawing"
    for layout in ("reflection", "probabilities", "rating"):
        yield f"Moving to the {layout} layout ({page.evaluate(MOVE, layout)} frames)"
    page.locator(".atlas-map").click(position={"x": 380, "y": 76})
    page.wait_for_selector("[data-point]")
    yield "Tracing a clicked point"
    page.select_option("#pick_model", "1")
    page.wait_for_selector("#the_table :text('19,012 answers')")
    page.wait_for_selector(AT_REST)
    yield "Picking out one model, in drawing and table"


def main(path=None):
    bundle = paper_sized(path)
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(Path(folder), [bundle]) as address,
        sync_playwright() as tool,
    ):
        browser = tool.chromium.launch(executable_path=find_chromium())
        page = browser.new_page(base_url=address, viewport={"width": 1280, "height": 800})
        print(
            f"{page.evaluate(RENDERER)}\natlas.json is "
            f"{len(bundle.gzipped('atlas.json')) / 1000:.0f} kB gzipped"
        )
        start = time.perf_counter()
        for name in steps(page):
            print(f"{name:50}{time.perf_counter() - start:6.2f} s")
            start = time.perf_counter()


if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tests.settings")
    django.setup()
    main(*sys.argv[1:])
