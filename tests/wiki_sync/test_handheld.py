"""The pages in Chromium at 640 by 480, with no pointer."""

import httpx
import pytest
from playwright.sync_api import expect

from testbed.browser import HANDHELD, browser, visit  # noqa: F401
from testbed.front_door import FrontDoor
from testbed.wiki import plays
from testbed.wiki.rig import WikiSync
from ttw_wiki_sync.web.access import WRONG_CODES, Codes, Denied, Invitation

pytestmark = pytest.mark.stack
A, B, START, DOWN = 0, 1, 9, 13
# Chromium has no way to plug a pad in, so the page is handed the API's own shape.
PAD = """
window.pad = {mapping: "standard", axes: [0, 0], buttons: Array(17).fill({pressed: false})};
window.polls = 0;
navigator.getGamepads = () => (window.polls += 1, [null, window.pad]);
"""
PRESS = """async (button) => {
  const polled = async () => {
    for (const before = polls; polls < before + 2; ) await new Promise((go) => setTimeout(go, 5));
  };
  await polled();
  const read = navigator.getGamepads;
  navigator.getGamepads = () => {
    navigator.getGamepads = read;
    return [{...pad, buttons: pad.buttons.map((_, n) => ({pressed: n === button}))}];
  };
  if (button > 11) await polled();
}"""


@pytest.fixture(scope="module")
def sync(mesh, tmp_path_factory):
    with WikiSync(mesh, tmp_path_factory.mktemp("sync")) as running:
        yield running


@pytest.fixture(scope="module")
def done(mesh):
    return plays.finished(plays.workshop(mesh))


@pytest.fixture
def handheld(sync, visit):  # noqa: F811
    def opened(run, path):
        link = f"/runtime/{run.id}/{path}?token={run.token}" if run else path
        return visit(sync.url + link, viewport=HANDHELD)

    return opened


def focus(page):
    return page.evaluate(
        "document.activeElement.matches('a, button') && document.activeElement.innerText"
    )


def go_to(page, label, key="ArrowDown"):
    for _ in range(60):
        if focus(page) == label:
            return
        page.keyboard.press(key)
    raise AssertionError(f"{key} never reached {label}")


def choose(page, label, key="ArrowDown"):
    go_to(page, label, key)
    with page.expect_navigation():
        page.keyboard.press("Enter")


@pytest.mark.parametrize(
    ("path", "title"),
    [("nodes/hex_3", "hex_3"), ("units/rif", "Rif"), ("trails/rif", "The trail of Rif")],
)
def test_a_link_lands_on_its_page_and_leaves_no_token_behind(sync, done, handheld, path, title):
    seen = handheld(done, path)
    expect(seen.page.locator("h1")).to_contain_text(title)
    assert seen.page.url == f"{sync.url}/runtime/{done.id}/{path}"
    assert done.token not in seen.page.content() + seen.page.evaluate("document.cookie")
    assert seen.page.evaluate("document.documentElement.scrollWidth") <= 640
    sizes = "(all) => all.map((one) => parseFloat(getComputedStyle(one).fontSize))"
    assert min(seen.page.locator("p, li, pre").evaluate_all(sizes)) >= 16
    assert (seen.errors, seen.hosts) == ([], {sync.url.removeprefix("http://")})


def test_the_arrow_keys_follow_a_trail_item_to_its_passage(done, handheld):
    page = handheld(done, "trails/rif").page
    choose(page, "notes-md, passage 5")
    expect(page.locator(":target")).to_have_text("Passage 5")
    expect(page.get_by_text("The ferns are watered")).to_be_in_viewport()
    page.keyboard.press("Escape")
    expect(page.locator("h1")).to_have_text("The trail of Rif")


def test_down_scrolls_through_text_that_has_no_link(done, handheld):
    page = handheld(done, "sources/notes-md").page
    for _ in range(20):
        page.keyboard.press("ArrowDown")
    expect(page.get_by_text("The ferns are watered")).to_be_in_viewport(ratio=1)


