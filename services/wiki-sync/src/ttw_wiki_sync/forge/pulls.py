"""A build node's files, as a branch and a pull request."""

import hashlib
from dataclasses import replace
from urllib.parse import quote

from ttw_wiki_sync.forge.client import Forge, Json, encoded
from ttw_wiki_sync.forge.comments import Comments
from ttw_wiki_sync.forge.inventory import ForgeInventory
from ttw_wiki_sync.forge.markers import marker_of, new_title
from ttw_wiki_sync.forge.wanted import WantedPull


async def settle(held: ForgeInventory, wanted: WantedPull) -> bool:
    """True if it pushed. What people do with a delivered branch is their own affair."""
    pull = held.issues.get(wanted.key)
    marker, ours = pull and marker_of(pull["body"]), marker_of(wanted.body)
    assert ours is not None
    if pull and not marker and pull["state"] == "closed":
        return False
    paths = marker.listed("files") if marker else []
    if not (pull and marker and marker.note == wanted.ref and paths in ([], [*wanted.files])):
        await _deliver(held, wanted, pull, paths)
        return True
    if marker != ours:
        await _describe(held, wanted, pull)
    return False


async def withdraw_the_rest(held: ForgeInventory) -> None:
    """Closes the pull request of a node that no longer builds. A person may open it again."""
    for key, pull in held.issues.items():
        kind, _, name = key.partition("/")
        node = held.shown.board.nodes.get(name)
        if kind == "pull" and pull["state"] == "open" and not (node and node.artifacts):
            comments = await Comments.read(held.repository, held.shown.run, pull)
            if "withdrawn" not in comments.ours:
                path = f"/issues/{pull['number']}"
                await comments.say("withdrawn", held.wanted.words("withdrawn", "withdrawn"))
                await held.repository.forge.write("PATCH", path, {"state": "closed"})


async def _describe(held: ForgeInventory, wanted: WantedPull, pull: Json) -> None:
    change = {"body": wanted.body, **new_title(pull, wanted.title, wanted.former_title)}
    await held.repository.forge.write("PATCH", f"/issues/{pull['number']}", change)


async def _deliver(
    held: ForgeInventory, wanted: WantedPull, pull: Json | None, earlier: list[str]
) -> None:
    """Revised files join their open pull request. After a merge or a refusal they get a new one."""
    forge, base = held.repository.forge, held.repository.about["default_branch"]
    if pull and (branch := await _open_branch(held, wanted, pull["number"])):
        dropped = [path for path in earlier if path not in wanted.files]
        await _commit(forge, replace(wanted, branch=branch), base, dropped)
        await _describe(held, wanted, pull)
        return
    if pull:
        # A forge closes a deleted branch's pull requests a moment later, even newer ones. And a
        # branch that outlived a squash or a refusal would bring its old commits along.
        wanted = replace(wanted, branch=f"{wanted.branch}.after-{pull['number']}")
    await _commit(forge, wanted, base, [])
    request = {"head": wanted.branch, "base": base, "title": wanted.title, "body": wanted.body}
    request["milestone"] = held.milestone["id"]
    held.issues[wanted.key] = await forge.write("POST", "/pulls", request)


async def _open_branch(held: ForgeInventory, wanted: WantedPull, number: int) -> str | None:
    """None once that pull request is closed, or has lost its branch."""
    pull = await held.repository.forge.get(f"/pulls/{number}")
    branch: str = pull["head"]["ref"]
    is_ours = branch.partition(".")[0] == wanted.branch
    return branch if is_ours and pull["state"] == "open" else None


async def _commit(forge: Forge, wanted: WantedPull, base: str, dropped: list[str]) -> None:
    """All files in one commit. One that is no longer built goes back to how `base` has it."""
    # Read from git itself: the list of branches lags a push that was cut short.
    refs = await forge.find(f"/git/refs/heads/{wanted.branch}") or []
    refs = refs if isinstance(refs, list) else [refs]
    branched = any(one["ref"] == f"refs/heads/{wanted.branch}" for one in refs)
    start, files = wanted.branch if branched else base, []
    for path in dropped:
        there, original = await _file(forge, path, start), await _file(forge, path, base)
        if there and not original:
            files.append({"operation": "delete", "path": path, "sha": there["sha"]})
        elif there and original and there["sha"] != original["sha"]:
            files.append(_written(path, original["content"], there))
    for path, content in wanted.files.items():
        there = await _file(forge, path, start)
        if not (branched and there and there["sha"] in _blob_ids(content)):
            files.append(_written(path, encoded(content), there))
    if files:
        commit = {"branch": start, "message": wanted.title, "files": files}
        await forge.write(
            "POST", "/contents", commit | ({} if branched else {"new_branch": wanted.branch})
        )


async def _file(forge: Forge, path: str, branch: str) -> Json | None:
    there = await forge.find(f"/contents/{quote(path)}", ref=branch)
    return there if isinstance(there, dict) and there.get("sha") else None


def _written(path: str, content: str, there: Json | None) -> Json:
    # Gitea would take `upload` and no `sha`. Forgejo takes neither.
    how = {"operation": "update", "sha": there["sha"]} if there else {"operation": "create"}
    return {"path": path, "content": content, **how}


def _blob_ids(content: str) -> tuple[str, str]:
    blob = b"blob %d\0%b" % (len(content.encode()), content.encode())
    return hashlib.sha1(blob).hexdigest(), hashlib.sha256(blob).hexdigest()
