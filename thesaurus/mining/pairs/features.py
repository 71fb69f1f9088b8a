"""The evidence on pairs of terms, as a table with a named column for each kind."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from thesaurus.corpus.counting import find
from thesaurus.kernels import Ints
from thesaurus.mining import lin
from thesaurus.mining.pairs import lexicon, spelling
from thesaurus.mining.pairs.cues import Cue
from thesaurus.mining.pairs.lexicon import Wording
from thesaurus.mining.pairs.profile import (
    NEIGHBOURS,
    Profile,
    View,
    cue_columns,
    cue_keys,
    sample_size,
)
from thesaurus.text.interning import hash_strings

Table = dict[str, NDArray[Any]]

LISTING = (Cue.OR, Cue.LIST, Cue.AND, Cue.SLASH, Cue.APART)


@dataclass(frozen=True)
class Witness:
    """Gives the evidence on any pairs of a profile's terms, where `a` is the rarer term."""

    profile: Profile
    synonyms: Wording  # of the thesaurus, which speak for compounds that differ in them

    def table(self, a: Ints, b: Ints) -> Table:
        profile = self.profile
        table: Table = {
            "japanese": np.full(len(a), profile.lang == "ja"),
            "corpus": np.full(len(a), profile.vocabulary.occurrences.sum()),
        }
        for name, weights, view in (
            ("predicates", profile.predicates.weights, profile.by_predicates),
            ("windows", profile.windows, profile.by_windows),
            ("partners", profile.partners, profile.by_partners),
        ):
            table |= {f"{name} {k}": v for k, v in _nearness(weights, view, a, b).items()}
        for name, values in self._terms.items():
            table |= {f"{name} a": values[a], f"{name} b": values[b]}
        return table | self._cues(a, b) | self._spelling(a, b)

    @cached_property
    def _terms(self) -> Table:
        """How each term behaves, whatever it is paired with."""
        profile, vocabulary = self.profile, self.profile.vocabulary
        first, second, cue = cue_columns(profile.cues.keys)

        def total(terms: Ints, *cues: Cue) -> NDArray[Any]:
            kept = np.isin(cue, cues)
            return np.bincount(terms[kept], profile.cues.counts[kept], len(vocabulary))

        documents, occurrences = vocabulary.documents, vocabulary.occurrences
        part = find(profile.parts, hash_strings(["".join(words) for words in profile.words]))
        return {
            "documents": documents,
            "commonness": documents / documents.max(initial=1),
            "repeats": occurrences / documents,
            "listed": (total(first, *LISTING) + total(second, *LISTING)) / documents,
            "example": total(first, Cue.EXAMPLE) / documents,
            "kind": total(second, Cue.EXAMPLE) / documents,
            "before of": total(first, Cue.OF) / documents,
            "after of": total(second, Cue.OF) / documents,
            "bracketed": (total(first, Cue.BRACKET) + total(second, Cue.BRACKET)) / documents,
            "verbs": np.diff(profile.predicates.weights.indptr) / documents,
            "compounds": np.append(np.diff(profile.frames.indptr), 0)[part] / documents,
            "words": np.array([len(words) for words in profile.words], int),
            "letters": np.array([len(key) for key in vocabulary.keys], int),
            "script": np.array([spelling.script(label) for label in vocabulary.labels], int),
        }

    def _cues(self, a: Ints, b: Ints) -> Table:
        documents = self._terms["documents"]
        forth = {cue: self.profile.cues.of(cue_keys(a, b, cue)) for cue in Cue}
        back = {cue: self.profile.cues.of(cue_keys(b, a, cue)) for cue in Cue}
        table: Table = {cue.name.lower(): forth[cue] + back[cue] for cue in Cue}
        ahead, behind = (np.sum([way[cue] for cue in LISTING], axis=0) for way in (forth, back))
        listed = ahead + behind
        sampled = np.minimum(1, sample_size(documents) / documents[b])
        together = lin.in_common(self.profile.documents, a, b)[0] / sampled
        return table | {
            "listed": listed,
            "listed each way": np.minimum(ahead, behind),
            "listed of a": listed / (self._terms["listed"][a] * documents[a] + 1),
            "listed of b": listed / (self._terms["listed"][b] * documents[b] + 1),
            "listed of together": listed / (together + 1),
            "a is example": forth[Cue.EXAMPLE],
            "b is example": back[Cue.EXAMPLE],
            "example of together": table["example"] / (together + 1),
            "bracket of together": (table["bracket"] + table["alias"]) / (together + 1),
            "together": together,
            "together of a": together / documents[a],
            "together of b": together / documents[b],
            "rarer by": documents[b] / documents[a],
        }

    def _spelling(self, a: Ints, b: Ints) -> Table:
        profile, vocabulary = self.profile, self.profile.vocabulary
        words, keys, labels = profile.words, vocabulary.keys, vocabulary.labels
        pairs = list(zip(a.tolist(), b.tolist(), strict=True))
        differences = [spelling.difference(words[i], words[j]) for i, j in pairs]
        rows = [
            (
                *spelling.overlaps(keys[i], keys[j]),
                spelling.abbreviates(labels[i], words[j])
                or spelling.abbreviates(labels[j], words[i]),
                *d[2:],
                len(d.a),
                len(d.b),
                spelling.are_opposed(d.a, d.b),
                d.b in lexicon.ALIKE.get(d.a, ()) or d.b in self.synonyms.get(d.a, ()),
                not (d.a and d.b) and d.a + d.b in lexicon.ALIKE,
                spelling.same_roots(words[i], words[j]),
            )
            for (i, j), d in zip(pairs, differences, strict=True)
        ]
        columns = np.array(rows, np.float32).reshape(len(rows), len(_SPELLING)).T
        middles = [d.a for d in differences], [d.b for d in differences]
        return dict(zip(_SPELLING, columns, strict=True)) | self._middles(*middles)

    def _middles(self, first: Sequence[str], second: Sequence[str]) -> Table:
        """The evidence on the parts in which two terms differ: "upper" and "lower"."""
        profile, numbers = self.profile, self.profile.vocabulary.numbers
        hashes = hash_strings(first), hash_strings(second)
        parts = np.array([find(profile.parts, side) for side in hashes])
        terms = np.array([[numbers.get(key, -1) for key in side] for side in (first, second)], int)
        sizes = np.append(np.diff(profile.frames.indptr), 0)[parts]

        def where_known(ends: Ints, measure: Any, *before: Any) -> NDArray[Any]:
            values, known = np.full(ends.shape[1], -1.0), (ends >= 0).all(axis=0)
            values[known] = measure(*before, *ends[:, known])
            return values

        return {
            "parts joined": profile.joined.of(hashes[0] + hashes[1]),
            "parts frames": where_known(parts, lin.similarity, profile.frames),
            "parts shared": where_known(parts, lambda *ab: lin.in_common(profile.frames, *ab)[0]),
            "part compounds a": sizes[0],
            "part compounds b": sizes[1],
            "parts predicates": where_known(terms, lin.similarity, profile.predicates.weights),
            "parts partners": where_known(terms, lin.similarity, profile.partners),
        }


_SPELLING = (
    *("same start", "same end", "letters of a", "letters of b", "abbreviation"),
    *("words before", "words after", "middle a", "middle b"),
    *("opposed", "alike", "general addition", "same roots"),
)


def _nearness(weights: csr_array, view: View, a: Ints, b: Ints) -> Table:
    """Lin's similarity, and how it stands among each term's own neighbours."""
    totals = np.asarray(weights.sum(axis=1))
    count, shared = lin.in_common(weights, a, b)
    similarity = shared / np.maximum(totals[a] + totals[b], 1e-9)
    table: Table = {
        "similarity": similarity,
        "shared": count,
        "inclusion": shared / np.maximum(2 * np.minimum(totals[a], totals[b]), 1e-9),
    }
    for side, scores in (("a", view.scores[a]), ("b", view.scores[b])):
        compared = (scores[:, 0] > 0) & (similarity > 0)
        ahead = (scores > similarity[:, None] + 1e-6).sum(axis=1)
        table[f"rank {side}"] = np.where(compared, ahead, NEIGHBOURS)
        table[f"lead {side}"] = compared * similarity / np.maximum(scores.mean(axis=1), 1e-9)
    return table
