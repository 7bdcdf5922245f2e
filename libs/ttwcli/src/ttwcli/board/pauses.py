"""Puts a pause to the person at the terminal."""

from collections.abc import Callable

from ttwcore.contracts.base import plain_line
from ttwcore.contracts.board import Answer, PauseView

Say = Callable[[str], None]


def take_default(pause: PauseView, say: Say) -> Answer:
    if pause.kind == "decision":
        say(f"{pause.node}: taking {pause.unit}'s advice, {pause.default}.")
    return Answer(choice=pause.default)


def ask(pause: PauseView, say: Say) -> Answer:
    """Raises EOFError when nobody is there to answer."""
    say("")
    for line in (*(pause.summary or "").splitlines(), pause.message):
        say(line)
    if pause.advice:
        say(f"Advice: {pause.advice}. {pause.advice_reason or ''}")
    numbered = {str(number): option for number, option in enumerate(pause.options, 1)}
    for number, option in numbered.items():
        say(f"{number}. {option}{' (default)' if option == pause.default else ''}")
    known = numbered | {option.casefold(): option for option in pause.options}
    hint = "Number, or an option of your own" if pause.kind == "decision" else "Number"
    while True:
        typed = plain_line(input(f"{hint}: "), 120) or pause.default
        if typed.casefold() in known:
            return Answer(choice=known[typed.casefold()])
        if pause.kind == "decision" and not typed.isdigit():
            return Answer(choice=typed, write_in=True)
        say(f"Type a number from 1 to {len(numbered)}, or press Enter for the default.")
