"""Chromium under Playwright. Import `browser` and `visit` into a conftest or a test module.

Playwright's sync API holds the thread's event loop while it is open, which would break every async
test that follows. So the browser lasts for one test module, and such a module has no async tests.
"""

import shutil
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import Browser, Page, Playwright, expect, sync_playwright

PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
# Generous, for a busy machine.
LIMIT_MS = 60_000
LAPTOP = {"width": 1366, "height": 768}
SMALL_LAPTOP = {"width": 1280, "height": 720}
HANDHELD = {"width": 640, "height": 480}
PHONE = {"width": 390, "height": 844}


def launch(playwright: Playwright) -> Browser:
    """The Chromium on PATH, or else the one from `playwright install chromium`."""
    program = next(filter(None, map(shutil.which, PROGRAMS)), None)
    return playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])


@dataclass
class Visit:
    """A page in a browser profile of its own, with all that it complained of and asked for."""

    page: Page
    errors: list[str] = field(default_factory=list)
    hosts: set[str] = field(default_factory=set)

    def __post_init__(self) -> None:
        self.page.on("pageerror", lambda error: self.errors.append(error.stack or str(error)))
        self.page.on("console", lambda said: said.type == "error" and self.errors.append(said.text))
        self.page.on("request", lambda request: self.hosts.add(urlsplit(request.url).netloc))


@pytest.fixture(scope="module")
def browser() -> Iterator[Browser]:
    expect.set_options(timeout=LIMIT_MS)
    with sync_playwright() as playwright, launch(playwright) as chromium:
        yield chromium


@pytest.fixture
def visit(browser: Browser) -> Iterator[Callable[..., Visit]]:
    """`visit(url, viewport=HANDHELD)`. Options go to `Browser.new_context`."""
    contexts = []

    def open_page(url: str, **options: object) -> Visit:
        context = browser.new_context(**{"viewport": LAPTOP, "reduced_motion": "reduce", **options})
        context.set_default_timeout(LIMIT_MS)
        contexts.append(context)
        opened = Visit(context.new_page())
        opened.page.goto(url)
        return opened

    yield open_page
    for context in contexts:
        context.close()
