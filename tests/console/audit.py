"""The checks that every screen must pass: contrast, overflow and axe-core."""

from pathlib import Path

from axe_playwright_python.sync_playwright import Axe

from testbed.browser import HANDHELD, LAPTOP

PROBES = Path(__file__).with_name("probes")
_SETTLE = "() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


def probe(page, name, argument=None):
    source = (PROBES / f"{name}.js").read_text(encoding="utf-8")
    return page.evaluate(source[source.index("\n(") :], argument)


def set_theme(page, theme):
    page.evaluate("(theme) => { document.documentElement.dataset.theme = theme }", theme)


def serious_violations(page):
    found = Axe().run(page).response["violations"]
    return [
        f"axe {violation['id']}: {[node['target'] for node in violation['nodes']]}"
        for violation in found
        if violation["impact"] in ("serious", "critical")
    ]


def audit(page, picture):
    """The screen as it stands, in both themes and at both sizes."""
    faults, own_size = [], page.viewport_size
    for size in sorted((LAPTOP, HANDHELD), key=lambda size: size == own_size):
        page.set_viewport_size(size)
        page.evaluate(_SETTLE)
        one_screen = size == LAPTOP or page.locator("#board").is_visible()
        found = probe(page, "overflow", one_screen)
        for theme in ("light", "dark"):
            set_theme(page, theme)
            found += [f"{theme}: {fault}" for fault in probe(page, "contrast")]
        faults += [f"at {size['width']}: {fault}" for fault in found]
    faults += serious_violations(page)
    if faults:
        page.screenshot(path=picture)
    assert not faults, f"see {picture}:\n" + "\n".join(faults)
