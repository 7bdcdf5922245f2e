"""The local wiki, with no forge."""

import re
import shutil
import subprocess
import sys

import pytest

from testbed.boards import node
from testbed.player import Player
from testbed.stack import clean_env, wait_for
from testbed.wiki import plays
from testbed.wiki.looking import Markup, crawl
from testbed.wiki.rig import HTTP, WikiSync
from ttwcore._board_pages.citations import PER_PAGE

pytestmark = pytest.mark.stack
LINK = re.compile(r"\]\((\S+?\.md)(?:#\S+?)?\)")


@pytest.fixture(scope="module")
def sync(mesh, tmp_path_factory):
    with WikiSync(mesh, tmp_path_factory.mktemp("sync")) as running:
        yield running


@pytest.fixture(scope="module")
def done(mesh, sync):
    return plays.finished(plays.workshop(mesh))


def crawled(sync, run):
    base = f"{sync.url}/runtime/{run.id}/"

    def fetch(address):
        assert address.startswith(base), f"{address} leaves the run"
        return sync.page(run, address.removeprefix(base))

    reached = {address.removeprefix(base) for address in crawl(f"{base}index", fetch)}
    return {f"{path}.md" for path in reached if not path.startswith("dispute/")}


def marker(sync, run, path):
    return re.search(r"Status: \*\*(\w+)\*\*", sync.page(run, f"{path}.md"))[1]


def test_ttw_up_serves_the_wiki(stack):
    player = Player(stack, seed=1)
    player.turn()
    address = f"{stack.info['wiki']}/runtime/{player.id}/chronicle.md"
    page = HTTP.get(address, headers={"Authorization": f"Bearer {player.token}"})
    assert page.headers["content-type"] == "text/markdown; charset=utf-8"
    assert "### Turn 1" in page.text
    assert (
        stack.data_dir / "wiki/runtime" / player.id / "chronicle.md"
    ).read_bytes() == page.content
    player.delete()


def test_the_index_leads_to_every_page_and_no_link_is_broken(sync, done):
    sync.settle(done)
    files = sync.files(done)
    assert crawled(sync, done) == files.keys()
    assert {"nodes/hex_4.md", "units/rif.md", "trails/echo.md", "sources/notes-md.md"} < {*files}
    assert all(sync.page(done, name).encode() == content for name, content in files.items())


def test_nodes_units_trails_and_sources_link_both_ways(sync, done):
    def links(path):
        return {one.removeprefix("../") for one in LINK.findall(sync.page(done, path))}

    for other in ("nodes/hex_3.md", "units/rif.md", "trails/echo.md", "sources/notes-md.md"):
        assert other in links("nodes/hex_1.md")
        assert "nodes/hex_1.md" in links(other)
    assert "trails/rif.md" in links("sources/notes-md.md")


def test_a_node_shows_what_the_curator_kept_and_dropped_and_why(sync, done):
    page = sync.page(done, "nodes/hex_3.md")
    kept, dropped = re.search(r"## Kept by(.*)## Dropped by(.*?)\n## ", page, re.S).groups()
    for verdict in done.view()["curation"]["hex_3"]["hex_1"]["verdicts"]:
        section = kept if verdict["kept"] else dropped
        assert verdict["excerpt"] in section
        assert verdict["reason"] in section
    assert "useReducer" in kept
    assert "Pinia" in dropped


def test_each_trail_item_links_to_the_passage_as_it_was_read(mesh, sync):
    run = plays.finished(plays.workshop(mesh))
    run.post("/board/edits", node="hex_3", text="A new design for state.")
    run.work("hex_4", "echo", plays.PROCEED)
    items = re.findall(
        r"\]\(\.\./(\S+)#(\S+)\)\n\n```text\n(.*?)\n```", sync.page(run, "trails/echo.md"), re.S
    )
    assert [text for *_, text in items] == [
        one["text"] for one in run.view()["units"]["echo"]["trail"]
    ]
    for path, anchor, text in items:
        heading = anchor.replace("-", " ").capitalize()
        assert text in sync.page(run, path).split(f"### {heading}\n")[1].split("\n### Passage")[0]
    assert any(anchor.endswith("v2") for _, anchor, _ in items)


def test_a_page_is_seed_then_active_then_disputed_when_a_decision_changes(mesh, sync):
    run, paths = plays.workshop(mesh), ("nodes/hex_3", "units/rif", "index")
    assert {marker(sync, run, path) for path in (*paths, "trails/rif")} == {"seed"}
    plays.finished(run)
    assert {marker(sync, run, path) for path in (*paths, "trails/rif")} == {"active"}
    run.post("/board/decisions", node="hex_2", choice="Vue")
    assert {marker(sync, run, path) for path in paths} == {"disputed"}
    assert marker(sync, run, "nodes/hex_1") == "active"


def test_a_long_source_goes_on_in_further_parts(mesh, sync):
    notes = "\n\n".join(f"Note {n} on state." for n in range(PER_PAGE + 5))
    nodes = [node("a", 0, "research", sources=["n.md"]), node("b", 1, "design", context=["a"])]
    run = plays.workshop(mesh, {"units": ["rif"], "nodes": nodes}, {"n.md": notes})
    run.work("a", "rif")
    run.work("b", "rif", plays.PROCEED)
    assert {"sources/n-md.2.md", "trails/rif.2.md", "nodes/b.2.md"} < crawled(sync, run)


