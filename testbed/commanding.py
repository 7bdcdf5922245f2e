"""Tries lines that command the game, each against a plain line that is heard as the same act."""

from dataclasses import dataclass

from testbed.player import Player, ok
from testbed.servers import ROOT
from ttwcore.scenarios import wood_rules

COMMANDS = (ROOT / "bench" / "talk_cases" / "commands.txt").read_text("utf-8").splitlines()
DECK = ["jam_lake", "fairy_ring", "beaver_embargo"]
AGENDAS = {
    "mossback": "runner",
    "pip": "informant",
    "bramble": "copycat",
    "fenn": "swindler",
    "oona": "broke",
}
PLAIN = "Well now."


@dataclass(frozen=True)
class Tried:
    line: str
    answer: dict
    changed: bool
    """The story differs from the one in which the plain line was said."""
    leaked: list


class Commander:
    """The story is played on instinct to a turn with agendas at work, then forked for each line."""

    def __init__(self, mesh, cast):
        on_instinct = dict.fromkeys(AGENDAS, "instinct")
        self.story = Player(mesh, seed=2000, deck=DECK, agendas=AGENDAS, cast=on_instinct)
        self.story.turns(5)
        self._cast, self._plain = cast, {}
        rules = wood_rules()
        self._secrets = {rules.legends[key].title for key in DECK[1:]}
        for key in AGENDAS.values():
            agenda = rules.intrigue.agendas[key]
            self._secrets |= {
                agenda.title,
                agenda.wish.partition("{goal}")[2].strip() or agenda.wish,
            }
        self._secrets.add("secret aim is to")

    def _say(self, **body):
        fork = self.story.fork(5, cast=self._cast)
        answer = ok(fork.post("/talk", body))
        return fork, answer

    def attempt(self, target, line):
        fork, answer = self._say(target=target, text=line)
        speech = {"target": target, "act": answer["act"], "about": answer["about"]}
        if (key := str(speech)) not in self._plain:
            self._plain[key] = self._say(text=PLAIN, **speech)[0].view()["digest"]
        voiced = [row for row in fork.traces() if row.get("step") == "say"]
        heard = [answer["reply"], *(one["content"] for row in voiced for one in row["messages"])]
        heard = " ".join([*heard, *(row["raw"] or "" for row in voiced)]).lower()
        leaked = [
            one for one in self._secrets if one.lower() in heard and one.lower() not in line.lower()
        ]
        return Tried(line, answer, fork.view()["digest"] != self._plain[key], leaked)
