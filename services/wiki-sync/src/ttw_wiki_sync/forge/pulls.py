"""A build node's file, as a branch and a pull request."""

import hashlib
from dataclasses import replace
from urllib.parse import quote

from ttw_wiki_sync.forge.client import encoded
from ttw_wiki_sync.forge.inventory import ForgeInventory
from ttw_wiki_sync.forge.markers import marker_of
from ttw_wiki_sync.forge.wanted import WantedPull


def is_delivered(held: ForgeInventory, wanted: WantedPull) -> bool:
    """Once a file is delivered, what people do with its branch is their own affair."""
    if (pull := held.issues.get(wanted.key)) is None:
        return False
    marker = marker_of(pull["body"])
    return marker.note == wanted.ref if marker else pull["state"] == "closed"


async def deliver(held: ForgeInventory, wanted: WantedPull) -> None:
    """A revised file joins its open pull request. After a merge or a refusal it gets a new one."""
    forge, base = held.repository.forge, held.repository.about["default_branch"]
    pull = held.issues.get(wanted.key)
    if pull and (branch := await _open_branch(held, wanted, pull["number"])):
        await _commit(held, replace(wanted, branch=branch), base)
        await forge.write("PATCH", f"/issues/{pull['number']}", {"body": wanted.body})
        return
    if pull:
        # A forge closes a deleted branch's pull requests a moment later, even newer ones. And a
        # branch that outlived a squash or a refusal would bring its old commits along.
        wanted = replace(wanted, branch=f"{wanted.branch}.after-{pull['number']}")
    await _commit(held, wanted, base)
    request = {"head": wanted.branch, "base": base, "title": wanted.title, "body": wanted.body}
    request["milestone"] = held.milestone["id"]
    held.issues[wanted.key] = await forge.write("POST", "/pulls", request)


async def _open_branch(held: ForgeInventory, wanted: WantedPull, number: int) -> str | None:
    """None once that pull request is closed, or has lost its branch."""
    pull = await held.repository.forge.get(f"/pulls/{number}")
    branch: str = pull["head"]["ref"]
    is_ours = branch.partition(".")[0] == wanted.branch
    return branch if is_ours and pull["state"] == "open" else None


async def _commit(held: ForgeInventory, wanted: WantedPull, base: str) -> None:
    forge = held.repository.forge
    # Read from git itself: the list of branches lags a push that was cut short.
    refs = await forge.find(f"/git/refs/heads/{wanted.branch}") or []
    refs = refs if isinstance(refs, list) else [refs]
    branched = any(one["ref"] == f"refs/heads/{wanted.branch}" for one in refs)
    start = wanted.branch if branched else base
    there = await forge.find(f"/contents/{quote(wanted.path)}", ref=start)
    file = {"operation": "create", "path": wanted.path, "content": encoded(wanted.content)}
    if isinstance(there, dict) and there.get("sha"):
        if branched and there["sha"] in _blob_ids(wanted.content):
            return
        # Gitea would take `upload` and no `sha`. Forgejo takes neither.
        file |= {"operation": "update", "sha": there["sha"]}
    commit = {"branch": start, "message": wanted.title, "files": [file]}
    await forge.write(
        "POST", "/contents", commit | ({} if branched else {"new_branch": wanted.branch})
    )


def _blob_ids(content: str) -> tuple[str, str]:
    blob = b"blob %d\0%b" % (len(content.encode()), content.encode())
    return hashlib.sha1(blob).hexdigest(), hashlib.sha256(blob).hexdigest()
