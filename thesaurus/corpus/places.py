"""Finding stored documents, and the way back from a token to the text as it was written."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from thesaurus.corpus.batches import Batch
from thesaurus.errors import NotFoundError
from thesaurus.importers.documents.numbers import normal_number
from thesaurus.store import Store, documents
from thesaurus.store.documents import DocumentRow
from thesaurus.text import analyse
from thesaurus.text.cleaning import offsets


class Place(NamedTuple):
    """Where a sentence is. Evidence keeps places, not text, so it goes when its document does."""

    number: str
    digest: str
    paragraph: int
    sentence: int  # within the paragraph


@dataclass(frozen=True)
class Example:
    document: str
    text: str


@dataclass(frozen=True)
class Triple:
    """Offsets count the characters of the document's original text."""

    document: str
    noun: str
    relation: str
    predicate: str
    noun_start: int
    predicate_start: int
    term: bool  # false for a noun that mining ignores: こと, "embodiment", a date


def stored_document(store: Store, document_id: str) -> DocumentRow:
    """The document with this id, however its number is spelt."""
    row = documents.by_number(store, normal_number(document_id))
    if row is None:
        raise NotFoundError.among(
            f'No document has the id "{document_id}".', document_id, documents.all_ids(store)
        )
    return row


def place_of(batch: Batch, token: int) -> Place:
    """The place of the sentence that holds a token of a stored batch."""
    analysis = batch.analysis
    paragraph = int(np.searchsorted(analysis.paragraph_bounds, token, "right")) - 1
    document = int(np.searchsorted(batch.document_paragraphs, paragraph, "right")) - 1
    first, this = np.searchsorted(
        analysis.sentence_bounds, [analysis.paragraph_bounds[paragraph], token], "right"
    )
    row = batch.documents[document]
    assert isinstance(row, DocumentRow)
    within = paragraph - int(batch.document_paragraphs[document])
    return Place(row.number, row.digest[:8], within, int(this - first))


def example_at(store: Store, place: Place) -> Example | None:
    """The sentence as written, or None if its document has been removed or replaced."""
    row = documents.by_number(store, place.number)
    if row is None or not row.digest.startswith(place.digest):
        return None
    text = documents.whole(store, row).paragraphs[place.paragraph].text
    analysis = analyse([text], row.lang)
    bounds = analysis.sentence_bounds[place.sentence : place.sentence + 2]
    if len(bounds) < 2:  # a newer analyser divides the paragraph differently
        return None
    starts, ends = offsets(text, [analysis.words[token] for token in analysis.tokens])
    return Example(row.id, " ".join(text[starts[bounds[0]] : ends[bounds[1] - 1]].split()))


def triples_of(batch: Batch) -> Iterator[Triple]:
    """The triples of a batch of documents that still have their text."""
    assert batch.nouns
    analysis, is_term = batch.nouns
    noun_tokens = analysis.phrase_starts[analysis.triple_phrases]
    triple_bounds = np.searchsorted(noun_tokens, batch.document_bounds)
    for i, document in enumerate(batch.documents):
        assert not isinstance(document, DocumentRow)
        first, last = batch.document_bounds[i : i + 2]
        starts, _ = offsets(document.text, [analysis.words[t] for t in analysis.tokens[first:last]])
        for t in range(triple_bounds[i], triple_bounds[i + 1]):
            yield Triple(
                document.id,
                analysis.terms[analysis.phrase_terms[analysis.triple_phrases[t]]],
                analysis.relations[analysis.triple_relations[t]],
                analysis.predicates[analysis.triple_predicates[t]],
                int(starts[noun_tokens[t] - first]),
                int(starts[analysis.triple_tokens[t] - first]),
                bool(is_term[analysis.triple_phrases[t]]),
            )
