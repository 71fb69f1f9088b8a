"""All that the default method counts in a corpus. The cache keeps it for `compare`."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from thesaurus.corpus.batches import BATCH_CHARACTERS, Batch
from thesaurus.corpus.counting import Tally, distinct, find
from thesaurus.corpus.vocabulary import Batches, Vocabulary
from thesaurus.kernels import Floats, Ints
from thesaurus.keys import term_key
from thesaurus.mining import lin
from thesaurus.mining.pairs.contexts import Contexts, Named
from thesaurus.mining.pairs.cues import Cue, find_links, joined_words, symbols_of
from thesaurus.mining.pairs.nouns import Nouns, triple_columns
from thesaurus.mining.pairs.spelling import words_of
from thesaurus.text.analysis import Analysis, Tag
from thesaurus.text.interning import hash_strings

NEIGHBOURS = 10
_MOST_COMPARED = 30_000  # only so many terms, the most frequent, get neighbours
_LEAST_CONTEXTS = 3
_COMMONEST_WINDOW = 1000  # a word that is next to more terms than this says little of any
_SAMPLES = (2000, 1000, 500, 200, 100, 50)
_MOST_SAMPLED = 10_000_000  # (term, document) pairs
_DRAWS = 1 << 31


@dataclass(frozen=True)
class View:
    """The terms as one kind of context sees them, with each one's nearest neighbours."""

    neighbours: Ints
    scores: Floats


@dataclass(frozen=True)
class Counts:
    keys: Ints  # in ascending order
    counts: Ints

    def of(self, keys: Ints) -> Ints:
        return np.append(self.counts, 0)[find(self.keys, keys)]


@dataclass(frozen=True)
class Profile(Nouns):
    windows: csr_array  # the words on either side
    partners: csr_array  # the terms that each is listed with
    by_predicates: View
    by_windows: View
    by_partners: View
    documents: csr_array  # a column for each document's draw
    cues: Counts  # documents, by `cue_keys`
    joined: Counts  # documents in which two words are joined, by the sum of their hashes
    parts: Ints  # the hashes of what compounds start or end with, in ascending order
    frames: csr_array  # for each part, the rest of its compounds
    words: list[list[str]]  # of each term


def cue_keys(first: Ints, second: Ints, cue: Ints | int) -> Ints:
    return (first.astype(np.int64) << 28 | second) << 4 | cue


def cue_columns(keys: Ints) -> tuple[Ints, Ints, Ints]:
    return keys >> 32, keys >> 4 & (1 << 28) - 1, keys & 15


def sample_size(documents: Ints) -> int:
    """About how many of its documents a term's contexts come from. This bounds the memory."""
    fitting = (size for size in _SAMPLES if np.minimum(documents, size).sum() <= _MOST_SAMPLED)
    return next(fitting, _SAMPLES[-1])


def build_profile(lang: str, vocabulary: Vocabulary, batches: Batches) -> Profile:
    size, sample = len(vocabulary), sample_size(vocabulary.documents)
    predicates, windows = Contexts(size), Contexts(size)
    cues, joined = Tally(), Tally()
    used: list[Ints] = [np.empty(0, np.int64)]
    frequencies = np.append(vocabulary.documents, 0)
    for batch in batches():
        analysis, documents = batch.analysis, batch.phrase_documents
        terms, symbols = vocabulary.of_phrases(batch), symbols_of(analysis)
        draws = (hash_strings([document.id for document in batch.documents]) % _DRAWS)[documents]
        turns = draws / _DRAWS * frequencies[terms]  # its place among its term's documents

        kept = np.flatnonzero(turns[analysis.triple_phrases] < sample)
        phrases = analysis.triple_phrases[kept]
        predicates.add(terms[phrases], *triple_columns(batch, kept), documents[phrases])
        phrases = np.flatnonzero((terms >= 0) & (turns < sample))
        used.append(distinct(terms[phrases].astype(np.int64) * _DRAWS + draws[phrases]))
        phrases = phrases[turns[phrases] < max(sample / 10, 20)]  # these are plentiful
        for side, words in _windows(analysis, symbols, phrases).items():
            sides = Named(np.zeros(len(phrases), np.int32), [side])
            windows.add(terms[phrases], sides, words, documents[phrases])

        links = find_links(analysis, symbols)
        first, second = terms[links.first], terms[links.second]
        kept = np.flatnonzero((first >= 0) & (second >= 0) & (first != second))
        keys = cue_keys(first, second, links.cues)
        _count_once(cues, keys[kept], documents[links.first[kept]])
        _count_once(joined, *_joined(batch, symbols))

    space = predicates.space()
    cue_counts, words_each = _counts(cues), words_of(vocabulary.labels, lang)
    around, partners = _distinctive(windows.space().weights), _partners(cue_counts, size)
    rows, columns = np.divmod(distinct(np.concatenate(used)), _DRAWS)
    return Profile(
        lang,
        vocabulary,
        space,
        around,
        partners,
        _view(space.weights, vocabulary),
        _view(around, vocabulary),
        _view(partners, vocabulary),
        csr_array((np.ones(len(rows), np.int8), (rows, columns)), shape=(size, _DRAWS)),
        cue_counts,
        _counts(joined, least=2),
        *_frames(words_each),
        words_each,
    )


