"""The documents of one language as one run of tokens, in an order that only their text decides."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import cast

import numpy as np

from thesaurus import progress
from thesaurus.arrays import spans
from thesaurus.corpus.batches import BATCH_CHARACTERS, Batch, read_batches
from thesaurus.corpus.places import Place
from thesaurus.kernels import Ints
from thesaurus.mining.analogies.arrays import numbered
from thesaurus.store import Store, documents

# 200 million characters of English or 70 million of Japanese. A larger corpus is sampled.
MOST_BATCHES = 50

OUTSIDE, OPENS, CONTINUES = range(3)


@dataclass(frozen=True)
class Text:
    lang: str
    words: list[str]  # as written, in order
    tokens: Ints  # into `words`
    tags: Ints
    phrases: Ints  # for each token, whether it is OUTSIDE a noun phrase, OPENS or CONTINUES one
    bounds: Ints  # sentence i has the tokens from [i] up to [i + 1]
    sentences: Ints  # for each: its document, its paragraph in that, and its place in that
    documents: list[tuple[str, str]]  # digest and number

    @cached_property
    def sources(self) -> Ints:
        """For each sentence, a number that documents share only if their text is the same."""
        return numbered([digest for digest, _ in self.documents])[1][self.sentences[:, 0]]

    def sentence_of(self, tokens: Ints) -> Ints:
        return np.searchsorted(self.bounds, tokens, "right") - 1

    def places(self, tokens: Ints) -> list[Place]:
        return [
            Place(self.documents[document][1], self.documents[document][0][:8], paragraph, sentence)
            for document, paragraph, sentence in self.sentences[self.sentence_of(tokens)].tolist()
        ]


def read_text(store: Store, lang: str) -> Text:
    size = sum(row.characters for row in documents.batches(store) if row.lang == lang)
    share = MOST_BATCHES * BATCH_CHARACTERS[lang] / max(size, 1)
    if share < 1:
        progress.note(f"Analogies come from a fixed sample: {share:.0%} of the {lang} documents.")
    words: dict[str, int] = {}
    names: list[tuple[str, str]] = []
    parts = []
    for batch in read_batches(store, lang, "Reading for analogies"):
        analysis, rows = batch.analysis, cast(Sequence[documents.DocumentRow], batch.documents)
        sampled = np.array([int(row.digest[:8], 16) < share * 2**32 for row in rows])
        sentences, lengths = _sentences(batch), np.diff(analysis.sentence_bounds)
        kept = sampled[sentences[:, 0]]
        sentences[:, 0] = (len(names) + np.cumsum(sampled) - 1)[sentences[:, 0]]
        names += [(rows[i].digest, rows[i].number) for i in np.flatnonzero(sampled).tolist()]
        within = np.repeat(kept, lengths)
        tokens = analysis.tokens[within]
        used = np.flatnonzero(np.bincount(tokens))
        numbers = np.zeros(len(analysis.words), np.int32)
        numbers[used] = [words.setdefault(analysis.words[i], len(words)) for i in used.tolist()]
        by_token = numbers[tokens], analysis.tags[within], _phrases(batch)[within]
        parts.append((*by_token, sentences[kept], lengths[kept]))
    tokens, tags, phrases, sentences, lengths = map(np.concatenate, zip(*parts, strict=True))
    del parts

    by_digest = sorted(range(len(names)), key=names.__getitem__)
    sentences[:, 0] = np.argsort(by_digest)[sentences[:, 0]]
    order = np.argsort(sentences[:, 0], kind="stable")
    moved = spans((np.cumsum(lengths) - lengths)[order], lengths[order], np.int32)
    in_order, renumbered = numbered(list(words))
    return Text(
        lang=lang,
        words=in_order,
        tokens=renumbered[tokens[moved]],
        tags=tags[moved],
        phrases=phrases[moved],
        bounds=np.append(0, np.cumsum(lengths[order])),
        sentences=sentences[order],
        documents=[names[i] for i in by_digest],
    )


def _sentences(batch: Batch) -> Ints:
    starts, paragraph_bounds = batch.analysis.sentence_bounds[:-1], batch.analysis.paragraph_bounds
    paragraphs = np.searchsorted(paragraph_bounds, starts, "right") - 1
    owners = np.searchsorted(batch.document_paragraphs, paragraphs, "right") - 1
    within = np.arange(len(starts)) - np.searchsorted(starts, paragraph_bounds[paragraphs])
    return np.column_stack([owners, paragraphs - batch.document_paragraphs[owners], within])


def _phrases(batch: Batch) -> Ints:
    starts, ends = batch.analysis.phrase_starts, batch.analysis.phrase_ends
    marks = np.full(len(batch.analysis.tokens), OUTSIDE, np.uint8)
    marks[spans(starts, ends - starts, np.int32)] = CONTINUES
    marks[starts] = OPENS
    return marks
