"""The concepts that a text never uses.

A term counts as used wherever its words stand in a row, so "angle of attack" is found though it
is no single noun, and "fuel" is found inside "fuel cell".
"""

from collections.abc import Callable, Iterable

import numpy as np

from thesaurus.corpus.batches import Batch
from thesaurus.corpus.counting import distinct
from thesaurus.coverage.report import Unused
from thesaurus.kernels import Bools, Ints, kernel, mix
from thesaurus.keys import term_key
from thesaurus.store import Store, lookup
from thesaurus.text import LANGUAGES
from thesaurus.text.interning import code_points


def unused_concepts(store: Store, batches: Callable[[str], Iterable[Batch]]) -> list[Unused]:
    terms = [term for term in lookup.all_terms(store) if term.key]
    characters, bounds = _spelt([term.key for term in terms])
    prefixes = _prefix_hashes(characters, bounds)
    trie = distinct(prefixes)
    reached = np.zeros(len(trie), np.bool_)
    as_nouns: set[str] = set()
    keys = {term.key for term in terms}
    for batch in (batch for lang in LANGUAGES for batch in batches(lang)):
        as_nouns |= keys.intersection(batch.analysis.keys)
        words = _spelt([term_key(word) for word in batch.analysis.words])
        _walk(batch.analysis.tokens, *words, trie, reached)
    in_a_row = reached[np.searchsorted(trie, prefixes[bounds[1:] - 1])]
    used = {t.concept for t, row in zip(terms, in_a_row, strict=True) if row or t.key in as_nouns}
    names = lookup.names_of(store, {term.concept for term in terms} - used)
    return sorted(map(Unused, names, names.values()), key=lambda u: (u.term.casefold(), u.concept))


def _spelt(strings: list[str]) -> tuple[Ints, Ints]:
    return code_points("".join(strings)), np.cumsum([0, *map(len, strings)])


@kernel
def _prefix_hashes(characters: Ints, bounds: Ints) -> Ints:
    hashes = np.empty(len(characters), np.int64)
    for key in range(len(bounds) - 1):
        state = 0
        for i in range(bounds[key], bounds[key + 1]):
            state = hashes[i] = mix(state, characters[i])
    return hashes


@kernel
def _walk(tokens: Ints, characters: Ints, bounds: Ints, trie: Ints, reached: Bools) -> None:
    """Mark each prefix of a key that some run of whole words spells."""
    for start in range(len(tokens)):
        state = 0
        for word in tokens[start : start + 24]:
            for i in range(bounds[word], bounds[word + 1]):
                state = mix(state, characters[i])
            node = np.searchsorted(trie, state)
            if node == len(trie) or trie[node] != state:
                break
            reached[node] = True
