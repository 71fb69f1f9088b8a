"""Finding the thesaurus's terms in queries, and the units that they lead to."""

import re
from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from thesaurus.corpus.counting import distinct
from thesaurus.kernels import Ints
from thesaurus.keys import language_of, term_key
from thesaurus.search.links import Link, links_from
from thesaurus.search.units import HASH, PAIR, PHRASE, bounds_of, occurrences, owners, spans
from thesaurus.store import Store, selection
from thesaurus.text import analyse
from thesaurus.text.analysis import Analysis

_LONGEST_TERM = 12  # tokens
_QUALIFIER = re.compile(r"\s[(（][^()（）]*[)）]\s*$")  # cells (biology)
_NO_TERM = -1


class Leads(NamedTuple):
    """Each lead follows a link from the term that stands between two tokens, both included."""

    firsts: Ints
    lasts: Ints
    links: Ints  # into `Expander.links`


class Expander:
    """Reads the thesaurus as queries need it, and remembers what it has read."""

    def __init__(self, store: Store, languages: Collection[str]) -> None:
        self._store, self._languages = store, languages
        self.links: list[Link] = []
        self.units = np.empty(0, np.int64)  # for each link
        self.strengths = np.empty(0)
        self.foreign = np.empty(0, np.bool_)  # whether it leads into the other language
        self.phrases: dict[int, tuple[int, ...]] = {}
        # Keys that begin a term are numbered. Number i has the links from _bounds[i] up.
        self._numbers: dict[str, int] = {}
        self._keys: list[str] = []
        self._bounds = np.zeros(1, np.int64)
        self._label_units: dict[str, int] = {}

    def leads(self, analysis: Analysis, starts: Ints) -> Leads:
        """The leads from every term that starts at one of some tokens."""
        tokens = analysis.tokens
        word_keys = ["" if word in "-‐・" else term_key(word) for word in analysis.words]
        keyed = np.fromiter(map(bool, word_keys), np.bool_, len(word_keys))
        opens = np.zeros(len(tokens) + 1, np.bool_)
        opens[analysis.sentence_bounds] = True
        firsts = lasts = starts
        numbers = np.full(len(starts), _NO_TERM)
        found = []
        for _ in range(_LONGEST_TERM):  # lengthen by a token whatever still begins a term
            steps, inverse = np.unique(numbers << 32 | tokens[lasts], return_inverse=True)
            pairs = zip((steps >> 32).tolist(), (steps & 0xFFFFFFFF).tolist(), strict=True)
            keys = [(self._keys[n] if n >= 0 else "") + word_keys[word] for n, word in pairs]
            numbers = self._number(keys)[inverse]
            ends = (numbers >= 0) & keyed[tokens[lasts]]
            found.append(np.stack([firsts[ends], lasts[ends], numbers[ends]]))
            going = (numbers >= 0) & ~opens[lasts + 1]
            if not going.any():
                break
            firsts, lasts, numbers = firsts[going], lasts[going] + 1, numbers[going]
        self._read_links()
        firsts, lasts, numbers = np.concatenate(found, axis=1)
        sizes = np.diff(self._bounds)[numbers]
        return Leads(firsts.repeat(sizes), lasts.repeat(sizes), spans(self._bounds[numbers], sizes))

    def _number(self, keys: list[str]) -> Ints:
        if new := {key for key in keys if key not in self._numbers}:
            self._numbers.update(dict.fromkeys(new, _NO_TERM))
            for key in selection.beginnings(self._store, sorted(new)):
                self._numbers[key] = len(self._keys)
                self._keys.append(key)
        return np.fromiter(map(self._numbers.__getitem__, keys), np.int64, len(keys))

    def _read_links(self) -> None:
        keys = self._keys[len(self._bounds) - 1 :]
        if not keys:
            return
        found = links_from(self._store, keys)
        self._read_labels({link.label for links in found.values() for link in links})
        kept = [[k for k in found[key] if k.label in self._label_units] for key in keys]
        links = [link for group in kept for link in group]
        self.links += links
        units = np.array([self._label_units[link.label] for link in links], np.int64)
        foreign = np.array([language_of(k.source) != language_of(k.key) for k in links], np.bool_)
        self.units = np.append(self.units, units)
        self.foreign = np.append(self.foreign, foreign)
        self.strengths = np.append(self.strengths, [link.strength for link in links])
        sizes = np.array([*map(len, kept)])
        self._bounds = np.append(self._bounds, self._bounds[-1] + bounds_of(sizes)[1:])

    def _read_labels(self, labels: set[str]) -> None:
        """A label's unit is its word, its pair of words, or a phrase that needs all its pairs."""
        new = sorted(labels - self._label_units.keys())
        for lang in self._languages:
            # Japanese text has words in Latin letters too: ROM, LED.
            wanted = [
                text
                for text in new
                if language_of(text) == lang or {lang} == {"ja"} == self._languages
            ]
            if not wanted:
                continue
            analysis = analyse([_QUALIFIER.sub("", label) for label in wanted], lang)
            units, firsts, lasts = occurrences(analysis)
            paired = distinct(np.concatenate([firsts[units >= PAIR], lasts[units >= PAIR]]))
            needed = (units >= PAIR) | ~np.isin(firsts, paired)
            parts: dict[int, set[int]] = {}
            of_label = owners(analysis.paragraph_bounds)[firsts[needed]]
            for label, unit in zip(of_label.tolist(), units[needed].tolist(), strict=True):
                parts.setdefault(label, set()).add(unit)
            for label, group in parts.items():
                self._label_units[wanted[label]] = self._unit(tuple(sorted(group)))

    def _unit(self, parts: tuple[int, ...]) -> int:
        if len(parts) == 1:
            return parts[0]
        unit = PHRASE | hash(parts) & HASH
        self.phrases[unit] = parts
        return unit
