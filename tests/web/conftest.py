"""A real server on loopback, a client for it, and real Chromium."""

import shutil

import httpx
import pytest

from tests.web.browsing import PHONE, unavailable, without_searches
from tests.web.serving import running

PATIENCE = 60_000  # Milliseconds. A first search may have to be compiled.
QUIET_CHROMIUM = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.fixture(scope="package")
def server():
    with running() as started:
        yield started


@pytest.fixture(scope="package")
def client(server):
    with httpx.Client(base_url=server.url, timeout=120, trust_env=False) as opened:
        yield opened


# Playwright runs an event loop in this thread, which must be gone before other packages start theirs.
@pytest.fixture(scope="module")
def browser():
    # The shell has no windows to open, which halves the cost of a test.
    program = next(filter(None, map(shutil.which, ["chromium-headless-shell", "chromium", "chromium-browser"])), None)
    if program is None:
        unavailable("chromium is not on PATH")
    try:
        from playwright.sync_api import expect, sync_playwright
    except ImportError:
        unavailable("playwright is not installed")
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET_CHROMIUM)


@pytest.fixture
def new_page(browser):
    """Opens pages that must raise no error, break no content rule and ask for nothing outside their address."""
    contexts, faults = [], []

    def open_page(address, **device):
        permissions = ["clipboard-read", "clipboard-write"]
        contexts.append(
            browser.new_context(base_url=address, reduced_motion="reduce", permissions=permissions, **device)
        )
        opened = contexts[-1].new_page()
        opened.context.set_default_timeout(PATIENCE)
        opened.on("pageerror", faults.append)
        opened.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        if address.startswith("file:"):  # The server's content rule forbids any other address.
            opened.on(
                "request", lambda request: request.url.startswith((address, "blob:")) or faults.append(request.url)
            )
        return opened

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page(new_page, server):
    return new_page(server.url)


@pytest.fixture
def board(page):
    """A page that runs no search but the suggestion's."""
    return without_searches(page)


@pytest.fixture
def phone(new_page, server):
    return without_searches(new_page(server.url, **PHONE))
