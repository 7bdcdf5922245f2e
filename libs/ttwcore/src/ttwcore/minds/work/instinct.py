"""Work without a model. It quotes the passages that best match the task, and writes nothing new."""

import json
from collections import Counter
from collections.abc import Sequence
from pathlib import PurePosixPath
from xml.etree import ElementTree

from ttwcore.contracts.board import Passage
from ttwcore.contracts.board_jobs import Candidate
from ttwcore.documents import as_markdown
from ttwcore.minds.work.curation import default_budget, rate, select
from ttwcore.minds.work.kit import Lexicon
from ttwcore.minds.work.subjects import subjects

LABEL = "Extracted on instinct: no model wrote this."
EXTRACT_TOKENS = 500
_COMMENT_MARKS = {
    "// ": ".js .jsx .mjs .ts .tsx .go .rs .java .kt .swift .c .h .cpp .cs .scss",
    "# ": ".py .pyi .sh .rb .yaml .yml .toml .ini .cfg .r",
    "-- ": ".sql .lua .hs",
}


def extracts(passages: Sequence[Passage], task: str, lexicon: Lexicon, depth: int) -> list[Passage]:
    """`depth` is how many passages at the end are earlier extracts, not to be quoted again."""
    quoted = {passage.text for passage in passages[len(passages) - depth :]} | {LABEL}
    fresh = [passage for passage in passages if passage.text not in quoted]
    return select(rate(fresh, task, (), lexicon), EXTRACT_TOKENS)


def needed_next(passages: Sequence[Passage], tasks: str, lexicon: Lexicon) -> list[Passage]:
    ratings = rate(passages, tasks, (), lexicon)
    return select(ratings, default_budget(ratings))


def advice(
    passages: Sequence[Passage], options: Sequence[Candidate], lexicon: Lexicon
) -> tuple[str, str]:
    """The option of which the material says most. Among equals, the one that is listed first."""
    distinct = list({(one.text, one.headings): one for one in passages}.values())
    counts = Counter(name for about in subjects(distinct, options, lexicon) for name in about)
    best = max((option.name for option in options), key=counts.__getitem__)
    return best, f"On instinct, by a count alone: {counts[best]} passages are about {best}."


def as_file(path: str, task: str, passages: Sequence[Passage]) -> str:
    """Instinct cannot write code, so in a source file its extracts stand as comments."""
    text = "\n\n".join(filter(None, (LABEL, f"Task: {task}", as_markdown(passages))))
    suffix = PurePosixPath(path).suffix.lower()
    if suffix in (".json", ".ipynb"):
        return json.dumps({"notes": text.splitlines()}, indent=2, ensure_ascii=False) + "\n"
    if suffix in (".xml", ".svg"):
        notes = ElementTree.Element("notes")
        notes.text = "".join(char for char in text if char.isprintable() or char == "\n")
        return ElementTree.tostring(notes, encoding="unicode") + "\n"
    mark = next((mark for mark, some in _COMMENT_MARKS.items() if suffix in some.split()), "")
    return "".join(f"{mark}{line}".rstrip() + "\n" for line in text.splitlines())
