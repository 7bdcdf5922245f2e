"""The mirror, against a real Gitea. A write to git takes a second, so the tests share runs."""

import json
import random
import re
import time

import pytest

from testbed.boards import node
from testbed.player import Player, ok
from testbed.stack import ttw, wait_for
from testbed.wiki import plays
from testbed.wiki.looking import Markup, crawl
from testbed.wiki.rig import HTTP, WikiSync
from ttw_wiki_sync.forge.markers import Marker

pytestmark = pytest.mark.stack
LIMIT_S = 240


@pytest.fixture(scope="module")
def sync(mesh, relay, tmp_path_factory):
    with WikiSync(mesh, tmp_path_factory.mktemp("sync"), relay.access) as running:
        yield running


@pytest.fixture(autouse=True)
def only_calls_that_forgejo_accepts(relay):
    yield
    assert relay.objections == []


@pytest.fixture(scope="module")
def done(mesh, sync):
    return sync.unseen(lambda: plays.finished(plays.workshop(mesh, mirror=True)))


@pytest.fixture(scope="module")
def pair(mesh, sync):
    """`b` waits for `a`, which is finished."""

    def play():
        nodes = [node("a", 0, "design"), node("b", 1, "design", requires=["a"])]
        run = plays.workshop(mesh, {"units": ["rif"], "nodes": nodes}, {}, mirror=True)
        run.post("/board/assignments", unit="rif", node="a")
        assert run.finish("a")["status"] == "completed"
        return run

    return sync.unseen(play)


def labels(issue):
    return sorted(label["name"] for label in issue["labels"])


def answer(watcher, issue, words):
    def said():
        return [body for body in watcher.comments(issue) if words in body]

    return wait_for(said, f"a comment with {words!r}", LIMIT_S)


def test_a_finished_board_gives_its_milestone_issues_labels_and_dependencies(watcher, done):
    (milestone,), issues = watcher.milestones(done), watcher.issues(done)
    assert (milestone["title"], milestone["state"]) == ("pick-a-framework", "closed")
    assert list(issues) == ["hex_1", "hex_2", "hex_3", "hex_4", "Build hex_4"]
    for name, hexagon in done.view()["nodes"].items():
        issue = issues[name]
        assert labels(issue) == [f"phase/{hexagon['phase']}", "status/completed"]
        assert (issue["state"], issue["milestone"]["id"]) == ("closed", milestone["id"])
        assert watcher.blockers(issue) == hexagon["requires"]
        assert hexagon["task"] in issue["body"]
        assert all(label["exclusive"] for label in issue["labels"])
    taken, completed = watcher.comments(issues["hex_2"])
    assert "took up" in taken
    assert "The decision: React" in completed


def test_a_built_file_gives_a_branch_with_one_commit_and_a_linked_pull_request(watcher, done):
    issues, branch = watcher.issues(done), f"ttw/{done.id}/hex_4"
    pull = watcher.get(f"pulls/{issues['Build hex_4']['number']}")
    assert (pull["head"]["ref"], pull["base"]["ref"], pull["state"]) == (branch, "main", "open")
    assert len(watcher.commits(branch)) == 1
    file = watcher.http.get("raw/src/store.js", params={"ref": branch})
    assert file.text == done.view()["nodes"]["hex_4"]["artifact"]["content"]
    assert issues["hex_4"]["html_url"] in pull["body"]
    assert pull["html_url"] in issues["hex_4"]["body"]


def test_the_forges_wiki_has_every_page_and_no_broken_link(sync, watcher, done):
    reached = crawl(watcher.index(done), watcher.fetch)
    assert sum("/wiki/" in address for address in reached) == len(sync.files(done)) == 10
    for name, issue in watcher.issues(done).items():
        (page,) = (one for one in reached if f"node+{name.removeprefix('Build ')}%29" in one)
        assert issue["html_url"] in reached[page].links
        assert page in reached[issue["html_url"]].links


def test_syncing_again_writes_nothing(sync, watcher, done):
    before, (hook,) = watcher.issues(done), watcher.get("hooks")
    sync.kill()
    sync.start()
    sync.rebuild(done)
    assert sync.writes() == 0
    assert watcher.issues(done) == before
    assert [one["id"] for one in watcher.get("hooks")] == [hook["id"]]


