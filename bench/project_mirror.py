"""A lasting project on a real Gitea, through `ttw board run`: an edit, and steering by comments.

Run it as `python -m bench.project_mirror`. It exits 1 if a check fails.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from types import SimpleNamespace

from testbed.boards import node
from testbed.stack import Stack, clean_env, only, ttw, wait_for
from testbed.wiki.looking import Watcher, crawl
from ttwcore.client import Client

LIMIT_S = 900
NOTES = "# Flour\n\nRye is dense.\n\nSpelt is light.\n\n# Ovens\n\nThe deck oven holds 40 loaves.\n"


def write_board(folder: Path, name: str, prices: str = "Set the prices.") -> Path:
    nodes = [
        node("reading", 0, "research", task="Read the notes.", sources=["notes.md"]),
        node(
            "flour",
            1,
            "define",
            task="Choose a flour.",
            options=["Rye", "Spelt"],
            context=["reading"],
        ),
        node(
            "oven",
            2,
            "define",
            task="Choose an oven.",
            options=["Deck", "Rack"],
            context=["reading"],
        ),
        node("rota", 3, "design", task="Plan the baking.", context=["oven"]),
        node("prices", 4, "design", task=prices, context=["flour"]),
        node(
            "menu",
            5,
            "build",
            task="Write the menu.",
            artifacts=["menu.md", "prices.txt"],
            context=["prices"],
        ),
        node("poster", 6, "design", task="Word a poster.", context=["menu"]),
        node(
            "checklist",
            7,
            "build",
            task="Write a checklist.",
            artifact="checklist.md",
            context=["rota"],
        ),
    ]
    folder.mkdir(exist_ok=True)
    (folder / "notes.md").write_text(NOTES)
    (folder / "board.yaml").write_text(json.dumps({"name": name, "nodes": nodes}, indent=1))
    return folder / "board.yaml"


def run_of(file: Path) -> SimpleNamespace:
    saved = file.parent / "out/.ttw/run.json"
    return SimpleNamespace(
        id=wait_for(
            lambda: saved.exists() and json.loads(saved.read_text())["run"], "the run", LIMIT_S
        )
    )


def report(what: str, holds: bool) -> bool:
    print(f"  {what}: {'yes' if holds else 'NO'}")
    return holds


def an_edit(stack: Stack, client: Client, watcher: Watcher, folder: Path) -> bool:
    def work(file: Path) -> dict[str, int]:
        done = ttw("board", "run", file, "--yes", "--mirror", "--data-dir", stack.data_dir)
        assert done.returncode == 0, done.stdout + done.stderr
        return {name: one["number"] for name, one in watcher.issues(run_of(file)).items()}

    before = work(file := write_board(folder, "The bakery"))
    run = run_of(file)
    seen = client.events(run.id)[-1].seq
    after = work(write_board(folder, "The bakery", "Set prices for the weekend."))
    since = (one.event for one in client.events(run.id, after=seen))
    worked = [event.node for event in since if event.type == "hex_entered"]
    pulls = sum(name.startswith("Build") for name in after)
    print(f"one task of eight edited; worked again: {', '.join(worked)}")
    print(f"  {len(after) - pulls} issues and {pulls} pull requests")
    print(f"  addresses crawled, none broken: {len(crawl(watcher.index(run), watcher.fetch))}")
    return all(
        [
            report("only that node and its followers", worked == ["prices", "menu", "poster"]),
            report(
                "the same run and milestone",
                run_of(file) == run and len(watcher.every("milestones", state="all")) == 1,
            ),
            report(
                "the same issues and pull requests",
                before == after and len(watcher.every("issues", state="all")) == 10,
            ),
            report(
                "the issue has the new task", "weekend" in watcher.issues(run)["prices"]["title"]
            ),
        ]
    )


def comments_alone(stack: Stack, client: Client, watcher: Watcher, folder: Path) -> bool:
    def issue(name: str, words: str = "") -> dict:
        def found() -> dict | None:
            one = watcher.issues(run).get(name)
            return one if one and words in one["body"] else None

        return wait_for(found, f"{name} to say {words!r}", LIMIT_S)

    def answered(about: dict, key: object) -> None:
        def replies() -> list[str]:
            return [body for body in watcher.comments(about) if f" reply/{key} " in body]

        print(f"    {wait_for(replies, 'a reply', LIMIT_S)[0].splitlines()[2][:150]}")

    def say(name: str, words: str, once: str = "") -> None:
        print(f"  {name}: {words}")
        answered(about := issue(name, once), watcher.comment(about, words)["id"])

    def all_done() -> None:
        wait_for(
            lambda: all(one.done for one in client.board(run.id, texts=False).nodes.values()),
            "the board",
            LIMIT_S,
        )

    file = write_board(folder, "The second bakery")
    command = ["board", "run", str(file), "--follow", "--mirror", f"--data-dir={stack.data_dir}"]
    print("a board of eight under `ttw board run --follow`, which is given no input")
    quiet = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL, "env": clean_env()}
    with subprocess.Popen([sys.executable, "-m", "ttwcli", *command], **quiet) as following:
        try:
            run = run_of(file)
            say("flour", "/decide Spelr", "Waiting for a decision")
            say("flour", "/decide Spelt")
            say("oven", "/decide deck", "Waiting for a decision")
            all_done()
            say("prices", "/redo shorter")
            all_done()
            print("  a review of the checklist: /dispute it leaves out the oven")
            review = watcher.review(
                pull := issue("Build checklist"), "/dispute it leaves out the oven"
            )
            answered(pull, f"review-{review['id']}")
            all_done()
            say("flour", "/decide Rye")
            all_done()
            wait_for(
                lambda: watcher.milestones(run)[0]["state"] == "closed", "the milestone", LIMIT_S
            )
        finally:
            following.terminate()
    decisions = {one.node: one.choice for one in client.board(run.id).decisions}
    return all(
        [
            report("decided as the comments said", decisions == {"flour": "Rye", "oven": "Deck"}),
            report(
                "all eight issues closed",
                [one["state"] for one in watcher.all_issues(run) if not one["pull_request"]]
                == ["closed"] * 8,
            ),
        ]
    )


def main() -> int:
    sys.stdout.reconfigure(line_buffering=True)
    services = only("orchestrator", "creature-worker", "curator", "wiki-sync")
    with (
        tempfile.TemporaryDirectory() as name,
        Stack(Path(name, "stack"), args=[*services, "--forge"]) as stack,
        Client(stack.api, stack.operator_token) as client,
    ):
        watcher = Watcher(stack.info["forge"])
        passed = [
            part(stack, client, watcher, Path(name, part.__name__))
            for part in (an_edit, comments_alone)
        ]
    return int(not all(passed))


if __name__ == "__main__":
    sys.exit(main())