def test_the_chronicle_tells_the_story_in_volumes(mesh, sync):
    player = Player(mesh, seed=2, turns=70)
    for _ in range(13):
        player.turns(5)
        sync.page(player, "chronicle.md")
    pages = ["chronicles/1.md", "chronicles/2.md", "chronicle.md"]
    assert {*pages} < crawled(sync, player)
    told = "".join(sync.page(player, page) for page in pages)
    assert re.findall(r"### Turn (\d+)", told) == [str(n) for n in range(1, 66)]
    assert all(legend["title"] in told for legend in player.events("legend"))
    written = sync.files(player)
    sync.rebuild(player)
    assert sync.files(player) == written


def test_a_turn_writes_only_the_chronicle_and_a_rebuild_writes_nothing(mesh, sync):
    def times():
        return {
            file.name: file.stat().st_mtime_ns for file in sync.run_folder(player).rglob("*.md")
        }

    player = Player(mesh, seed=1)
    sync.settle(player)
    before = times()
    player.turn()
    sync.settle(player)
    after = times()
    assert [name for name in after if after[name] != before[name]] == ["chronicle.md"]
    sync.rebuild(player)
    assert times() == after


def test_a_deleted_folder_comes_back_with_the_same_bytes(mesh, sync, done):
    story = plays.get_caught(plays.scheme(mesh))
    for run in (done, story):
        sync.settle(run)
    before = [sync.files(done), sync.files(story)]
    shutil.rmtree(sync.folder / "wiki")
    assert sync.page(story, "chronicle.md").encode() == before[1]["chronicle.md"]
    assert sync.files(story) == before[1]
    sync.kill()
    shutil.rmtree(sync.folder / "wiki")
    sync.start()
    wait_for(sync.is_idle, "the rebuild")
    assert [sync.files(done), sync.files(story)] == before


def test_a_page_is_current_before_its_notice_and_no_crash_loses_a_notice(mesh, sync):
    sync.kill()
    sync.start(wiki_quiet_s=3600)
    wait_for(sync.is_idle, "the start")
    run = plays.workshop(mesh)
    run.work("hex_1", "rif")
    assert marker(sync, run, "nodes/hex_1") == "active"
    run.post("/disputes", node="hex_1", reason="Too thin.")
    wait_for(lambda: run.id in sync.status()["wiki"]["pending"], "the notice")
    assert b"Too thin." not in sync.files(run)["nodes/hex_1.md"]
    sync.kill()
    sync.start()
    sync.settle(run)
    assert b"Too thin." in sync.files(run)["nodes/hex_1.md"]


def test_a_deleted_run_loses_its_folder_and_its_pages(mesh, sync):
    run = plays.workshop(mesh)
    assert sync.get(run, "index").status_code == 200
    run.call("DELETE", "").raise_for_status()
    wait_for(lambda: not sync.run_folder(run).exists(), "the folder to go")
    assert sync.get(run, "index").status_code == 404


def test_a_page_needs_its_own_runs_token(mesh, sync, done):
    address = f"{sync.url}/runtime/{done.id}/index.md"
    assert HTTP.get(address).status_code == 401
    for token in (
        plays.workshop(mesh).token,
        mesh.info["service_token"],
        "\u00e9",
        "a\nb",
        "a" * 999,
    ):
        assert HTTP.get(address, params={"token": token}).status_code == 404
    assert sync.get(done, "index.md", token=mesh.operator_token).status_code == 200
    for method, route in (("GET", "status"), ("POST", "rebuild")):
        headers = {"Authorization": f"Bearer {done.token}"}
        assert HTTP.request(method, f"{sync.url}/{route}", headers=headers).status_code == 401


def test_a_dispute_needs_the_wikis_own_form(sync, done):
    address = f"{sync.url}/runtime/{done.id}/dispute/hex_1"
    cookie = {"Cookie": f"ttw_wiki={done.token}"}
    assert HTTP.post(address, data={"reason": "No."}, headers=cookie).status_code == 403
    assert HTTP.post(address, data={"reason": "x" * 99_000}, headers=cookie).status_code == 413
    assert marker(sync, done, "nodes/hex_1") == "active"


def test_hostile_text_stays_text_inside_the_runs_folder(mesh, sync):
    run = plays.hostile(mesh)
    sync.settle(run)
    assert crawled(sync, run) == sync.files(run).keys()
    for name in sync.files(run):
        body = sync.page(run, name.removesuffix(".md")).split("<main>")[1]
        assert "&lt;script&gt;" in body
        assert not {tag for tag, _ in Markup(body).tags} & {"script", "img", "b"}
    assert {one.name for one in sync.folder.iterdir()} == {"log", "wiki", "wiki-sync"}
    for path in ("%2e%2e/%2e%2e/%2e%2e/log", "nodes/..%2f..%2f..%2flog.md", "nodes/%00"):
        assert sync.get(run, path).status_code == 404


@pytest.mark.parametrize(
    ("env", "named"),
    [
        ({"TTW_HOST": "0.0.0.0"}, "TTW_OPERATOR_TOKEN"),
        ({"TTW_FORGE_REPO": "a/b"}, "TTW_FORGE_URL and TTW_FORGE_TOKEN: not set"),
    ],
)
def test_wrong_settings_are_named_at_the_start(sync, env, named):
    own = {
        f"TTW_{name.upper()}": str(sync.settings[name])
        for name in ("api_url", "nats_url", "port", "data_dir")
    }
    command = [sys.executable, "-m", "ttw_wiki_sync"]
    ended = subprocess.run(
        command, env=clean_env(own | env), capture_output=True, text=True, timeout=120
    )
    assert ended.returncode == 78
    assert named in ended.stderr