def test_a_run_that_did_not_ask_is_not_mirrored(mesh, sync, watcher):
    run = plays.workshop(mesh)
    sync.settle(run)
    assert watcher.milestones(run) == []


def test_a_forge_that_hangs_holds_up_no_turn_and_no_page(mesh, relay, sync, done):
    with relay.hanging():
        calls, player = len(relay.calls), Player(mesh, seed=1, mirror=True)
        wait_for(lambda: len(relay.calls) > calls, "a call to hang")
        player.turns(3)
        wait_for(lambda: b"Turn 3" in sync.files(player).get("chronicle.md", b""), "the wiki")
        assert "hex_4" in sync.page(done, "index")
        assert player.id in sync.status()["mirror"]["pending"]
        player.delete()


def test_what_a_late_write_doubled_is_removed(sync, watcher, done):
    issue, before = watcher.issues(done)["hex_1"], watcher.mirror_of(done)
    watcher.comment(issue, watcher.comments(issue)[0])
    twin = {"title": issue["title"], "body": issue["body"], "milestone": issue["milestone"]["id"]}
    watcher.call("POST", "issues", **twin)
    sync.rebuild(done)
    assert watcher.mirror_of(done) == before


def test_kills_end_in_the_same_mirror(mesh, sync, watcher, done):
    run, dice = plays.workshop(mesh, mirror=True), random.Random(1)
    for _ in plays.steps(run):
        sync.wait_for_writes(dice.randint(1, 6))
        time.sleep(dice.random() / 10)
        sync.kill()
        sync.start()
    sync.settle(run)
    assert watcher.mirror_of(run) == watcher.mirror_of(done)


def test_a_revised_file_joins_its_pull_request_and_after_a_merge_gets_a_new_one(
    mesh, sync, watcher
):
    def pulls():
        return [one for one in watcher.all_issues(run) if one["pull_request"]]

    def edit(text):
        run.post("/board/edits", node="a", text=text)
        wait_for(
            lambda: watcher.http.get("raw/a.txt", params={"ref": branch}).text == text,
            text,
            LIMIT_S,
        )
        sync.settle(run)

    def play():
        board = {"units": ["rif"], "nodes": [node("a", 0, "build", artifact="a.txt")]}
        run = plays.workshop(mesh, board, {}, mirror=True)
        run.work("a", "rif")
        return run

    run = sync.unseen(play)
    branch = f"ttw/{run.id}/a"
    edit("Second.")
    (first,) = pulls()
    assert len(watcher.commits(branch)) == 2
    merge = {"Do": "merge", "delete_branch_after_merge": True}
    wait_for(
        lambda: watcher.http.post(f"pulls/{first['number']}/merge", json=merge).is_success,
        "a merge",
        LIMIT_S,
    )
    writes = sync.writes()
    sync.rebuild(run)
    assert sync.writes() == writes
    branch += f".after-{first['number']}"
    edit("Third.")
    edit("Fourth.")
    assert [one["state"] for one in pulls()] == ["closed", "open"]
    assert len(watcher.commits(branch)) == 2
    watcher.comment(pulls()[1], "/dispute Too short.")
    answer(watcher, pulls()[1], "is now disputed")
    assert "Too short." in run.view()["nodes"]["a"]["dispute"]


def test_closing_by_hand_opens_no_gate_and_a_comment_says_so(mesh, sync, watcher, pair):
    issue, before = watcher.issues(pair)["b"], pair.view()
    watcher.call("PATCH", f"issues/{issue['number']}", state="closed")
    answer(watcher, issue, "opens no gate")
    sync.settle(pair)
    assert watcher.issues(pair)["b"]["state"] == "open"
    assert len(answer(watcher, issue, "opens no gate")) == 1
    assert pair.view() == before


def test_peoples_comments_labels_and_edits_survive(sync, watcher, pair):
    issue = watcher.issues(pair)["b"]
    path, theirs = (
        f"issues/{issue['number']}",
        watcher.call("POST", "labels", name="urgent", color="#ff0000"),
    )
    watcher.call("POST", f"{path}/labels", labels=[theirs["id"]])
    watcher.comment(issue, "I like this one.")
    watcher.call("PATCH", path, milestone=0, title="b: our own title")
    pair.work("b", "rif")
    sync.settle(pair)
    issue = watcher.issues(pair)["b"]
    assert labels(issue) == ["phase/design", "status/completed", "urgent"]
    assert (issue["title"], issue["state"]) == ("b: our own title", "closed")
    assert "I like this one." in watcher.comments(issue)


