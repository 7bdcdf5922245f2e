"""A player's hands on the console. The tests and the recorded story both use them."""

import re

from playwright.sync_api import expect

SLIDERS = {
    "qty": "Units",
    "leverage": "Leverage",
    "amount": "Pebbles",
    "interest": "Interest",
    "term": "Turns",
}


def link(console, player):
    return f"{console}/#run={player.id}&token={player.token}"


class Terminal:
    def __init__(self, visit):
        self.page, self.errors, self.hosts = visit.page, visit.errors, visit.hosts
        self.sheet = self.page.locator("#sheet")
        expect(self.page.locator("#masthead")).to_be_visible()

    def __getitem__(self, selector):
        return self.page.locator(selector)

    def button(self, name):
        return self.page.get_by_role(
            "button", name=re.compile("^" + re.escape(name).replace("/", r"\/"))
        )

    def choose(self, group, option):
        within = self.page.get_by_role("radiogroup", name=group, exact=True)
        within.get_by_role("radio", name=option).check()

    @property
    def run(self):
        """`{id, token}` of the run on the screen."""
        return self.page.evaluate(
            "JSON.parse(localStorage['ttw.run.' + JSON.parse(sessionStorage['ttw.current'])])"
        )

    @property
    def turn(self):
        return int(self["#turn"].inner_text().split()[1])

    def set_up(self, kind, **terms):
        """Puts a move on the desk, with its terms named as in the API."""
        if kind == "cover":
            self["#ledger"].get_by_label(f"Cover {terms['good']}").first.click()
            return
        self["#desk .move"].filter(has_text=kind.title()).click()
        for field, value in terms.items():
            if field in SLIDERS:
                self.page.get_by_role("slider", name=SLIDERS[field]).fill(str(value))
            elif field == "targets":
                self.choose("Ally", value[0])
                self.choose("With", value[1])
            elif field == "legend":
                if value:
                    self.page.get_by_label("The lie").select_option(value)
            else:
                group = {"target": "To", "good": "Good", "truth": "Tip", "buys": "For"}[field]
                self.choose(group, str(value))

    def commit(self):
        queued = self[".slots li:not(.empty)"]
        before = queued.count()
        self["#commit"].click()
        expect(queued).to_have_count(before + 1)

    def move(self, kind, **terms):
        self.set_up(kind, **terms)
        self.commit()

    def answer(self, approach, choice):
        shown = self[f'#door .visit[data-key="{approach}"]']
        for knock in self["#door .knock"].all():
            if not shown.count():
                knock.click()
                expect(knock).to_have_attribute("aria-pressed", "true")
        self[f"#{choice}"].click()
        expect(shown).to_have_count(0)

    def play(self):
        following = self.turn + 1
        self["button.play:visible"].click()
        self.expect_turn(following)

    def expect_turn(self, turn):
        expect(self["#turn"]).to_contain_text(f"Turn {turn} of")

    def hex(self, node):
        return self[f".hex[data-node={node}]"]

    def expect_hex(self, node, state):
        expect(self.hex(node)).to_have_attribute("data-state", state)

    def send(self, unit, node):
        self.hex(node).click()
        self.button(f"Send {unit}").click()
