"""The checks that every screen must pass: contrast, overflow, whole words and axe-core."""

from pathlib import Path

from axe_playwright_python.sync_playwright import Axe

from testbed.browser import HANDHELD, LAPTOP, PHONE

PROBES = Path(__file__).with_name("probes")
_SETTLE = "() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
# Contrast is most of axe's time, and the probe checks it in both themes.
_AXE = {"resultTypes": ["violations"], "rules": {"color-contrast": {"enabled": False}}}


def probe(page, name, argument=None):
    source = (PROBES / f"{name}.js").read_text(encoding="utf-8")
    return page.evaluate(source[source.index("\n(") :], argument)


def layout_faults(page):
    """The market may scroll on a narrow screen. Nothing else may."""
    one_screen = page.viewport_size["width"] > HANDHELD["width"] or page.is_visible("#board")
    return probe(page, "overflow", one_screen) + probe(page, "legible")


def set_theme(page, theme):
    page.evaluate("(theme) => { document.documentElement.dataset.theme = theme }", theme)


def serious_violations(page):
    found = Axe().run(page, options=_AXE).response["violations"]
    return [
        f"axe {violation['id']}: {[node['target'] for node in violation['nodes']]}"
        for violation in found
        if violation["impact"] in ("serious", "critical")
    ]


def audit(page, picture):
    """The screen as it stands in both themes, and its layout at three sizes."""
    faults, own_size = [], page.viewport_size
    others = [size for size in (LAPTOP, HANDHELD, PHONE) if size != own_size]
    for size in (*others, own_size):
        page.set_viewport_size(size)
        page.evaluate(_SETTLE)
        faults += [f"at {size['width']}: {fault}" for fault in layout_faults(page)]
    for theme in ("light", "dark"):
        set_theme(page, theme)
        faults += [f"{theme}: {fault}" for fault in probe(page, "contrast")]
    faults += serious_violations(page)
    if faults:
        page.screenshot(path=picture)
    assert not faults, f"see {picture}:\n" + "\n".join(faults)
