"""Reading the dialogue panel."""


def page_to(screen, words):
    """Turns to the beat that holds these words, and fails if none does."""
    while words not in screen[".speech"].inner_text():
        at, beats = screen[".pager"].inner_text().split("/")
        assert int(at) < int(beats), f"no beat says {words!r}"
        screen.button("Next line").click()
