"""From weighed candidates to the proposals that an editor sees."""

import math
from collections import Counter
from dataclasses import dataclass
from typing import cast

import numpy as np

from thesaurus import progress
from thesaurus.kernels import Bools, Floats, Ints
from thesaurus.mining.known import Known
from thesaurus.mining.pairs import model
from thesaurus.mining.pairs.features import Table, Witness
from thesaurus.mining.pairs.profile import Profile
from thesaurus.mining.pairs.signals import FAINT, RECIPROCAL, named, signals_of
from thesaurus.mining.pairs.spelling import differ_in_number
from thesaurus.records import EdgeType, Proposal

CONFIDENT = 0.97
_PER_TERM = 4
# Placing a missing term is worth three times the usual risk, for a fifth as many pairs again.
_PLACING, _PLACEMENTS = 0.91, 0.2
# A small corpus proves little. So that it still gives this many pairs, the bar is lowered.
_FEW, _LIKELY = 20, 0.6
_SIBLING_ODDS = 4


@dataclass(frozen=True)
class Weighed:
    """Pairs of a profile's terms with their evidence, and the model's verdict on it."""

    a: Ints
    b: Ints
    table: Table
    signals: Table
    confidences: Floats
    relations: list[str]


def weigh(profile: Profile, known: Known, a: Ints, b: Ints) -> Weighed:
    table = Witness(profile, known.synonyms()).table(a, b)
    odds, keys = model.weigh(table), profile.vocabulary.keys
    pairs = zip(a.tolist(), b.tolist(), strict=True)
    siblings = np.array([known.are_siblings(keys[i], keys[j]) for i, j in pairs], bool)
    odds[siblings, model.RELATIONS.index("coordinate")] *= _SIBLING_ODDS
    odds[table["opposed"] > 0, model.RELATIONS.index("synonym")] = 0
    signals = signals_of(table) | {"siblings in the thesaurus": siblings}
    return Weighed(a, b, table, signals, model.confidences(odds), model.relations(odds))


def choose(profile: Profile, known: Known, weighed: Weighed, bar: float | None) -> list[Proposal]:
    """The sure pairs, a few for each term, then a place for the most frequent missing terms.

    No pair falls below a `bar` that is given.
    """
    choice, confidences = _Choice(profile, known, weighed), weighed.confidences
    best_first = np.argsort(-confidences, kind="stable")

    for row in best_first[_clears_the_bar(weighed, bar or CONFIDENT)[best_first]]:
        choice.offer(row, _PER_TERM)

    enough = len(choice.pairs) * (1 + _PLACEMENTS)
    for term, row in _placements(profile, known, weighed, bar or _PLACING):
        if len(choice.pairs) < enough and profile.vocabulary.keys[term] not in choice.placed:
            choice.offer(row)

    sure = len(choice.pairs)
    for row in () if bar else best_first[_is_likely(weighed)[best_first]]:
        if len(choice.pairs) < _FEW:
            choice.offer(row, _PER_TERM)
    if more := len(choice.pairs) - sure:
        progress.note(
            f"The corpus ({profile.lang}) is small, so {more} pairs below the usual confidence "
            "are proposed too."
        )
    return list(choice.pairs.values())


class _Choice:
    """The proposals so far, by their rows."""

    def __init__(self, profile: Profile, known: Known, weighed: Weighed) -> None:
        self._profile, self._known, self._weighed = profile, known, weighed
        self._uses: Counter[str] = Counter()
        self.pairs: dict[int, Proposal] = {}
        self.placed: set[str] = set()

    def offer(self, row: int, most_uses: float = math.inf) -> None:
        """Take a pair if it is news, leaves its terms within their share and makes no cycle."""
        profile, known, weighed = self._profile, self._known, self._weighed
        pair = _proposal(profile, weighed, row)
        a, b = pair.a.key, pair.b.key
        if row in self.pairs or max(self._uses[a], self._uses[b]) >= most_uses:
            return
        if differ_in_number(a, b) or known.is_barred(profile.lang, a, b) or known.relation(a, b):
            return
        if known.admit(pair):
            pair.evidence["signals"] = named(weighed.signals, row)
            pair.evidence["contexts"] = profile.contexts(weighed.a[row], weighed.b[row])
            self.pairs[row] = pair
            self._uses.update((a, b))
            if pair.type != "antonym" and (a in known.concepts or b in known.concepts):
                self.placed.update((a, b))


def _placements(profile: Profile, known: Known, weighed: Weighed, least: float) -> list[list[int]]:
    """(term, row) for each pair of a missing term with a known one, the most frequent first."""
    missing = np.array([key not in known.concepts for key in profile.vocabulary.keys], bool)
    fit = (weighed.confidences >= least) & ~np.isin(weighed.relations, ["antonym"])
    rows = np.flatnonzero(fit & (missing[weighed.a] != missing[weighed.b]))
    terms = np.where(missing[weighed.a], weighed.a, weighed.b)[rows]
    order = np.lexsort((-weighed.confidences[rows], -profile.vocabulary.occurrences[terms]))
    return list(np.column_stack([terms, rows])[order].tolist())


def _clears_the_bar(weighed: Weighed, least: float) -> Bools:
    """A term has many siblings, so only reciprocal nearest ones count, at half the risk."""
    views = ("predicates", "windows", "partners")
    nearness = sum(weighed.table[f"{view} similarity"] for view in views)
    nearness = np.where(weighed.confidences >= _LIKELY, nearness, 0)
    ends = np.array([weighed.a, weighed.b])
    best = np.zeros(ends.max(initial=0) + 1)
    np.maximum.at(best, ends.ravel(), np.tile(nearness, 2))
    reciprocal = (nearness >= best[ends]).all(axis=0) & (weighed.confidences >= (1 + least) / 2)
    sideways = np.isin(weighed.relations, ["coordinate", "similar"])
    return np.where(sideways, reciprocal, weighed.confidences >= least)


def _is_likely(weighed: Weighed) -> Bools:
    """Probable for a reason that a few documents can give, or stated in so many words."""
    table, signals = weighed.table, weighed.signals
    reasons = np.any([fired for name, fired in signals.items() if name not in FAINT], axis=0)
    overwhelming = signals[RECIPROCAL] & (table["predicates similarity"] > 0.5)
    outright = overwhelming | (table["alias"] > 0) | (table["example"] > 0)
    return np.asarray(outright | reasons & (weighed.confidences >= _LIKELY))


def _proposal(profile: Profile, weighed: Weighed, row: int) -> Proposal:
    a, b = profile.term(weighed.a[row]), profile.term(weighed.b[row])
    if (relation := weighed.relations[row]) == "narrower":
        a, b, relation = b, a, "broader"
    confidence, similarity = weighed.confidences[row], weighed.table["predicates similarity"][row]
    return Proposal(a, b, cast(EdgeType, relation), round(float(confidence), 4), float(similarity))
