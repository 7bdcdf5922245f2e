"""One lasting project on a real Gitea: steered by comments, edited, and taken over from 0.1."""

import base64

import pytest

from testbed.boards import node
from testbed.stack import wait_for
from testbed.wiki import plays
from testbed.wiki.looking import crawl
from testbed.wiki.rig import WikiSync

pytestmark = pytest.mark.stack
SOURCES = {"papers/flour.md": "Rye is dense.\n\nSpelt is light."}


def bread(**changed):
    nodes = {
        "reading": node("reading", 0, "research", sources=list(SOURCES), task="Read about flour."),
        "flour": node(
            "flour", 1, "define", options=["Rye", "Spelt"], requires=["reading"], task="Choose one."
        ),
        "recipe": node(
            "recipe",
            2,
            "build",
            artifacts=["a.md", "b.md"],
            context=["flour"],
            task="Write the recipe.",
            check="make taste",
        ),
    }
    kept = [one | changed.get(name, {}) for name, one in nodes.items() if changed.get(name, 1)]
    return {"name": "Choose a flour", "units": ["rif"], "nodes": kept}


@pytest.fixture(scope="module")
def sync(mesh, relay, tmp_path_factory):
    with WikiSync(mesh, tmp_path_factory.mktemp("sync"), relay.access) as running:
        yield running
    assert relay.objections == []


@pytest.fixture(scope="module")
def run(mesh, sync):
    return sync.unseen(lambda: plays.workshop(mesh, bread(), SOURCES, mirror=True))


def reply(watcher, issue, key):
    def found():
        return [body for body in watcher.comments(issue) if f" reply/{key} " in body]

    (body,) = wait_for(found, "a reply", 240)
    return body


@pytest.fixture(scope="module")
def say(watcher, run):
    def comment(name, words):
        issue = watcher.issues(run)[name]
        return reply(watcher, issue, watcher.comment(issue, words)["id"])

    return comment


def test_a_mistyped_or_misplaced_command_is_answered_and_changes_nothing(run, say):
    before = run.view()
    assert "Did you mean `/decide`?" in say("flour", "/decid Spelt")
    assert "Did you mean Spelt?" in say("flour", "/decide Spelr")
    assert "Decisions are made on [flour]" in say("recipe", "/decide Spelt")
    assert "it still needs flour" in say("recipe", "/redo shorter")
    assert run.view() == before


def test_a_whole_board_is_worked_by_comments_alone(sync, watcher, run, say):
    assert "has taken up" in say("reading", "/redo")
    run.finish("reading")
    say("flour", "/redo")
    wait_for(lambda: "`/decide Spelt`" in watcher.issues(run)["flour"]["body"], "the question")
    assert "is decided: Spelt" in say("flour", "Agreed.\r\n/Decide `spelt`.")
    say("recipe", "/redo")
    run.finish("recipe")
    sync.settle(run)
    assert watcher.milestones(run)[0]["state"] == "closed"


def test_titles_read_as_words_and_a_pull_request_holds_every_file(watcher, run):
    pull = watcher.issues(run)["Build recipe"]
    assert pull["title"] == "Build recipe: Write the recipe."
    assert "make taste has **not been run**" in pull["body"]
    (commit,) = watcher.get("commits", sha=f"ttw/{run.id}/recipe", **{"not": "main"})
    assert [file["filename"] for file in commit["files"]] == ["a.md", "b.md"]
    assert watcher.titles() >= {
        "Choose a flour",
        "Choose a flour: Write the recipe (node recipe)",
        "Choose a flour: flour.md in papers (source)",
        "Choose a flour: rif (trail)",
    }


def test_a_review_and_a_comment_on_its_lines_are_heard(watcher, run):
    pull = watcher.issues(run)["Build recipe"]
    review = watcher.review(pull, "Not yet.\n\n/dispute too salty")
    assert "is now disputed" in reply(watcher, pull, f"review-{review['id']}")
    line = {"path": "a.md", "new_position": 1, "body": "/redo shorter"}
    review = watcher.review(pull, "", comments=[line])
    (said,) = watcher.get(f"pulls/{pull['number']}/reviews/{review['id']}/comments")
    assert "is being done again" in reply(watcher, pull, said["id"])
    assert run.finish("recipe")["done"]
    assert any("shorter" in one["text"] for one in run.view()["units"]["rif"]["trail"])


