"""Reads a forge as a watcher would, and crawls either wiki."""

import base64
import re
from html.parser import HTMLParser
from urllib.parse import urldefrag, urljoin

from ttwcore import proxies


class Markup(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags = []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    @property
    def links(self):
        return [found["href"] for tag, found in self.tags if tag == "a" and found.get("href")]

    @property
    def anchors(self):
        ids = (found["id"] for _, found in self.tags if "id" in found)
        return {one.removeprefix("user-content-") for one in ids}


def crawl(start, fetch):
    """Follows every link and checks every anchor. `fetch` gives HTML. Gives all that it reached."""
    pages, waiting = {}, [(start, "the start")]
    while waiting:
        link, where = waiting.pop()
        address, anchor = urldefrag(link)
        if address not in pages:
            pages[address] = Markup(fetch(address))
            waiting += [(urljoin(address, one), address) for one in pages[address].links]
        anchor = anchor.removeprefix("user-content-")
        assert not anchor or anchor in pages[address].anchors, f"{link}, on {where}, is broken"
    return pages


class Watcher:
    def __init__(self, forge):
        self.url, self.repo = forge["url"], forge["repo"]
        self.address = f"{self.url}/{self.repo}"
        self.http = proxies.sync_client(
            self.url,
            base_url=f"{self.url}/api/v1/repos/{self.repo}",
            headers={"Authorization": f"token {forge['token']}"},
            timeout=120,
        )

    def call(self, method, path, **body):
        response = self.http.request(method, path, json=body)
        assert response.is_success, response.text
        return response.json() if response.content else None

    def get(self, path, **query):
        return self.http.get(path, params=query).raise_for_status().json()

    def every(self, path, **query):
        found, number = [], 1
        while page := self.get(path, page=number, limit=50, **query):
            found, number = found + page, number + 1
        return found

    def milestones(self, run):
        return [
            one for one in self.every("milestones", state="all") if run.id in one["description"]
        ]

    def all_issues(self, run):
        return [one for one in self.every("issues", state="all") if run.id in one["body"]][::-1]

    def issues(self, run):
        """By the node, `Investigation 1`, or for a pull request `Build NODE`."""
        found = self.all_issues(run)
        named = {one["title"].partition(":")[0]: one for one in found}
        assert len(named) == len(found), f"duplicates among {[one['title'] for one in found]}"
        return named

    def comments(self, issue):
        return [one["body"] for one in self.get(f"issues/{issue['number']}/comments")]

    def comment(self, issue, body):
        return self.call("POST", f"issues/{issue['number']}/comments", body=body)

    def blockers(self, issue):
        found = self.every(f"issues/{issue['number']}/dependencies")
        return sorted(one["title"].partition(":")[0] for one in found)

    def page(self, name):
        return base64.b64decode(self.get(f"wiki/page/{name}")["content_base64"]).decode()

    def index(self, run):
        """The address to which the run's milestone leads."""
        (milestone,) = self.milestones(run)
        return re.search(r"\]\((\S+)\)", milestone["description"])[1]

    def linked_page(self, text, label):
        return self.page(re.search(rf"\[{label}\]\(\S+/wiki/(\S+)\)", text)[1])

    def titles(self):
        """Of every page in the wiki."""
        return {one["title"] for one in self.get("wiki/pages", limit=50)}

    def review(self, pull, body, event="COMMENT", **more):
        return self.call("POST", f"pulls/{pull['number']}/reviews", body=body, event=event, **more)

    def pages(self, run):
        """Those that the index leads to."""
        pages, waiting = {}, [self.index(run).rpartition("/")[2]]
        while waiting:
            if (name := waiting.pop()) not in pages:
                pages[name] = self.page(name)
                waiting += re.findall(r"/wiki/([^)#]+)", pages[name])
        return pages

    def rendered(self, markdown, mode="comment"):
        """By the forge's own renderer."""
        body = {"Text": markdown, "Mode": mode, "Context": self.address}
        return self.http.post(f"{self.url}/api/v1/markup", json=body).raise_for_status().text

    def fetch(self, address):
        """For `crawl`: what the mirror wrote at this address, as the forge renders it."""
        assert address.startswith(f"{self.address}/"), f"{address} is not in the forge"
        kind, name = address.removeprefix(f"{self.address}/").split("/")
        if kind == "wiki":
            return self.rendered(self.page(name), "wiki")
        if kind == "milestone":
            return self.rendered(self.get(f"milestones/{name}")["description"])
        found = self.get(f"{kind}/{name}")
        return self.rendered("\n\n".join([found["body"], *self.comments(found)]))

    def commits(self, branch):
        return self.get("commits", sha=branch, stat=False, **{"not": "main"})

    def mirror_of(self, run):
        """All of a run's mirror, without what differs between twins: ids, numbers and times."""
        issues = self.issues(run)
        (milestone,) = self.milestones(run)
        names = {str(one["number"]): name for name, one in issues.items()}
        # A page's address has dashes for spaces, unless its title has a dash.
        words = r"[ +-]".join(map(re.escape, milestone["title"].split()))
        project = re.compile(rf"(^|(?<=/wiki/)|(?<=project=)){words}")

        def plain(text):
            text = re.sub(r"/(issues|pulls)/(\d+)", lambda found: f"/{names[found[2]]}", text)
            text = re.sub(r"text=\w+", "text=HASH", project.sub("PROJECT", text))
            return re.sub(r"/milestone/\d+", "/milestone", text).replace(run.id, "RUN")

        def described(one):
            head = one["pull_request"] and self.get(f"pulls/{one['number']}")["head"]["ref"]
            return {
                **{name: plain(one[name]) for name in ("title", "body", "state")},
                "in_milestone": (one["milestone"] or {}).get("id") == milestone["id"],
                "labels": sorted(label["name"] for label in one["labels"]),
                "blockers": self.blockers(one),
                "comments": list(map(plain, self.comments(one))),
                "commits": head and len(self.commits(head)),
            }

        return {
            "milestone": [plain(milestone[name]) for name in ("title", "description", "state")],
            "issues": {name: described(one) for name, one in issues.items()},
            "pages": {plain(name): plain(text) for name, text in self.pages(run).items()},
        }
