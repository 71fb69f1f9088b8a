"""Parallel form: two terms built on one part, as 入力部 and 入力信号 are."""

import re
from os.path import commonprefix
from typing import NamedTuple

LEAST_STEM = 4  # letters
_LONGEST_AFFIX = 7

_LOOSE_JOINT = re.compile(r" ([-/])(?: |$)| (?=\.)")
_SPACE_BY_JAPANESE = re.compile(r"(?<![A-Za-z]) | (?![A-Za-z])")


class Form(NamedTuple):
    """What stands around the shared part, which is X, in each of two terms."""

    a: str
    b: str

    def backwards(self) -> "Form":
        return Form(self.b, self.a)

    def pattern(self, lang: str) -> str:
        return f"{written(self.a, lang)} : {written(self.b, lang)}"


ABBREVIATION = Form("X", "abbreviation of X")


def written(spaced: str, lang: str) -> str:
    """Tokens with spaces between them, as the language writes them."""
    return _LOOSE_JOINT.sub(r"\1", spaced) if lang == "en" else _SPACE_BY_JAPANESE.sub("", spaced)


def form_of(a: str, b: str) -> Form | None:
    """The form of two terms in lower case, with spaces between their words.

    >>> form_of("upper surface", "lower surface")
    Form(a='upper X', b='lower X')
    >>> form_of("darkness", "dark")
    Form(a='Xness', b='X')
    """
    return _shared_words(a.split(), b.split()) or _shared_stem(a, b) or _abbreviation(a, b)


def completion(form: Form, term: str) -> str | None:
    """The term that a form pairs with this one.

    >>> completion(Form("X acid", "X salt"), "citric acid")
    'citric salt'
    """
    if form == ABBREVIATION:
        return _initials(term)
    before, _, after = form.a.partition("X")
    shared = term[len(before) : len(term) - len(after)]
    fits = shared and term.startswith(before) and term.endswith(after)
    return form.b.replace("X", shared) if fits else None


def _shared_words(a: list[str], b: list[str]) -> Form | None:
    if a == b or set(a).isdisjoint(b):
        return None
    for size in range(min(len(a), len(b)), 0, -1):
        for i in 0, len(a) - size:
            for j in 0, len(b) - size:
                if a[i : i + size] == b[j : j + size] and not _is_symbol(a[i : i + size]):
                    around = [*a[:i], "X", *a[i + size :]], [*b[:j], "X", *b[j + size :]]
                    return Form(*map(" ".join, around))
    return None


def _is_symbol(words: list[str]) -> bool:
    return all(len(word) == 1 and word.isascii() for word in words)


def _shared_stem(a: str, b: str) -> Form | None:
    """The last words differ only in how they end, or in how they begin."""
    (before_a, space_a, x), (before_b, space_b, y) = a.rpartition(" "), b.rpartition(" ")
    if x[:LEAST_STEM] == y[:LEAST_STEM]:
        size = len(commonprefix([x, y]))  # noqa: RUF071
        frames = f"X{x[size:]}", f"X{y[size:]}"
    elif x.endswith(y) or y.endswith(x):
        size = min(len(x), len(y))
        frames = f"{x[:-size]}X", f"{y[:-size]}X"
    else:
        return None
    if x == y or not (x + y).isalpha():
        return None
    if size < LEAST_STEM or max(len(x), len(y)) - size > _LONGEST_AFFIX:
        return None
    return Form(before_a + space_a + frames[0], before_b + space_b + frames[1])


def _abbreviation(a: str, b: str) -> Form | None:
    if min(len(a), len(b)) > 2 and a[0] == b[0]:
        for long, short, form in (a, b, ABBREVIATION), (b, a, ABBREVIATION.backwards()):
            if short == _initials(long):
                return form
    return None


def _initials(term: str) -> str:
    return "".join(word[0] for word in term.split() if word[0].isalpha())
