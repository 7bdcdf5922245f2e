"""What kind of document a file is, by its name."""

import re
from functools import lru_cache
from typing import Literal

Kind = Literal["markdown", "text", "rst", "html", "pdf", "word", "code"]

_KINDS: dict[Kind, str] = {
    "markdown": "md markdown mdown mkd mdx qmd rmd",
    "text": "txt text",
    "rst": "rst rest",
    "html": "html htm xhtml",
    "pdf": "pdf",
    "word": "docx",
}
_UNREAD = {
    "is an image": "png jpg jpeg gif webp bmp ico tif tiff heic svg eps psd",
    "is sound or video": "mp3 wav flac ogg m4a mp4 mov mkv avi webm",
    "is an archive; unpack it": "zip tar gz tgz bz2 xz zst 7z rar",
    "is in a format that is not read; save it as .docx or PDF": "doc rtf odt pages ppt pptx odp ps",
    "is a spreadsheet; save it as CSV or PDF": "xls xlsx ods numbers",
}
_BY_ENDING = {ending: kind for kind, endings in _KINDS.items() for ending in endings.split()}
_WHY_NOT = {ending: why for why, endings in _UNREAD.items() for ending in endings.split()}
# Tables of data, which Pygments does not know. Like code, they are only sound line for line.
_DATA = ("csv", "tsv", "log")


def _file_name(name: str) -> str:
    return re.split(r"[/\\]", name)[-1]


def _ending(name: str) -> str:
    _, dot, ending = _file_name(name).rpartition(".")
    return ending.lower() if dot else ""


def kind_of(name: str) -> Kind:
    if name.lower().endswith(".rst.txt"):
        # Sphinx publishes its sources under this ending.
        return "rst"
    return _BY_ENDING.get(_ending(name)) or ("code" if language_of(name) else "text")


def why_unread(name: str) -> str | None:
    return _WHY_NOT.get(_ending(name))


def language_of(name: str) -> str:
    """The word for a code fence, or nothing if this is not source code."""
    ending = _ending(name)
    if ending in _DATA or (not ending.isalpha() and ending[:1].isdigit()):
        # `notes-v1.2` is not a manual page.
        return ending if ending in _DATA else ""
    return _language(f"a.{ending}" if ending else _file_name(name).capitalize())


@lru_cache(maxsize=4096)
def _language(file: str) -> str:
    from pygments.lexers import find_lexer_class_for_filename

    # A few endings, such as R's, are known only in capitals.
    lexer = find_lexer_class_for_filename(file) or find_lexer_class_for_filename(file.upper())
    return str(lexer.aliases[0]) if lexer and lexer.aliases else ""
