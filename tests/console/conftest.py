import pytest

from testbed.browser import browser, visit  # noqa: F401
from testbed.terminal import Terminal, link
from tests.console.audit import audit


@pytest.fixture
def terminal(visit):  # noqa: F811
    """`terminal(stack)` is a first visit, and `terminal(stack, player)` opens that player's run."""

    def open_terminal(stack, player=None, **options):
        console = stack.info["console"]
        return Terminal(visit(link(console, player) if player else console, **options))

    return open_terminal


@pytest.fixture
def check(tmp_path):
    """Audits a terminal's screen, and leaves a picture of one that fails."""
    return lambda terminal, name: audit(terminal.page, tmp_path / f"{name}.png")
