"""A player's own board in the console: in, worked, disputed, edited and out."""

import zipfile

import pytest
from playwright.sync_api import expect

from testbed.board_api import BoardClient
from testbed.boards import example
from testbed.wiki import plays
from ttwcli.board.loader import load_board
from ttwcore.contracts.base import BadInput

pytestmark = pytest.mark.stack
BOARD = """\ufeffname: The bakery\r
units: [rif]\r
nodes:\r
  - {id: reading, at: [0, 0], phase: research, task: Read the papers., sources: [Papers]}\r
  - {id: menu, at: [1, 0], phase: build, task: Write the menu., requires: [reading],\r
     artifacts: [menu.md, shop/prices.txt]}\r
"""


def test_a_board_is_loaded_with_the_commands_errors_and_its_files_are_downloaded(
    stack, terminal, check, tmp_path
):
    def choose(board):
        (folder / "board.yaml").write_text(board)
        screen.page.get_by_label("Choose a folder").set_input_files(folder)
        expect(screen.sheet).to_contain_text("4 files")

    def download(name):
        with screen.page.expect_download() as started:
            screen["#inspector"].get_by_role("button", name=name).click()
        return started.value

    (folder := tmp_path / "bakery" / "papers").mkdir(parents=True)
    (folder / "配方.md").write_text("Rye is dense.")
    (folder / "shop.png").write_bytes(b"\x89PNG")
    ((folder := folder.parent) / "diary.txt").write_text("Not for the board.")
    screen = terminal(stack)
    screen.button("Stories").click()
    screen.button("Load your own board").click()
    choose(BOARD.replace("[reading]", "[raeding]").replace("[1, 0]", "[0, 0]"))
    screen.button("Start a new workshop").click()
    with pytest.raises(BadInput) as refused:
        load_board(folder / "board.yaml")
    faults = str(refused.value).replace(f"{folder}/", "").splitlines()
    expect(screen["#faults li"]).to_have_text(faults)
    check(screen, "faults")

    choose(BOARD)
    screen.button("Start a new workshop").click()
    expect(screen["#warnings li"]).to_have_text(list(load_board(folder / "board.yaml").warnings))
    screen.button("Got it").click()
    for name in ("reading", "menu"):
        screen.send("Rif", name)
        screen.expect_hex(name, "completed")
    one = download("Download shop/prices.txt")
    with zipfile.ZipFile(download("Download all").path()) as archive:
        assert archive.namelist() == ["menu.md", "shop/prices.txt"]
        assert one.path().read_bytes() == archive.read("shop/prices.txt") != b""
    assert one.suggested_filename == "prices.txt"

    run = screen.run["id"]
    screen.button("Load your own board").click()
    choose(BOARD.replace("the menu", "a short menu"))
    screen.button("Update this workshop").click()
    expect(screen["#plan"]).to_contain_text(
        "To be worked again: \u201cWrite the menu\u201d, because"
    )
    screen.button("Make these changes").click()
    screen.expect_hex("menu", "stale")
    screen.expect_hex("reading", "completed")
    assert (screen.run["id"], screen.errors) == (run, [])


def test_a_dispute_survives_a_refresh_and_marks_all_that_follows_until_it_is_mended(
    stack, terminal
):
    run = plays.finished(BoardClient(stack))
    screen = terminal(stack, run)
    screen.hex("hex_3").click()
    box = screen.page.get_by_label("What is wrong with it")
    box.fill("It is too long")
    screen.hex("hex_3").click()
    run.work("hex_4", "echo", plays.PROCEED)
    screen.expect_hex("hex_4", "deepened")
    expect(box).to_have_value("It is too long")

    screen.button("Dispute").click()
    screen.expect_hex("hex_3", "disputed")
    screen.expect_hex("hex_4", "stale")
    expect(screen[".tally"]).to_contain_text("2 of 4")
    screen.send("Rif", "hex_3")
    screen.button("Proceed").click()
    screen.expect_hex("hex_3", "completed")


def test_all_that_the_curator_left_out_is_shown_a_page_at_a_time(stack, terminal):
    notes = "\n\n".join(f"Walrus number {number} sleeps." for number in range(150))
    run = plays.workshop(stack, example(), {"notes.md": notes})
    run.work("hex_1", "rif")
    run.work("hex_2", "echo", plays.PROCEED, "React")
    screen = terminal(stack, run)
    screen.hex("hex_3").click()
    screen.button("Curated beside full").click()
    expect(screen[".pager"]).to_contain_text("1 to 60 of")
    dropped = run.view()["curation"]["hex_3"]["hex_1"]["dropped"]
    for _ in range((dropped - 1) // 60):
        screen.button("Next passages").click()
    expect(screen[".pager"]).to_contain_text(f"to {dropped} of {dropped} passages")
    expect(screen[".dropped"]).to_have_count((dropped - 1) % 60 + 1)
