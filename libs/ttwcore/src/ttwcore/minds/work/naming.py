"""Finds where a text names an option: by any of its names, and not as an everyday word."""

import re
from collections.abc import Callable, Sequence

from ttwcore.contracts.board_jobs import Candidate
from ttwcore.minds.work.kit import Lexicon

_PART = re.compile(r"[^\s._/-]+")
_WORD_BEFORE = re.compile(r"([\w']+)[ \t\n]+$")
_WORD_AFTER = re.compile(r"[ \t\n]+([\w']+)")
_OPENS_A_SENTENCE = re.compile(r"(?:^|[.!?:|]\s|\n)[\s*_>#+\d.)\"'(-]*$")
_AS_A_NAME = re.compile(r"['\u2019]s\b|-(?:based|specific|only|style|like)\b| ?\d")
_SHORT_FORM = re.compile(r" ?\((?:aka |a\.k\.a\. |or |also called )?([A-Za-z][\w.+#-]{1,15})\)")
_CALLED_AN_OPTION = re.compile(r" (?:option|approach|alternative|would|means|costs|wins)\b")
_ENDS_A_LABEL = re.compile(r"[*_]*(?:[ \t]*(?:$|\n|[:|(])| [-\u2013\u2014] | is | has )")
_ANSWERS = ("yes", "no")
_AMOUNT = re.compile(r"(?:\d |\u00b0 ?)$")
GLANCE = 24


class Names:
    """The options of one decision, as a body of text names them."""

    def __init__(
        self,
        options: Sequence[Candidate],
        corpus: str,
        lexicon: Lexicon,
        is_common: Callable[[str], bool] | None = None,
    ) -> None:
        """`is_common` knows more everyday words than the lexicon lists."""
        self._lexicon = lexicon
        self._everyday = lexicon.verbs | lexicon.adjectives | lexicon.nouns
        self._endings = sorted(lexicon.endings)
        given = {name: one.name for one in options for name in (one.name, *one.aliases)}
        self._forms = _told_apart(given, corpus) | self._derived(given) | given
        if is_common:
            # Only where the text itself gives the word a capital, or "Gas" would never be gas.
            single = (form for form in self._forms if form.isalpha() and form.istitle())
            common = (form for form in single if is_common(form.lower()))
            self._everyday |= {form.lower() for form in common if _is_proper(form, corpus)}
        self._phrases = {
            form
            for form in self._forms
            if form.lower() in _ANSWERS
            or (
                (lexicon.plain | lexicon.stop_words).issuperset(form.lower().split())
                and form.lower() not in self._everyday
                and len(form) > 2
            )
        }
        self._compile()
        self._forms = self._introduced(corpus) | self._forms
        self._compile()

    def __call__(self, text: str) -> set[str]:
        return {
            self._forms[self._form(match)]
            for match in self._pattern.finditer(text)
            if self._is_a_name(match)
        }

    def _derived(self, given: dict[str, str]) -> dict[str, str]:
        """Shorter forms, such as Kafka and Mongo, where they fit only one option."""
        owners: dict[str, set[str]] = {}
        for name, option in given.items():
            maker, _, rest = name.partition(" ")
            short = rest if rest and maker.lower() in self._lexicon.makers else name
            forms = {short, self._lexicon.also_called.get(name.lower(), name)}
            for ending in self._endings:
                stem, end = short[: -len(ending)], short[-len(ending) :]
                marked = stem.endswith((".", " ")) or not end.islower() or ending == "lang"
                if end.lower() == ending and marked and len(stem.rstrip(". ")) > 1:
                    forms.add(stem.rstrip(". "))
            for form in forms:
                owners.setdefault(form, set()).add(option)
        taken = {name.casefold() for name in given}
        fit = ((form, found) for form, found in sorted(owners.items()) if len(found) == 1)
        return {form: min(found) for form, found in fit if form.casefold() not in taken}

    def _introduced(self, corpus: str) -> dict[str, str]:
        """Short forms that the text itself brings in, as in `Terraform (TF)`."""
        found: dict[str, str] = {}
        for match in self._pattern.finditer(corpus):
            brackets, form = _SHORT_FORM.match(corpus, match.end()), self._form(match)
            if brackets and len(found) < 50 and not self._pattern.fullmatch(short := brackets[1]):
                is_code = short.isupper() or not short.isalpha()
                if is_code and short[0].lower() == form[0].lower():
                    found[short] = self._forms[form]
        return found

    def _compile(self) -> None:
        # Longest first, so that React Native is not taken for React.
        self._order = sorted(self._forms, key=lambda form: (-len(form), form))
        spelled = "|".join(f"({_spelling(form)})" for form in self._order)
        ending = rf"(?P<ending>[._-]?(?:{'|'.join(self._endings)})|(?<!\d)\d+|e?s)?"
        self._pattern = re.compile(
            rf"(?<![^\W_])(?:{spelled}){ending}(?![^\W_]|[+#])", re.IGNORECASE
        )

    def _form(self, match: re.Match[str]) -> str:
        return next(form for group, form in enumerate(self._order, 1) if match[group] is not None)

    def _is_a_name(self, match: re.Match[str]) -> bool:
        lexicon, text, form = self._lexicon, match.string, self._form(match)
        word, ending = form.lower(), (match["ending"] or "").lower()
        if form in self._phrases:
            return _is_set_off(match)
        tiny = len(word) < 3 and word.isalpha()
        if word not in self._everyday and not tiny:
            return True
        if ending:
            return ending not in ("s", "es")
        before = text[max(match.start() - GLANCE, 0) : match.start()]
        after = text[match.end() : match.end() + GLANCE]
        last, following = _WORD_BEFORE.search(before), _WORD_AFTER.match(after)
        previous, coming = (last[1] if last else ""), (following[1] if following else "")
        if word in ("c", "f") and _AMOUNT.search(before):
            return False
        if before.endswith("`") or text.strip("*_: ").lower() == word:
            return True
        if form.islower() or not match[0][0].isupper():
            leads_a_clause = coming in lexicon.after_a_name - {"and", "or", "only"}
            free = previous.lower() not in lexicon.determiners
            return (form.islower() and not tiny) or (leads_a_clause and free)
        if _AS_A_NAME.match(after):
            return True
        if (match[0].isupper() and not form.isupper()) or after[:1] == "-":
            return False
        title_case = coming[:1].isupper() and (previous[:1].isupper() or not previous)
        if not (title_case or _OPENS_A_SENTENCE.search(before)):
            return True
        # A capital letter proves nothing here, so the words around it decide.
        coming = coming.lower()
        if not coming or coming in lexicon.after_a_name:
            return True
        if word in lexicon.adjectives or word == "a":
            return previous.lower() not in lexicon.determiners and coming.endswith(("s", "ed"))
        return word not in lexicon.verbs or coming not in lexicon.after_a_verb | {"from", "next"}


