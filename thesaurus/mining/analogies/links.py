"""Contiguity: the pairs of terms that share a sentence, and the words between them."""

from dataclasses import dataclass

import numpy as np

from thesaurus.kernels import Bools, Ints, kernel, mix
from thesaurus.mining.analogies.arrays import numbered
from thesaurus.mining.analogies.forms import LEAST_STEM, written
from thesaurus.mining.analogies.mentions import Mentions
from thesaurus.text.analysis import Tag
from thesaurus.text.interning import number_hashes

LONGEST_PATTERN = 5  # words
LONGEST_DEFINITION = 12  # the same, from a glossary's headword
SMALL_CORPUS = 1_000_000  # tokens; in a larger one, terms and patterns need two documents

_UNSAID = frozenset({"a", "an", "the", "said"})


@dataclass(frozen=True)
class Links:
    """Rows of two terms, in the order of the text."""

    a: Ints
    b: Ints
    patterns: Ints  # equal for equal words between
    documents: Ints  # that have the pair with this pattern
    pair_documents: Ints  # that have it with any
    left: Ints  # the mentions of the first occurrence
    right: Ints


def least_documents(mentions: Mentions) -> int:
    return 1 if len(mentions.stream) < SMALL_CORPUS else 2


def joined(mentions: Mentions) -> Links:
    """The pairs that a few words join in enough documents, or in one glossary entry."""
    least, usable = least_documents(mentions), _usable(mentions)
    said = said_tokens(mentions)
    before = np.append(np.int32(0), np.cumsum(said, dtype=np.int32))
    starts, ends = before[mentions.starts[usable]], before[mentions.ends[usable]]
    reach = np.where(mentions.headwords[usable], LONGEST_DEFINITION, LONGEST_PATTERN)
    stops = before[mentions.text.bounds[mentions.sentences[usable] + 1]]
    beyond = np.searchsorted(starts, np.minimum(ends + reach, stops - 1), "right")
    counts = (beyond - np.arange(1, len(usable) + 1)).clip(0)
    left, right, patterns = _walk(mentions.stream[said], starts, ends, counts)
    return _links(mentions, usable[left], usable[right], patterns, least)


def parallel(mentions: Mentions) -> Links:
    """The pairs, anywhere in a sentence, that begin with one word or end with one stem."""
    usable = _usable(mentions)
    _, stems = numbered([word[:LEAST_STEM] for word in mentions.words])
    firsts, lasts = mentions.stream[mentions.starts], stems[mentions.stream[mentions.ends - 1]]
    found = []
    for words in firsts, lasts:
        keys = mentions.sentences[usable] << 32 | words[usable]
        order = np.argsort(keys, kind="stable")
        keys, ordered = keys[order], usable[order]
        for step in 1, 2:
            at = np.flatnonzero(keys[step:] == keys[:-step])
            found.append((ordered[at], ordered[at + step]))
    left, right = map(np.concatenate, zip(*found, strict=True))
    order = np.argsort(left, kind="stable")
    return _links(mentions, left[order], right[order], np.zeros(len(left), np.int64), 1)


def pattern_text(mentions: Mentions, left: int, right: int) -> str:
    """The words between two mentions, as in "A is a salt of B"."""
    text = mentions.text
    between = slice(mentions.ends[left], mentions.starts[right])
    tokens = zip(text.tokens[between].tolist(), text.tags[between].tolist(), strict=True)
    words = [text.words[token] for token, tag in tokens if tag not in (Tag.SIGN, Tag.BOILERPLATE)]
    return " ".join(filter(None, ["A", written(" ".join(words), text.lang), "B"]))


def _usable(mentions: Mentions) -> Ints:
    recurring = (mentions.documents >= least_documents(mentions))[mentions.terms]
    in_entry = np.zeros(len(mentions.text.bounds), np.bool_)
    in_entry[mentions.sentences[mentions.headwords]] = True
    return np.flatnonzero(recurring | in_entry[mentions.sentences]).astype(np.int32)


def _links(mentions: Mentions, left: Ints, right: Ints, patterns: Ints, least: int) -> Links:
    """Count occurrences, which come in the order of the text, once a document."""
    a, b = mentions.terms[left], mentions.terms[right]
    sources = mentions.text.sources[mentions.sentences][left]
    pairs, pair_documents, _ = _tally(a.astype(np.int64) << 32, b, sources)
    attested = (pair_documents >= least)[pairs] & mentions.nominal[left] & mentions.nominal[right]
    kept = np.flatnonzero((attested | mentions.headwords[left]) & (a != b))
    _, documents, firsts = _tally(patterns[kept], pairs[kept], sources[kept])
    rows = kept[firsts]
    numbers, _ = number_hashes(patterns[rows])
    return Links(
        a[rows], b[rows], numbers, documents, pair_documents[pairs[rows]], left[rows], right[rows]
    )


def said_tokens(mentions: Mentions) -> Bools:
    """The tokens that count in a pattern: not articles, reference signs or boilerplate."""
    text = mentions.text
    articles = np.array([word in _UNSAID for word in mentions.words], np.bool_)
    said = ~(articles[mentions.stream] | (text.tags == Tag.SIGN) | (text.tags == Tag.BOILERPLATE))
    said[mentions.starts] = True
    return np.asarray(said)


@kernel
def _walk(words: Ints, starts: Ints, ends: Ints, counts: Ints) -> tuple[Ints, Ints, Ints]:
    """Link each mention to the next `counts` of them, with a hash of the words between."""
    total = 0
    for count in counts:
        total += count
    left, right = np.empty(total, np.int32), np.empty(total, np.int32)
    patterns = np.empty(total, np.int64)
    link = 0
    for i in range(len(counts)):
        pattern, position = 0, ends[i] + 0
        for j in range(i + 1, i + 1 + counts[i]):
            while position < starts[j]:
                pattern = mix(pattern, words[position] + 1)
                position += 1
            left[link], right[link], patterns[link] = i, j, pattern
            link += 1
    return left, right, patterns


def _tally(x: Ints, y: Ints, sources: Ints) -> tuple[Ints, Ints, Ints]:
    """Number each distinct (x, y). Gives the numbers, and each one's documents and first place."""
    numbers, firsts = number_hashes(_mixed(x, y))
    return numbers, _count_sources(numbers, sources, len(firsts)), firsts


@kernel
def _mixed(x: Ints, y: Ints) -> Ints:
    hashes = np.empty(len(x), np.int64)
    for i in range(len(x)):
        hashes[i] = mix(x[i], y[i] + 1)
    return hashes


@kernel
def _count_sources(numbers: Ints, sources: Ints, size: int) -> Ints:
    counts, last = np.zeros(size, np.int32), np.zeros(size, np.int32)
    for i in range(len(numbers)):
        if last[numbers[i]] != sources[i] + 1:
            last[numbers[i]] = sources[i] + 1
            counts[numbers[i]] += 1
    return counts
