"""Whether a forge can take a mirror, and if not, the mend."""

import httpx

from ttwcli.stack.stackfile import ForgeAccess
from ttwcore import proxies

SCOPES = "make one with the scopes write:repository and write:issue, and put it in TTW_FORGE_TOKEN"


def forge_fault(access: ForgeAccess) -> str | None:
    url = f"{access.url}/api/v1/repos/{access.repo}"
    try:
        headers = {"Authorization": f"token {access.token}"}
        with proxies.sync_client(access.url, headers=headers, timeout=15) as http:
            if fault := _repository_fault(access, http.get(url)):
                return fault
            # An empty body makes nothing: it gets 422 with the scope, and 403 without it.
            for scope, path in (("issue", "labels"), ("repository", "branches")):
                if http.post(f"{url}/{path}", json={}).status_code == 403:
                    return f"the token lacks the scope write:{scope}; {SCOPES}"
    except (httpx.HTTPError, httpx.InvalidURL):
        return f"{access.url} does not answer; start the forge, or mend TTW_FORGE_URL"
    return None


def _repository_fault(access: ForgeAccess, response: httpx.Response) -> str | None:
    repo, status = access.repo, response.status_code
    if status in (401, 403):
        return f"the token was refused; {SCOPES}"
    try:
        found = dict(response.json())
    except (ValueError, TypeError):
        return f"{access.url} does not answer as a forge (HTTP {status}); mend TTW_FORGE_URL"
    if status == 404:
        return f"the token sees no repository {repo}; create it, or mend TTW_FORGE_REPO"
    if status != 200:
        return f"{access.url} answered HTTP {status}; see the forge's log"
    if not found.get("permissions", {}).get("push"):
        return f"the token's user cannot write to {repo}; make that user a collaborator"
    if found.get("archived"):
        return f"{repo} is archived; unarchive it in its settings"
    if found.get("empty"):
        return f"{repo} has no commit to branch from; add a README to it"
    if off := [
        part for part in ("issues", "wiki", "pull_requests") if not found.get(f"has_{part}")
    ]:
        return f"{repo} has these turned off: {', '.join(off)}; turn them on in its settings"
    return None
