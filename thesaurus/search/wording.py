"""The part of an analysis that search needs: words and their stems, without tags or phrases."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from thesaurus.kernels import Ints
from thesaurus.records import Document
from thesaurus.text import analyse
from thesaurus.text.analysis import Analysis


class Wording(NamedTuple):
    """These fields are as in `Analysis`."""

    lang: str
    words: list[str]
    stems: list[str]
    tokens: Ints
    sentence_bounds: Ints
    paragraph_bounds: Ints


class Queries(NamedTuple):
    """Queries of one language. Query i has the tokens from bounds [i] up to [i + 1]."""

    analysis: Analysis | Wording
    document_bounds: Ints


def wording_of(paragraphs: Sequence[str], lang: str) -> Analysis | Wording:
    """English stems do not depend on the tagger, which would take most of a query's time."""
    if lang != "en":
        return analyse(paragraphs, lang)
    from thesaurus.text.english.tokens import tokenise

    found = tokenise(paragraphs)
    bounds = found.sentence_bounds, found.paragraph_bounds
    return Wording(lang, found.words, found.stems, found.numbers, *bounds)


def queries_of(lang: str, given: Sequence[Document]) -> Queries:
    wording = wording_of([p.text for document in given for p in document.paragraphs], lang)
    firsts = np.cumsum([0, *(len(document.paragraphs) for document in given)])
    return Queries(wording, wording.paragraph_bounds[firsts])
