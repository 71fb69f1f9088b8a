"""Units, the things that the index knows: words and pairs of adjacent words, as hashes."""

from typing import NamedTuple

import numpy as np

from thesaurus.kernels import Ints
from thesaurus.search.wording import Wording
from thesaurus.text.analysis import Analysis
from thesaurus.text.interning import hash_strings

# A unit is its kind above a hash; a word's kind is 0. A VECTOR lists the words of one document,
# and a PHRASE, which is never stored, stands for several units that must all be present.
HASH_BITS = 36
PAIR, VECTOR, PHRASE = (kind << HASH_BITS for kind in (1, 2, 3))
HASH = (1 << HASH_BITS) - 1

# Words count as adjacent across one of these: boundary-layer, angle of attack, 車両の速度.
_JOINERS = frozenset(["-", "‐", "/", "of", "の", "・"])


class Occurrences(NamedTuple):
    """Each unit stands in the text from one token to another, both included."""

    units: Ints
    firsts: Ints
    lasts: Ints


def searched_tokens(analysis: Analysis | Wording) -> Ints:
    """The places of the tokens that are not stop words, numbers or punctuation."""
    searched = np.fromiter(map(bool, analysis.stems), np.bool_, len(analysis.stems))
    return np.flatnonzero(searched[analysis.tokens])


def occurrences(analysis: Analysis | Wording) -> Occurrences:
    """Every word that is not a stop word, in the order of the text; then every pair."""
    tokens = analysis.tokens
    joiner = np.fromiter(map(_JOINERS.__contains__, analysis.words), np.bool_, len(analysis.words))
    places = searched_tokens(analysis)
    words = hash_strings(analysis.stems)[tokens[places]] & HASH
    opens = np.zeros(len(tokens) + 1, np.bool_)
    opens[analysis.paragraph_bounds] = True
    gaps, following = np.diff(places), places[:-1] + 1
    adjacent = (gaps == 1) | ((gaps == 2) & joiner[tokens[following]])
    left = np.flatnonzero(adjacent & ~opens[following] & ~opens[places[1:]])
    return Occurrences(
        np.concatenate([words, PAIR | combine(words[left], words[left + 1])]),
        np.concatenate([places, places[left]]),
        np.concatenate([places, places[left + 1]]),
    )


def depths(found: Occurrences, bounds: Ints) -> Ints:
    """How many words of its document come before each occurrence. `bounds` are the documents'."""
    before = np.zeros(bounds[-1] + 1, np.int32)
    before[found.firsts[found.units < PAIR] + 1] = 1
    before = before.cumsum(dtype=np.int32)
    opening = before[bounds[:-1]].repeat(np.diff(bounds))
    return np.asarray(before[found.firsts] - opening[found.firsts])


def combine(first: Ints, second: Ints) -> Ints:
    """A hash of two units in order."""
    mixed: Ints = (first * 0x5851F42D4C957F2D + second) * 0x2545F4914F6CDD1D
    return mixed >> 20 & HASH