def test_a_gamepad_moves_opens_and_goes_back(done, handheld):
    page = handheld(done, "index").page
    page.add_init_script(PAD)
    page.reload()
    for _ in range(3):
        page.evaluate(PRESS, DOWN)
    assert focus(page) == "hex_2"
    for button, title in ((A, "hex_2"), (START, "pick-a-framework"), (B, "hex_2")):
        page.evaluate(PRESS, button)
        expect(page.locator("h1")).to_contain_text(title)
        page.wait_for_load_state()


def test_the_player_disputes_a_page_with_the_d_pad_alone(mesh, handheld):
    run = plays.workshop(mesh)
    run.work("hex_1", "rif")
    page = handheld(run, "nodes/hex_1").page
    choose(page, "Dispute", "ArrowRight")
    choose(page, "It is out of date.")
    expect(page.locator(".marker").first).to_have_text("disputed")
    assert run.view()["nodes"]["hex_1"]["dispute"] == "It is out of date."


def test_a_code_opens_the_same_page_on_a_handheld_once(sync, done, handheld):
    desk = handheld(done, "units/echo").page
    choose(desk, "Handheld", "ArrowRight")
    code = desk.locator(".code").inner_text().replace(" ", "")
    page = handheld(None, f"/runtime/{done.id}/index").page
    expect(page.locator("h1")).to_have_text("Enter a code")
    go_to(page, "3")
    for digit in code:
        go_to(
            page,
            digit,
            "ArrowRight"
            if "1234567890".index(digit) > "1234567890".index(focus(page))
            else "ArrowLeft",
        )
        page.keyboard.press("Enter")
    choose(page, "Open", "ArrowRight")
    expect(page.locator("h1")).to_have_text("Echo")
    assert httpx.post(sync.url, data={"code": code}).status_code == 401


def test_guessing_codes_is_stopped():
    codes = Codes()
    code = codes.issue(Invitation("run", "token", "index"))
    for _ in range(WRONG_CODES):
        with pytest.raises(Denied, match="wrong, used or too old"):
            codes.redeem("guess", "guesser")
    with pytest.raises(Denied, match="Too many"):
        codes.redeem(code, "guesser")
    assert codes.redeem(code, "owner").token == "token"


def test_a_page_opens_in_a_frame_from_another_port(mesh, sync, done, visit):  # noqa: F811
    page = visit(f"{mesh.api}/healthz").page
    page.set_content(f'<iframe src="{sync.url}/runtime/{done.id}/units/rif?token={done.token}">')
    expect(page.frame_locator("iframe").locator("h1")).to_have_text("Rif")


def test_hostile_text_runs_no_script_and_fits_the_screen(mesh, handheld):
    seen = handheld(plays.hostile(mesh), "nodes/a")
    expect(seen.page.locator("h1")).to_contain_text("<script>window.hacked=1</script>")
    assert seen.page.evaluate("[window.hacked, document.documentElement.scrollWidth]") == [
        None,
        640,
    ]
    assert seen.errors == []


def test_behind_a_proxy_the_wiki_stays_under_its_path(mesh, visit, tmp_path):  # noqa: F811
    done = plays.workshop(mesh)
    with FrontDoor("/wood/wiki") as door, WikiSync(mesh, tmp_path, wiki_url=door.url) as sync:
        door.upstream, home = sync.url, f"{door.url}/runtime/{done.id}"
        for door.strips in (True, False):
            reader = visit(f"{home}?token={done.token}")
            page = reader.page
            page.get_by_role("link", name="hex_1").first.click()
            page.get_by_role("link", name="Dispute").click()
            page.get_by_role("button", name="It is wrong.").click()
            expect(page).to_have_url(f"{home}/nodes/hex_1")
            page.get_by_role("button", name="Handheld").click()
            handheld = visit(door.url if not door.strips else f"{door.url}/").page
            handheld.get_by_label("Code").fill(page.locator(".code").inner_text())
            handheld.get_by_role("button", name="Open").click()
            expect(handheld.locator("h1")).to_contain_text("hex_1")
            assert (reader.errors, door.outside) == ([], [])