def _windows(analysis: Analysis, symbols: Ints, phrases: Ints) -> dict[str, Named]:
    """For some phrases, the next word and the next content word on each side in the sentence."""
    starts, ends = analysis.phrase_starts[phrases], analysis.phrase_ends[phrases]
    sentences = analysis.sentence_bounds.searchsorted(starts, "right")
    low, high = analysis.sentence_bounds[sentences - 1], analysis.sentence_bounds[sentences]
    found = {}
    for kind, counted, names in (
        ("word", symbols > 0, analysis.words),
        ("content", analysis.tags <= Tag.ADJECTIVE, analysis.stems),
    ):
        tokens = np.concatenate([[-1], np.flatnonzero(counted), [len(counted)]])
        before = np.concatenate([[0], np.cumsum(counted, dtype=np.int32)])
        for side, near in (("left", tokens[before[starts]]), ("right", tokens[before[ends] + 1])):
            inside = (low <= near) & (near < high)
            numbers = np.where(inside, analysis.tokens.take(near, mode="clip"), len(names))
            found[f"{side} {kind}"] = Named(numbers, [*names, ""])
    return found


def _joined(batch: Batch, symbols: Ints) -> tuple[Ints, Ints]:
    analysis = batch.analysis
    left, right = joined_words(analysis, symbols)
    used, places = np.unique(analysis.tokens[np.append(left, right)], return_inverse=True)
    hashes = hash_strings([term_key(analysis.words[word]) for word in used.tolist()])[places]
    return hashes[: len(left)] + hashes[len(left) :], batch.document_bounds.searchsorted(left)


def _count_once(tally: Tally, keys: Ints, documents: Ints) -> None:
    found, places = np.unique(keys, return_inverse=True)
    once = distinct(documents.astype(np.int64) << 32 | places) & 0xFFFFFFFF
    tally.add(found, np.bincount(once, minlength=len(found)))


def _counts(tally: Tally, least: int = 1) -> Counts:
    keys, counts = tally.totals()
    kept = counts[:, 0] >= least
    return Counts(keys[kept], counts[kept, 0])


def _distinctive(weights: csr_array) -> csr_array:
    terms = np.bincount(weights.indices, minlength=weights.shape[1])
    return weights[:, np.flatnonzero((terms > 1) & (terms <= _COMMONEST_WINDOW))]


def _partners(cues: Counts, size: int) -> csr_array:
    first, second, cue = cue_columns(cues.keys)
    kept = (cue >= Cue.OR) & (cue <= Cue.APART)
    counts = csr_array((cues.counts[kept], (first[kept], second[kept])), shape=(size, size))
    return lin.information(counts + counts.T, np.zeros(size, np.int32))


def _frames(terms: Sequence[Sequence[str]]) -> tuple[Ints, csr_array]:
    """Cut each compound at each gap between its words: either part is a context of the other."""
    cuts = [(words, place) for words in terms for place in range(1, len(words))]
    starts = hash_strings(["".join(words[:place]) for words, place in cuts])
    ends = hash_strings(["".join(words[place:]) for words, place in cuts])
    parts, rows = np.unique(np.append(starts, ends), return_inverse=True)
    columns = 2 * np.roll(rows, len(cuts)) + np.repeat([0, 1], len(cuts))
    counts = csr_array((np.ones(len(rows)), (rows, columns)), shape=(len(parts), 2 * len(parts)))
    return parts, lin.information(counts, np.arange(2 * len(parts)) % 2)


def _view(weights: csr_array, vocabulary: Vocabulary) -> View:
    rows = np.flatnonzero(np.diff(weights.indptr) >= _LEAST_CONTEXTS)
    rows = np.sort(rows[np.argsort(-vocabulary.documents[rows], kind="stable")[:_MOST_COMPARED]])
    shape = len(vocabulary), NEIGHBOURS
    view = View(np.full(shape, -1, np.int32), np.zeros(shape, np.float32))
    nearest, view.scores[rows] = lin.nearest(weights[rows], NEIGHBOURS)
    view.neighbours[rows] = np.append(rows, -1)[nearest]
    return view


def default_floor(characters: int, lang: str) -> int:
    """The documents that a term needs: 1 up to about 30 MB of text, 3 at 150 MB, 53 at 10 GB."""
    return max(1, math.ceil((characters / BATCH_CHARACTERS[lang]) ** 0.7 / 4.5))
