"""Finding the thesaurus's terms in queries, and the units that they lead to."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from thesaurus.arrays import bounds_of, owners, spans
from thesaurus.kernels import Bools, Ints
from thesaurus.keys import language_of, term_key
from thesaurus.release import running_form
from thesaurus.search.index import Index
from thesaurus.search.links import Link, links_from
from thesaurus.search.units import HASH, PAIR, PHRASE, occurrences, searched_tokens
from thesaurus.search.wording import Wording, wording_of
from thesaurus.store import selection
from thesaurus.text.analysis import Analysis

_LONGEST_TERM = 12  # tokens
_NO_TERM = -1


class Leads(NamedTuple):
    """Each lead follows a link from the term that stands between two tokens, both included."""

    firsts: Ints
    lasts: Ints
    links: Ints  # into `Expander.links`
    inside: Bools  # for each token, whether it carries on a term, with or without leads


class Expander:
    """Reads the thesaurus as queries need it, and remembers what it has read."""

    def __init__(self, index: Index) -> None:
        self._index, self._store = index, index.store
        self.links: list[Link] = []
        self.phrases: dict[int, tuple[int, ...]] = {}
        # For each link: its unit, how many documents have it, its confidence and its strength.
        self.units = self.frequencies = np.empty(0, np.int64)
        self.confidences = self.strengths = np.empty(0)
        # Keys that begin a term are numbered. Number i has the links from _bounds[i] up.
        self._numbers: dict[str, int] = {}
        self._keys: list[str] = []
        self._whole: list[bool] = []  # whether the key is a term, and not only begins one
        self._bounds = np.zeros(1, np.int64)
        self._labels: dict[str, tuple[int, int]] = {}  # the unit, and its documents

    def leads(self, analysis: Analysis | Wording) -> Leads:
        """The leads from every term that starts with a word other than a stop word."""
        tokens = analysis.tokens
        starts = searched_tokens(analysis)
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
        whole = np.array(self._whole, np.bool_)[numbers]
        inside = np.zeros(len(tokens), np.bool_)
        inside[spans(firsts[whole] + 1, (lasts - firsts)[whole])] = True
        links = spans(self._bounds[numbers], sizes)
        return Leads(firsts.repeat(sizes), lasts.repeat(sizes), links, inside)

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
        kept = [[link for link in found.get(key, ()) if self._adds(link)] for key in keys]
        self._whole += [key in found for key in keys]
        links = [link for group in kept for link in group]
        siblings = Counter((link.source, link.relation) for link in links)
        strengths = [link.strength / siblings[link.source, link.relation] ** 0.5 for link in links]
        units = np.array([self._labels[link.label] for link in links], np.int64).reshape(-1, 2)
        self.links += links
        self.units = np.append(self.units, units[:, 0])
        self.frequencies = np.append(self.frequencies, units[:, 1])
        self.confidences = np.append(self.confidences, [link.confidence for link in links])
        self.strengths = np.append(self.strengths, strengths)
        sizes = np.array([*map(len, kept)])
        self._bounds = np.append(self._bounds, self._bounds[-1] + bounds_of(sizes)[1:])

    def _adds(self, link: Link) -> bool:
        """Not if no document has the term, nor if it is a compound that the source matches."""
        unit, frequency = self._labels[link.label]
        return frequency > 0 and not (unit >= PAIR and link.key.endswith(link.source))

    def _read_labels(self, labels: set[str]) -> None:
        new = sorted(labels - self._labels.keys())
        # A label in Latin letters, such as ROM, is looked for in Japanese documents too.
        in_japanese = [label for label in new if language_of(label) == "ja"]
        by_language = {"en": sorted({*new} - {*in_japanese}), "ja": in_japanese}
        if self._index.languages == {"ja"}:
            by_language = {"ja": new}
        found = {
            label: self._unit(parts)
            for lang, some in by_language.items()
            if some and lang in self._index.languages
            for label, parts in _parts(some, lang).items()
        }
        units, inverse = np.unique(np.array([*found.values()], np.int64), return_inverse=True)
        frequencies = np.concatenate(
            [
                self._index.frequencies(units[units < PAIR])[0],
                self._index.read_phrases(units[units >= PAIR], self.phrases)[0],
            ]
        )
        self._labels |= dict.fromkeys(new, (0, 0))
        self._labels |= zip(
            found, zip(found.values(), frequencies[inverse].tolist(), strict=True), strict=True
        )

    def _unit(self, parts: tuple[int, ...]) -> int:
        if len(parts) == 1:
            return parts[0]
        unit = PHRASE | hash(parts) & HASH
        self.phrases[unit] = parts
        return unit


def _parts(labels: list[str], lang: str) -> dict[str, tuple[int, ...]]:
    """What a document must have to match each label: its pairs, and any word in none of them."""
    analysis = wording_of(list(map(running_form, labels)), lang)
    units, firsts, lasts = occurrences(analysis)
    paired = np.zeros(len(analysis.tokens), np.bool_)
    paired[firsts[units >= PAIR]] = paired[lasts[units >= PAIR]] = True
    needed = (units >= PAIR) | ~paired[firsts]
    parts: dict[str, set[int]] = {}
    of_label = owners(analysis.paragraph_bounds)[firsts[needed]]
    for label, unit in zip(of_label.tolist(), units[needed].tolist(), strict=True):
        parts.setdefault(labels[label], set()).add(unit)
    return {label: tuple(sorted(group)) for label, group in parts.items()}