def test_a_dispute_gets_a_reply_and_reopens_the_issue_until_the_node_is_worked(sync, watcher, pair):
    issue = watcher.issues(pair)["a"]
    before = len(watcher.comments(issue))
    watcher.comment(issue, "/Dispute\r\nThe figures are old.")
    answer(watcher, issue, "is now disputed")
    sync.settle(pair)
    assert pair.view()["nodes"]["a"]["dispute"] == "patron on the forge: The figures are old."
    issue = watcher.issues(pair)["a"]
    assert (issue["state"], len(watcher.comments(issue))) == ("open", before + 2)
    assert "ttw/disputed" in labels(issue)
    assert "Status: **disputed**" in watcher.linked_page(issue["body"], "Wiki page")

    follower = watcher.issues(pair)["b"]
    assert (follower["state"], "ttw/stale" in labels(follower)) == ("open", True)

    pair.work("a", "rif")
    sync.settle(pair)
    issues = watcher.issues(pair)
    assert (issues["a"]["state"], watcher.blockers(issues["b"])) == ("closed", ["a"])
    assert "ttw/disputed" not in labels(issues["a"])

    watcher.call("PATCH", f"issues/{issues['a']['number']}", state="open")
    wait_for(lambda: watcher.issues(pair)["a"]["state"] == "closed", "a to close", LIMIT_S)


def test_a_stranger_can_neither_dispute_nor_pass_for_the_mirror(sync, watcher, done, stranger):
    issue = watcher.issues(done)["hex_1"]
    path = f"issues/{issue['number']}/comments"
    sync.kill()
    said = stranger.post(path, json={"body": "/dispute It is wrong."}).json()
    stranger.post(path, json={"body": f"<!-- ttw {done.id} reply/{said['id']} -->"})
    watcher.comment(issue, "/dispute")
    sync.start()
    answer(watcher, issue, "Only a collaborator")
    answer(watcher, issue, "needs a reason")
    assert done.view()["nodes"]["hex_1"]["dispute"] is None
    sync.settle(done)
    for comment in watcher.get(path)[2:]:
        watcher.call("DELETE", f"issues/comments/{comment['id']}")


def test_an_unsigned_webhook_is_not_heard(relay, sync):
    # Gitea's own deliveries come at any time, so this names a run that none of them can.
    delivery = {"action": "closed", "issue": {"body": Marker("unheard", "node/a").above("")}}
    with relay.hanging():
        assert sync.deliver(delivery, header=None) == 401
        assert sync.deliver(delivery, secret="another secret") == 401
        assert "unheard" not in sync.status()["mirror"]["pending"]
        assert sync.deliver(delivery) == 204
        assert "unheard" in sync.status()["mirror"]["pending"]


def test_a_repeated_webhook_changes_nothing(sync, watcher, pair):
    sync.settle(pair)
    issue, before = watcher.issues(pair)["a"], (pair.view(), watcher.mirror_of(pair), sync.writes())
    comments = watcher.get(f"issues/{issue['number']}/comments")
    made_up = {"id": 10**6, "body": "/dispute Made up.", "user": issue["user"]}
    for comment in (made_up, *(one for one in comments if one["body"].startswith("/Dispute"))):
        for header in ("X-Forgejo-Signature", "X-Gitea-Signature"):
            delivery = {"action": "created", "issue": issue, "comment": comment}
            assert sync.deliver(delivery, header=header) == 204
            sync.settle(pair)
    assert (pair.view(), watcher.mirror_of(pair), sync.writes()) == before


