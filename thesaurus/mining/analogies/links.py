"""Contiguity: the pairs of terms that stand close in a sentence, and the words between them."""

from dataclasses import dataclass

import numpy as np

from thesaurus.kernels import Bools, Ints, kernel, mix
from thesaurus.mining.analogies.forms import LEAST_STEM
from thesaurus.mining.analogies.mentions import Mentions, written
from thesaurus.mining.analogies.text import OUTSIDE, numbered
from thesaurus.text.analysis import Tag
from thesaurus.text.interning import number_hashes

LONGEST_PATTERN = 8  # words
LONGEST_DEFINITION = 12  # the same, from a glossary's headword
SMALL_CORPUS = 1_000_000  # tokens; in a larger one a pair must be in two documents
ESTABLISHED = 3  # documents

_UNSAID = frozenset({"a", "an", "the", "said"})


@dataclass(frozen=True)
class Links:
    """One row for each pair and pattern."""

    a: Ints  # terms, in the order of the text
    b: Ints
    patterns: Ints
    documents: Ints  # that have the pair with this pattern
    pair_documents: Ints  # that have it with any
    left: Ints  # the mentions of the first occurrence
    right: Ints
    least_documents: int  # that attest a pair by themselves


def find_links(mentions: Mentions) -> Links:
    text, terms = mentions.text, mentions.terms
    least = 1 if len(text.tokens) < SMALL_CORPUS else 2
    in_entry = np.zeros(len(text.bounds), np.bool_)
    in_entry[mentions.sentences[mentions.headwords]] = True
    usable = np.flatnonzero((mentions.documents >= least)[terms] | in_entry[mentions.sentences])
    starts, ends = mentions.starts[usable], mentions.ends[usable]

    said = _said(mentions)
    before = np.append(np.int32(0), np.cumsum(said, dtype=np.int32))
    reach = np.where(mentions.headwords[usable], LONGEST_DEFINITION, LONGEST_PATTERN)
    limits = np.minimum(
        before[ends] + reach, before[text.bounds[mentions.sentences[usable] + 1]] - 1
    )
    counts = np.searchsorted(before[starts], limits, "right") - np.arange(1, len(usable) + 1)
    left, right, patterns = _walk(
        mentions.stream[said], before[starts], before[ends], counts.clip(0)
    )
    left, right = usable.astype(np.int32)[left], usable.astype(np.int32)[right]

    sources = text.sources[mentions.sentences]
    pairs, pair_documents, _ = _tally(
        terms[left].astype(np.int64) << 32, terms[right], sources[left]
    )
    nominal = text.phrases[mentions.starts] != OUTSIDE
    attested = (pair_documents >= least)[pairs] | _share_a_word(mentions, left, right)
    attested &= nominal[left] & nominal[right]
    kept = np.flatnonzero((attested | mentions.headwords[left]) & (terms[left] != terms[right]))
    _, documents, firsts = _tally(patterns[kept], pairs[kept], sources[left[kept]])
    rows = kept[firsts]
    return Links(
        a=terms[left[rows]],
        b=terms[right[rows]],
        patterns=number_hashes(patterns[rows])[0],
        documents=documents,
        pair_documents=pair_documents[pairs[rows]],
        left=left[rows],
        right=right[rows],
        least_documents=least,
    )


def pattern_text(mentions: Mentions, left: int, right: int) -> str:
    """The words between two mentions, as in "A surgical removal of a B"."""
    text = mentions.text
    between = slice(mentions.ends[left], mentions.starts[right])
    tokens = zip(text.tokens[between].tolist(), text.tags[between].tolist(), strict=True)
    words = [text.words[token] for token, tag in tokens if tag not in (Tag.SIGN, Tag.BOILERPLATE)]
    return " ".join(filter(None, ["A", written(" ".join(words), text.lang), "B"]))


def _share_a_word(mentions: Mentions, left: Ints, right: Ints) -> Bools:
    """Whether two established terms may be of parallel form, which one document can attest."""
    _, stems = numbered([word[:LEAST_STEM] for word in mentions.words])
    firsts, lasts = mentions.stream[mentions.starts], stems[mentions.stream[mentions.ends - 1]]
    established = (mentions.documents >= ESTABLISHED)[mentions.terms]
    shared = (firsts[left] == firsts[right]) | (lasts[left] == lasts[right])
    return np.asarray(shared & established[left] & established[right])


def _said(mentions: Mentions) -> Bools:
    """The tokens that count in a pattern: not articles, reference signs or boilerplate."""
    text = mentions.text
    articles = np.array([word in _UNSAID for word in mentions.words], np.bool_)
    said = ~(articles[mentions.stream] | (text.tags == Tag.SIGN) | (text.tags == Tag.BOILERPLATE))
    said[mentions.starts] = True
    return said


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