def test_an_edited_board_keeps_its_milestone_issues_and_pull_request(sync, watcher, run):
    before = {name: one["number"] for name, one in watcher.issues(run).items()}
    recipe = {
        "task": "Write a short recipe.",
        "artifacts": ["a.md", "c.md"],
        "context": ["reading"],
    }

    def edit():
        run.post("/board/revisions", board=bread(flour=None, recipe=recipe), sources=SOURCES)
        assert run.work("recipe", "rif", plays.PROCEED)["done"]
        return run

    sync.unseen(edit)
    issues = watcher.issues(run)
    assert {name: one["number"] for name, one in issues.items()} == before
    assert len(watcher.milestones(run)) == 1
    assert issues["recipe"]["title"] == "recipe: Write a short recipe."
    assert issues["Build recipe"]["title"] == "Build recipe: Write a short recipe."
    assert watcher.blockers(issues["recipe"]) == ["reading"]
    assert [label["name"] for label in issues["flour"]["labels"]] == ["ttw/removed"]
    files = watcher.get("contents", ref=f"ttw/{run.id}/recipe")
    assert {file["name"] for file in files} == {"README.md", "a.md", "c.md"}
    assert {title for title in watcher.titles() if "(node" in title} == {
        "Choose a flour: Read about flour (node reading)",
        "Choose a flour: Write a short recipe (node recipe)",
    }
    crawl(watcher.index(run), watcher.fetch)
    writes = sync.writes()
    sync.rebuild(run)
    assert sync.writes() == writes


def as_release_0_1_left_it(watcher, run):
    def page(name, text):
        content = base64.b64encode(text.encode()).decode()
        watcher.call("POST", "wiki/new", title=f"{run.id} {name}", content_base64=content)

    mark, unit = f"<!-- ttw {run.id}", f"[rif]({watcher.address}/wiki/{run.id}-units-rif)"
    milestone = watcher.call(
        "POST", "milestones", title=f"Memo ({run.id})", description=f"{mark} run -->"
    )
    within = {"milestone": milestone["id"]}
    issue = watcher.call(
        "POST", "issues", title="a: Write.", body=f"{mark} node/a open -->", **within
    )
    watcher.comment(issue, f"{mark} change/1 -->\n\n{unit} took up this node.")
    watcher.comment(issue, "/redo in verse")
    file, branch = run.view()["nodes"]["a"]["artifact"], f"ttw/{run.id}/a"
    content = base64.b64encode(file["content"].encode()).decode()
    watcher.call("POST", "contents/memo.txt", content=content, new_branch=branch)
    pull = {"title": f"Build a of run {run.id}", "body": f"{mark} pull/a {file['ref']} -->"}
    pull = watcher.call("POST", "pulls", head=branch, base="main", **pull, **within)
    watcher.review(pull, "/dispute too long")
    page("index", unit)
    page("units rif", "Rif")
    return run


def test_what_the_first_release_mirrored_is_brought_up_to_date(mesh, sync, watcher):
    def released():
        nodes = [node("a", 0, "build", artifact="memo.txt", task="Write.")]
        run = plays.workshop(mesh, {"name": "Memo", "units": ["rif"], "nodes": nodes}, {}, True)
        run.work("a", "rif")
        return as_release_0_1_left_it(watcher, run)

    run = sync.unseen(released)
    assert [one["title"] for one in watcher.milestones(run)] == ["Memo"]
    assert [one["title"] for one in watcher.all_issues(run)] == ["a: Write.", "Build a: Write."]
    assert len(watcher.commits(f"ttw/{run.id}/a")) == 1
    for issue in watcher.all_issues(run):
        assert sum("before the mirror was upgraded" in one for one in watcher.comments(issue)) == 1
    assert run.view()["nodes"]["a"]["done"] and "in verse" not in str(run.view())
    assert not [title for title in watcher.titles() if run.id in title]
    crawl(watcher.index(run), watcher.fetch)