def test_hostile_text_mentions_nobody_and_refers_to_nothing(mesh, sync, watcher, done):
    def timeline():
        return watcher.get("issues/1/timeline"), watcher.get("issues/1")["state"]

    before = timeline()
    run = sync.unseen(lambda: plays.hostile(mesh, mirror=True))
    assert timeline() == before
    control = Markup(watcher.rendered(plays.HOSTILE)).links
    assert any(link.endswith("/patron") for link in control), "the text would have mentioned a user"
    # The crawl refuses any address that is not a page, issue or milestone of this repository.
    reached = crawl(watcher.index(run), watcher.fetch)
    assert f"{watcher.address}/issues/1" not in reached
    assert not {tag for page in reached.values() for tag, _ in page.tags} & {"script", "img"}
    (commit,), issues = watcher.commits(f"ttw/{run.id}/b-2"), watcher.issues(run)
    titles = [one["title"] for one in (*issues.values(), *watcher.milestones(run))]
    assert not re.search(r"[@#<]", "".join([*titles, commit["commit"]["message"]]))
    assert plays.HOSTILE in " ".join(issues["a"]["body"].split())


def test_a_story_played_with_the_forge_stopped_is_mirrored_later_without_its_secrets(
    mesh, forge, sync, watcher
):
    def everything():
        return json.dumps(watcher.mirror_of(player), ensure_ascii=False).replace("\\n", " ")

    forge.stop()
    try:
        player = plays.scheme(mesh, mirror=True)
        assert "### Turn 3" in sync.page(player, "chronicle.md")
        wait_for(lambda: "forge" in sync.status()["mirror"]["faults"], "the fault", LIMIT_S)
        plays.get_caught(player)
        wait_for(
            lambda: b"**Verdict.**" in sync.files(player).get("chronicle.md", b""), "the local wiki"
        )
    finally:
        forge.start()
    sync.settle(player)
    case = watcher.issues(player)["Investigation 1"]
    stages = [re.search(r"\*\*(\w+)\.\*\*", body)[1] for body in watcher.comments(case)]
    assert (stages, case["state"]) == (["Opened", "Testimony", "Evidence", "Verdict"], "closed")
    assert case["html_url"] in watcher.linked_page(case["body"], "The chronicle")

    mirrored, told = everything(), json.dumps(player.events("testimony"))
    trail = ok(player.get("/board"))["units"]["fenn"]["trail"]
    sealed = [one["text"] for one in trail if one["incriminating"] and one["text"] not in told]
    assert sealed, "Fenn should have read something, and kept quiet"
    assert all(text in sync.page(player, "trails/fenn.md") for text in sealed)
    assert not any(text in mirrored for text in sealed)
    fired = {legend["title"] for legend in player.events("legend")}
    deck = {legend["title"] for legend in HTTP.get(f"{mesh.api}/v1/legends").json()}
    assert {title for title in deck if title in mirrored} == fired != deck
    assert player.token not in mirrored
    assert sync.url not in mirrored


def test_the_traps_that_the_mirror_steps_around_are_real(watcher, done):
    def status(method, path, **body):
        return watcher.http.request(method, path, json=body).status_code

    first, second = (watcher.call("POST", "issues", title=name)["number"] for name in "ab")
    owner, name = watcher.repo.split("/")
    blocker = {"owner": owner, "repo": name, "index": first}
    tie = [status("POST", f"issues/{second}/dependencies", **blocker) for _ in range(2)]
    assert tie == [201, 500]
    assert status("PATCH", f"issues/{second}", state="closed") == 412
    assert [status("POST", "labels", name="twice", color="#000000") for _ in range(2)] == [201, 201]
    assert status("POST", "issues", title="c", labels=["twice"]) == 422
    assert status("POST", "pulls", title="d", head=f"ttw/{done.id}/hex_4", base="main") == 409


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [({"token": "0" * 40}, "the token was refused"), ({"repo": "patron/gone"}, "no repository")],
)
def test_a_bad_token_or_missing_repository_is_named_and_retried_with_backoff(
    mesh, forge, tmp_path, wrong, cause
):
    access = forge.info["forge"] | wrong
    with WikiSync(mesh, tmp_path, access) as broken:
        wait_for(lambda: "again in 2 s" in broken.log(), "a second try")
        assert re.findall(rf"{cause}.*again in (\d+) s", broken.log())[:2] == ["1", "2"]
        assert cause in broken.status()["mirror"]["faults"]["forge"]
        assert access["token"] not in broken.log()
    env = {f"TTW_FORGE_{name.upper()}": value for name, value in access.items()}
    doctor = ttw("doctor", "--council=instinct", f"--data-dir={tmp_path}", env=env)
    assert doctor.returncode == 1
    assert cause in " ".join(doctor.stdout.split())
