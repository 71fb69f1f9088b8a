"""The optional neural parsers: spaCy for English, GiNZA for Japanese."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from thesaurus.errors import ThesaurusError
from thesaurus.text.cleaning import clean

_MODELS = {
    "en": ("en_core_web_sm", "pip install spacy && python -m spacy download en_core_web_sm"),
    "ja": ("ja_ginza", "pip install ginza ja-ginza"),
}
_LONGEST = 10_000  # characters parsed at once; GiNZA refuses more than 49,149 bytes


def parse(paragraphs: Sequence[str], lang: str) -> Iterator[Any]:
    """spaCy documents that together hold the cleaned text."""
    space = " " if lang == "en" else ""
    texts = (space.join(clean(paragraph).split()) for paragraph in paragraphs)
    pieces = (text[i : i + _LONGEST] for text in texts for i in range(0, len(text), _LONGEST))
    yield from _model(lang).pipe(pieces, batch_size=32)


@cache
def _model(lang: str) -> Any:
    name, command = _MODELS[lang]
    try:
        import spacy

        return spacy.load(name, exclude=["ner", "compound_splitter"])
    except (ImportError, OSError) as error:
        raise ThesaurusError(f"The neural parser needs {name}. Install it: {command}") from error
