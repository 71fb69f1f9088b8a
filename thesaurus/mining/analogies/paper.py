"""Analogical clusters as Matsuoka, Zang and Lepage find them.

"Extracting Semantically Analogical Word Pairs from Language Resources". A pattern is read as any
repeated run of words, not only of stop words, because their Table 8 needs that.
"""

from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise

import numpy as np
from pydivsufsort import divsufsort, kasai
from scipy import sparse

from thesaurus.arrays import unit
from thesaurus.corpus.counting import distinct
from thesaurus.kernels import Bools, Floats, Ints
from thesaurus.keys import term_key
from thesaurus.mining.analogies.arrays import numbered, variety
from thesaurus.mining.analogies.dice import dice_clusters
from thesaurus.mining.analogies.settings import Settings
from thesaurus.mining.analogies.text import Text
from thesaurus.mining.analogies.vectors import average_similarity, latent, positive_pmi
from thesaurus.records import Term
from thesaurus.store.clusters import ClusterRow, PairRow

Pattern = tuple[int, ...]

BREAK = 0  # stands around each sentence


@dataclass
class WordPair:
    a: int
    b: int
    position: int  # of an occurrence, in the stream
    patterns: set[Pattern] = field(default_factory=set)


def paper_clusters(text: Text, settings: Settings) -> list[ClusterRow]:
    words, stream = ranked_words(text)
    pairable = np.array([any(map(str.isalnum, word)) for word in words])
    pairable[: settings.frequent_words + 1] = False
    pairs = word_pairs(stream, pairable, settings)
    counts, _ = term_pattern_matrix(stream, settings)
    vectors = unit(latent(positive_pmi(counts), settings.dimensions))

    breaks = np.flatnonzero(stream == BREAK)
    positions = np.array([pair.position for pair in pairs], np.int64)
    places = text.places(positions - np.searchsorted(breaks, positions))
    term = cache(lambda word: Term(text.lang, term_key(words[word]), words[word]))
    space = " " if text.lang == "en" else ""
    clusters = []
    for members in dice_clusters([context_set(p.patterns) for p in pairs], settings.merging):
        scores = pair_scores([pairs[i] for i in members], vectors)
        kept = ~(scores <= settings.pruning)
        if len(members := np.compress(kept, members).tolist()) > 1:
            used = Counter(pattern for i in members for pattern in sorted(pairs[i].patterns))
            clusters.append(
                ClusterRow(
                    round(float(np.nan_to_num(scores[kept]).mean().clip(0, 1)), 3),
                    [space.join(words[w] for w in pattern) for pattern, _ in used.most_common(5)],
                    [PairRow(term(pairs[i].a), term(pairs[i].b), places[i]) for i in members],
                )
            )
    return clusters


def ranked_words(text: Text) -> tuple[list[str], Ints]:
    """The words in lower case, the most frequent being 1, and the text as their numbers."""
    words, numbers = numbered([word.lower() for word in text.words])
    tokens = numbers[text.tokens]
    order = np.argsort(-np.bincount(tokens, minlength=len(words)), kind="stable")
    ranks = np.argsort(order).astype(np.int32) + 1
    return ["", *(words[i] for i in order)], np.insert(ranks[tokens], text.bounds, BREAK)


def word_pairs(stream: Ints, pairable: Bools, settings: Settings) -> list[WordPair]:
    """Contiguity: the pairs that a pattern joins, those of the most frequent words first."""
    # A word too rare to be in a pattern ends one as a break does, which narrows the alphabet.
    text = np.where(np.bincount(stream)[stream] < settings.pattern_variety, BREAK, stream)
    text = text.astype(np.min_scalar_type(text.max()))
    suffixes = divsufsort(text)
    shared = np.append(0, kasai(text, suffixes)[:-1])  # with the suffix before
    ends = np.flatnonzero(text == BREAK)
    ranks = np.flatnonzero(pairable[stream[suffixes - 1]])
    starts = suffixes[ranks]
    room = np.repeat(ends, np.diff(ends, prepend=-1))[starts] - starts

    pairs: dict[tuple[int, int], WordPair] = {}
    for length in range(settings.shortest_pattern, settings.longest_pattern + 1):
        fits = np.flatnonzero(room >= length)
        fits = fits[pairable[stream[starts[fits] + length]]]
        runs = np.cumsum(shared < length)[ranks[fits]]  # equal for equal runs of this length
        at = starts[fits]
        varied = np.minimum(variety(runs, stream[at - 1]), variety(runs, stream[at + length]))
        at = np.sort(at[varied[runs] >= settings.pattern_variety])
        found = stream[at[:, None] + np.arange(-1, length + 1)]
        found, firsts = np.unique(found, axis=0, return_index=True)
        for (a, *pattern, b), position in zip(found.tolist(), at[firsts].tolist(), strict=True):
            if a != b:
                pairs.setdefault((a, b), WordPair(a, b, position)).patterns.add(tuple(pattern))
    return [pairs[words] for words in sorted(pairs)]


def context_set(patterns: Iterable[Pattern]) -> frozenset[Hashable]:
    """The unigrams and bigrams of a pair's patterns."""
    return frozenset(gram for pattern in patterns for gram in (*pattern, *pairwise(pattern)))


def term_pattern_matrix(stream: Ints, settings: Settings) -> tuple[sparse.csr_array, list[Pattern]]:
    """Table 1: how often each term has each run of stop words on its left or its right.

    In a column's pattern, BREAK stands for the term.
    """
    stop = (stream != BREAK) & (stream <= settings.stop_words)
    frequency = np.bincount(stream)
    is_term = (stream > settings.stop_words) & (frequency >= settings.term_count)[stream]
    starts, ends = np.flatnonzero(np.diff(stop)).reshape(-1, 2).T + 1
    rows, columns = [np.empty(0, np.int64)], [np.empty(0, np.int64)]
    patterns: list[Pattern] = []
    for length in distinct(ends - starts).tolist():
        at = starts[ends - starts == length]
        runs = stream[at[:, None] + np.arange(length)]
        _, firsts, numbers = np.unique(
            runs.view(f"V{runs.itemsize * length}")[:, 0], return_index=True, return_inverse=True
        )
        for neighbours, before, after in (at - 1, (BREAK,), ()), (at + length, (), (BREAK,)):
            beside = is_term[neighbours]
            counts = np.bincount(numbers[beside], minlength=len(firsts))
            enough = counts >= max(settings.pattern_count, 1)
            beside &= enough[numbers]
            rows.append(stream[neighbours[beside]])
            columns.append(len(patterns) + np.cumsum(enough)[numbers[beside]] - 1)
            patterns += [(*before, *run, *after) for run in runs[firsts[enough]].tolist()]
    cells = np.concatenate(rows), np.concatenate(columns)
    shape = len(frequency), len(patterns)
    return sparse.csr_array((np.ones(len(cells[0])), cells), shape), patterns


def pair_scores(pairs: list[WordPair], vectors: Floats) -> Floats:
    """The lower AvSS of each pair's two words, or NaN if neither can be judged."""
    scores = []
    for side in [pair.a for pair in pairs], [pair.b for pair in pairs]:
        words, places = np.unique(side, return_inverse=True)
        scores.append(average_similarity(vectors[words])[places])
    return np.asarray(np.fmin(*scores))
