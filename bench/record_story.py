"""Plays the seeded story in the console, click by click, and records it.

Run it as `python -m bench.record_story`. It writes story.mp4, and from the same story the
README's console.png and story.gif. It exits 1 if those two pass 3 MB, or the page logs an error.
"""

import argparse
import base64
import io
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page, expect, sync_playwright

from testbed.browser import LAPTOP, LIMIT_MS, Visit, launch
from testbed.player import Player
from testbed.stack import Stack
from testbed.terminal import Terminal, link
from ttwcore.contracts.moves import AnyMove
from ttwcore.contracts.patron import PatronView
from ttwlab import demo
from ttwlab.story import give_answers, make_moves

README_BYTES = 3_000_000
# The animation shows the opening loop move by move, and after that only the story's turning points.
OPENING_TURNS = 4
TURNING_POINTS = {"killing", "margin_call", "exile"}
# A slow model would otherwise hold the video still.
LONGEST_FRAME_S = 4


class Camera:
    """Films all that the page paints, and takes the stills."""

    def __init__(self, page: Page, reel: Path, pace: float) -> None:
        self._page, self._reel, self._pace = page, reel, pace
        self._times: list[float] = []
        self._stills: list[tuple[Image.Image, float]] = []
        self._line = page.context.new_cdp_session(page)
        self._line.on("Page.screencastFrame", self._keep)
        self._line.send("Page.startScreencast", {"format": "jpeg", "quality": 90})

    def _keep(self, frame: dict) -> None:
        (self._reel / f"{len(self._times)}.jpg").write_bytes(base64.b64decode(frame["data"]))
        self._times.append(frame["metadata"]["timestamp"])
        self._line.send("Page.screencastFrameAck", {"sessionId": frame["sessionId"]})

    def hold(self, seconds: float, *, still: bool = False) -> None:
        self._page.wait_for_timeout(1000 * seconds * self._pace)
        if still:
            self._stills.append((self.picture(), seconds))

    def picture(self) -> Image.Image:
        return Image.open(io.BytesIO(self._page.screenshot(animations="disabled"))).convert("RGB")

    def cut(self) -> None:
        """Stops listening first, or a late frame's answer would meet a closed browser."""
        self._line.remove_listener("Page.screencastFrame", self._keep)
        self._line.send("Page.stopScreencast")

    def write_video(self, path: Path, ffmpeg: str) -> None:
        times = sorted(self._times)
        ends = [*times[1:], times[-1] + LONGEST_FRAME_S]
        frames = (
            f"file {at}.jpg\nduration {min(end - start, LONGEST_FRAME_S):.3f}\n"
            for at, (start, end) in enumerate(zip(times, ends, strict=True))
        )
        script = self._reel / "frames.txt"
        script.write_text("".join(frames) + f"file {len(times) - 1}.jpg\n")
        source = ["-f", "concat", "-i", script]
        target = ["-fps_mode", "vfr", "-pix_fmt", "yuv420p", "-preset", "veryfast", "-y", path]
        subprocess.run([ffmpeg, "-loglevel", "error", *source, *target], check=True)

    def write_animation(self, path: Path) -> None:
        first, *rest = (still.quantize(255, Image.Quantize.FASTOCTREE) for still, _ in self._stills)
        durations = [1000 * seconds for _, seconds in self._stills]
        first.save(path, save_all=True, append_images=rest, duration=durations, loop=0)


def play(terminal: Terminal, player: Player, camera: Camera, turns: int) -> Image.Image:
    """Gives the picture of the market as the first trial opens."""

    def look() -> PatronView:
        return PatronView.model_validate(player.view())

    def queue(move: AnyMove) -> bool:
        terms = move.model_dump(mode="json")
        if not player.post("/moves/quote", terms).is_success:
            return False
        terminal.set_up(**terms)
        expect(terminal["#commit"]).to_be_enabled()
        camera.hold(1.2, still=terminal.turn < OPENING_TURNS and move.kind in ("whisper", "short"))
        terminal.commit()
        camera.hold(0.5)
        return True

    def answer(approach: int, choice: str) -> None:
        camera.hold(2, still=approach == 1)
        terminal.answer(approach, choice)

    camera.hold(2.5, still=True)
    poster, tried = camera.picture(), False
    while terminal.turn < turns and not look().finished:
        give_answers(demo.player, look, answer)
        make_moves(demo.player, look, queue)
        terminal.play()
        turn = terminal.turn
        player.narration(turn)
        expect(terminal[".byline.dots"]).to_have_count(0)
        while terminal[".stages"].count():
            camera.hold(2.5, still=True)
            terminal.button("Continue").click()
        news = {event["type"] for event in player.events() if event["turn"] == turn}
        camera.hold(
            2, still=bool(news & TURNING_POINTS) or ("legend" in news and turn < OPENING_TURNS)
        )
        if "investigation" in news and not tried:
            terminal.set_up("bribe")
            expect(terminal["#quote"]).to_contain_text("will not testify")
            poster, tried = camera.picture(), True
    camera.hold(4, still=True)
    return poster


def find_ffmpeg() -> str:
    try:
        from imageio_ffmpeg import get_ffmpeg_exe
    except ImportError:
        return shutil.which("ffmpeg") or sys.exit("no ffmpeg: run `pip install imageio-ffmpeg`")
    return get_ffmpeg_exe()


def record(stack: Stack, out: Path, turns: int, pace: float, ffmpeg: str | None) -> list[str]:
    """Gives the errors that the page logged. Without `ffmpeg` it writes only the pictures."""
    out.mkdir(parents=True, exist_ok=True)
    player = Player(stack, seed=demo.SEED)
    expect.set_options(timeout=3 * LIMIT_MS)
    with tempfile.TemporaryDirectory() as reel, sync_playwright() as playwright:
        visit = Visit(launch(playwright).new_page(viewport=LAPTOP))
        visit.page.goto(link(stack.info["console"], player))
        terminal, camera = Terminal(visit), Camera(visit.page, Path(reel), pace)
        play(terminal, player, camera, turns).save(out / "console.png", optimize=True)
        camera.cut()
        camera.write_animation(out / "story.gif")
        if ffmpeg:
            camera.write_video(out / "story.mp4", ffmpeg)
    return visit.errors


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=Path("out/story"))
    parser.add_argument("--council", default="instinct")
    parser.add_argument("--turns", type=int, default=30)
    parser.add_argument("--pace", type=float, default=1, help="scales every pause")
    flags = parser.parse_args()
    ffmpeg = find_ffmpeg()
    with tempfile.TemporaryDirectory() as folder, Stack(Path(folder), flags.council) as stack:
        stack.wait_for_engines()
        errors = record(stack, flags.out, flags.turns, flags.pace, ffmpeg)
    sizes = {name: (flags.out / name).stat().st_size for name in ("console.png", "story.gif")}
    print(f"Recorded {flags.out / 'story.mp4'}.")
    print(*(f"{name}: {size:,} bytes" for name, size in sizes.items()), *errors, sep="\n")
    sys.exit(1 if errors or sum(sizes.values()) > README_BYTES else 0)


if __name__ == "__main__":
    main()
