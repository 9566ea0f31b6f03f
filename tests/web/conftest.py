"""Serves the built site on the loopback address, and opens it in the system's Chromium."""

import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playground import SITE, Playground


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="session")
def address():
    """The site is served from a subfolder, as GitHub Pages serves it."""
    if not (SITE / "fewest.wasm").exists():
        pytest.skip("no site is built; run ./dev web")
    handler = partial(QuietHandler, directory=SITE.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}/{SITE.name}/"
        server.shutdown()


@pytest.fixture(scope="session")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    chromium = shutil.which("chromium") or pytest.skip("Chromium is not installed")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium)


@pytest.fixture
def new_site(address, browser):
    """Opens the site for a new user. A test fails on any script error or outside request."""
    contexts, faults = [], []

    def new(**options):
        context = browser.new_context(**{"reduced_motion": "reduce", **options})
        contexts.append(context)
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("console", lambda line: line.type == "error" and faults.append(line.text))
        context.on("request", lambda sent: sent.url.startswith(address) or faults.append(sent.url))
        return Playground(context.new_page(), address)

    yield new
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def site(new_site):
    return new_site()
