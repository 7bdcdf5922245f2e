"""Puts a pause to the person at the terminal."""

from collections.abc import Callable

from ttwcore._options import near_option
from ttwcore.contracts.base import plain_line
from ttwcore.contracts.board import Answer, PauseView

Say = Callable[[str], None]


def agrees(question: str, *, default: bool) -> bool:
    """Raises EOFError when nobody is there to answer."""
    while True:
        typed = input(f"{question} [{'Y/n' if default else 'y/N'}] ").strip().lower()
        if typed in ("", "y", "yes", "n", "no"):
            return typed.startswith("y") if typed else default


def leave_decisions(pause: PauseView, _: Say) -> Answer | None:
    """For a board that is steered from the forge or the console."""
    return None if pause.kind == "decision" else Answer(choice=pause.default)


def take_default(pause: PauseView, say: Say) -> Answer:
    if pause.kind == "decision":
        whose = f"{pause.unit}'s advice" if pause.default == pause.advice else "your last decision"
        say(f"{pause.node}: taking {whose}, {pause.default}.")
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
            near = near_option(typed, pause.options)
            if near and agrees(f"Did you mean {plain_line(near, 120)}?", default=True):
                return Answer(choice=near)
            return Answer(choice=typed, write_in=True)
        say(f"Type a number from 1 to {len(numbered)}, or press Enter for the default.")
