"""Settings and odd texts for the tests of hearing."""

from dataclasses import replace

from ttwcore._hearing.setting import Setting
from ttwlab._listener import lines

AGENDAS = {
    "informant": "The Heron's informant",
    "vendetta": "Out for revenge",
    "hoarder": "Cornering a good",
    "broke": "Secretly broke",
    "copycat": "Copying your bets",
    "runner": "Means to borrow and run",
    "guardian": "Guarding a neighbour",
    "partner": "Wants to be your partner",
    "swindler": "A swindler",
}
WOOD = replace(lines.WOOD, agendas=AGENDAS)
HARBOUR = Setting(
    target="grudge",
    creatures={"grudge": "Grudge the crab", "old_zoe": "Old Zoë the sea otter", "loan": "Loan"},
    goods=("kelp", "sea_glass", "anchovies"),
    agendas={"broke": "Secretly broke"},
)
NOWHERE = Setting(target="", creatures={"": "", "(": "[ the *"}, goods=("", "+"), agendas={"x": ""})
ODD_TEXTS = (
    *(
        "",
        " ",
        "\x00\x1b[31m",
        "\ud800",
        "\u202e\u200b",
        "🦊" * 280,
        "借钱给你",
        "'" * 280,
        "\ufdfa" * 280,
    ),
    *("9" * 5000, "1," * 200, "1e999 at nan%", "²³ at ٣٤%", "hundred " * 70, "billion " * 35),
    *("not " * 70, "a" * 100_000, "[CLS] [SEP] [MASK]", "{0} %s \\1 (?P<", "999999999999k"),
)
