"""The prompts and the word lists, which a service reads from data files and hands in."""

from typing import Annotated

from pydantic import BeforeValidator, Field

from ttwcore.contracts.base import Contract
from ttwcore.contracts.board import Phase

Words = Annotated[frozenset[str], BeforeValidator(str.split)]


class Prompts(Contract):
    system: str
    request: str
    material: str
    no_material: str
    feedback: str
    deepen: str
    instructions: dict[Phase, str]
    piece: str
    pick: str
    judge: str
    other_files: str = ""
    ask_again: str = "{fault}"


class Lexicon(Contract):
    verbs: Words
    adjectives: Words
    nouns: Words
    endings: Words
    makers: Words
    also_called: dict[str, str]
    determiners: Words
    after_a_verb: Words
    after_a_name: Words
    pronouns: Words
    comparing: Words
    universal: Words
    demands: Words
    task_words: Words
    stop_words: Words
    plain: Words = frozenset()
    label_fillers: Words = frozenset()
    record_fields: frozenset[str] = frozenset()
    objecting: str = ""
    turning_down: str = ""
    sections: dict[str, str] = Field(default_factory=dict)


class Kit(Contract):
    prompts: Prompts
    lexicon: Lexicon
