"""IPC, CPC and FI symbols, all spelt like G05D1/02."""

import re
import unicodedata
from collections.abc import Iterable

_SYMBOL = re.compile(
    r"(?:([A-HY]) ?(\d\d) ?([A-Z])[ -]{0,9}|^ *)(\d{1,4}) {0,4}[/:] {0,5}(\d{2,6})", re.MULTILINE
)
_FIXED_WIDTH = re.compile(r"^([A-H]\d\d[A-Z])([ \d]{2}\d)(\d{2,5})$")  # the USPTO's until 2004


def class_symbols(texts: Iterable[str]) -> tuple[str, ...]:
    """The symbols in the texts, once each. Labels of any other scheme are kept as written."""
    symbols: list[str] = []
    for text in texts:
        text = _FIXED_WIDTH.sub(r"\1\2/\3", unicodedata.normalize("NFKC", text).strip())
        subclass, found = "", []
        for symbol in _SYMBOL.finditer(text):
            # A gazette leaves the subclass out when it is that of the line above.
            subclass = "".join(symbol.groups("")[:3]) or subclass
            if subclass:
                found.append(f"{subclass}{int(symbol[4])}/{symbol[5]}")
        symbols += found or [label.strip() for label in re.split(r"[;,|\n]", text)]
    return tuple(dict.fromkeys(filter(None, symbols)))
