"""IPC, CPC and FI symbols, all spelt like G05D1/02."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import chain

_SYMBOL = re.compile(r"(?:([A-HY]) ?(\d\d) ?([A-Z])[ -]{0,9}|^)(\d{1,4}) {0,4}[/:] {0,5}(\d{2,6})")
_FIXED_WIDTH = re.compile(r"^([A-H]\d\d[A-Z])([ \d]{2}\d)(\d{2,5})$")  # the USPTO's until 2004


def class_symbols(texts: Iterable[str]) -> tuple[str, ...]:
    """The symbols in the texts, once each. Labels of any other scheme are kept as written."""
    symbols: list[str] = []
    for text in texts:
        subclass, found = "", []
        for given, group in chain.from_iterable(map(_parts, text.split("\n"))):
            subclass = given or subclass  # a gazette leaves out that of the line above
            if subclass:
                found.append(subclass + group)
        symbols += found or map(str.strip, re.split(r"[;,|\n]", text))
    return tuple(dict.fromkeys(filter(None, symbols)))


@lru_cache(maxsize=1 << 16)
def _parts(line: str) -> list[tuple[str, str]]:
    """The subclass and group of each symbol."""
    line = _FIXED_WIDTH.sub(r"\1\2/\3", unicodedata.normalize("NFKC", line).strip())
    return [("".join(s[:3]), f"{int(s[3])}/{s[4]}") for s in _SYMBOL.findall(line)]