def _is_set_off(match: re.Match[str]) -> bool:
    """An everyday phrase is a name only in quotes, as a label, or before a word like "option"."""
    before = match.string[max(match.start() - GLANCE, 0) : match.start()]
    after = match.string[match.end() : match.end() + GLANCE]
    if before.endswith(('"', "'", "\u201c", "*", "`", "_")) or _CALLED_AN_OPTION.match(after):
        return True
    return bool(_OPENS_A_SENTENCE.search(before) and _ENDS_A_LABEL.match(after))


def _is_proper(word: str, corpus: str) -> bool:
    return re.search(rf"\b[a-z]+,? {re.escape(word)}\b(?! [A-Z])", corpus) is not None


def _told_apart(given: dict[str, str], corpus: str) -> dict[str, str]:
    """The last word of a name such as HashiCorp Vault, where the text uses it alone as a name."""
    found = {}
    for name, option in given.items():
        *first, last = name.split()
        is_a_product = bool(first) and all(word[0].isupper() for word in (*first, last))
        others = (other for other, owner in given.items() if owner != option)
        is_its_own = not any(last.lower() in other.lower() for other in others)
        if is_a_product and is_its_own and last.istitle() and len(last) > 3:
            alone = corpus.replace(name, "")
            if _is_proper(last, alone) and not re.search(rf"\b{re.escape(last.lower())}\b", alone):
                found[last] = option
    return found


def _spelling(form: str) -> str:
    """Matches a name however its parts are joined: react-native, ReactNative, mono-repo."""
    parts = _PART.findall(form) or [form]
    spelled = (
        "-?".join(map(re.escape, part)) if len(part) > 5 else re.escape(part) for part in parts
    )
    # 3.9 is not 39.
    return (r"[._]" if all(map(str.isdigit, parts)) and "." in form else r"[\s._/-]?").join(spelled)
