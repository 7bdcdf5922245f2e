"""The short form of bench/record_story.py, and the README's pictures."""

from pathlib import Path

import pytest
from PIL import Image

from bench.record_story import README_BYTES, record

MEDIA = Path(__file__).parents[2] / "docs/media"


@pytest.mark.stack
def test_the_seeded_story_is_recorded_as_a_picture_and_an_animation(stack, tmp_path):
    assert record(stack, tmp_path, turns=1, pace=0, ffmpeg=None) == []
    with Image.open(tmp_path / "console.png") as picture:
        assert picture.size == (1366, 768)
    with Image.open(tmp_path / "story.gif") as animation:
        assert animation.n_frames > 1


def test_the_readmes_pictures_are_under_three_megabytes():
    assert (
        sum((MEDIA / name).stat().st_size for name in ("console.png", "story.gif")) < README_BYTES
    )
