"""Text to arrays of tokens, terms and triples. Each language is a package with an `analyse`."""

from collections.abc import Sequence
from importlib import import_module
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from thesaurus.text.analysis import Analysis
    from thesaurus.text.nouns import Nouns

# "neural" takes the links between nouns and predicates from GiNZA or spaCy, installed apart.
Parser = Literal["fast", "neural"]

_PACKAGES = {"en": "english", "ja": "japanese"}
LANGUAGES = tuple(_PACKAGES)

# Raise a number whenever its analyser's output changes: stored text is then analysed again.
_VERSIONS = {"en": "1", "ja": "1"}
_DICTIONARIES = {"en": "PyStemmer", "ja": "ipadic"}

# The particle sets of Suzuki and Fukumoto's Table 2.
_SET_C = ("を", "が")
_SET_B = (*_SET_C, "に", "で", "から", "へ")
_SET_A = (
    *_SET_B,
    *("は", "と", "も", "として", "まで", "について"),
    *("に対し", "によって", "でも", "に対して", "を通じて"),
)
PARTICLE_SETS = {"A": _SET_A, "B": _SET_B, "C": _SET_C}


def analyse(paragraphs: Sequence[str], lang: str, parser: Parser = "fast") -> "Analysis":
    """Analyse paragraphs of one language, as `Paragraph.text` holds them."""
    return analyse_nouns(paragraphs, lang, parser).terms_only()


def analyse_nouns(paragraphs: Sequence[str], lang: str, parser: Parser = "fast") -> "Nouns":
    """The same, with the nouns that are no terms and their links."""
    nouns: Nouns = import_module(f"{__name__}.{_PACKAGES[lang]}").analyse(paragraphs, parser)
    return nouns


def analyser_name(lang: str) -> str:
    """What the fast analyser's output depends on, for the record that each batch keeps."""
    from importlib.metadata import version

    dictionary = _DICTIONARIES[lang]
    return f"{_PACKAGES[lang]} {_VERSIONS[lang]}, {dictionary} {version(dictionary)}"
