"""From weighed candidates to the proposals that an editor sees."""

from collections import Counter
from dataclasses import dataclass
from typing import cast

import numpy as np

from thesaurus import progress
from thesaurus.kernels import Bools, Floats, Ints
from thesaurus.mining.pairs import model
from thesaurus.mining.pairs.features import Table, Witness
from thesaurus.mining.pairs.known import Known
from thesaurus.mining.pairs.profile import Profile
from thesaurus.mining.pairs.signals import RECIPROCAL, named, signals_of
from thesaurus.mining.pairs.spelling import differ_in_number
from thesaurus.records import EdgeType, Proposal

CONFIDENT = 0.96
_PER_TERM = 4
_WORTH_PLACING = 10  # documents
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


def choose(profile: Profile, known: Known, weighed: Weighed, least: float) -> list[Proposal]:
    """The pairs above the bar, a few for each term, and for a frequent new term a place."""
    confidences, terms = weighed.confidences, profile.vocabulary
    clear = _clears_the_bar(weighed, least)
    new = np.array([key not in known.concepts for key in terms.keys], bool)
    newcomers = np.where(new[weighed.a], weighed.a, weighed.b)
    placing = (new[weighed.a] != new[weighed.b]) & (np.array(weighed.relations) != "antonym")
    placing &= (confidences >= least) & (terms.documents[newcomers] >= _WORTH_PLACING)
    rows = np.flatnonzero(clear | placing | (confidences >= _LIKELY) | _is_outright(weighed))

    chosen: list[Proposal] = []
    uses: Counter[str] = Counter()
    for row in rows[np.lexsort((-confidences[rows], ~clear[rows], ~(clear | placing)[rows]))]:
        if not (clear[row] or placing[row]) and len(chosen) >= _FEW:
            break
        pair = _proposal(profile, weighed, row)
        keys = pair.a.key, pair.b.key
        if differ_in_number(*keys) or known.is_barred(profile.lang, *keys) or known.relation(*keys):
            continue
        has_room = max(uses[key] for key in keys) < _PER_TERM and (clear[row] or len(chosen) < _FEW)
        if (has_room or (placing[row] and new[newcomers[row]])) and known.admit(pair):
            pair.evidence["signals"] = named(weighed.signals, row)
            pair.evidence["contexts"] = profile.contexts(weighed.a[row], weighed.b[row])
            chosen.append(pair)
            uses.update(keys)
            new[newcomers[row]] &= not placing[row]
    if doubtful := sum(pair.score < least for pair in chosen):
        progress.note(
            f"The corpus ({profile.lang}) gives few sure pairs, so {doubtful} with a confidence "
            f"under {least} are proposed too."
        )
    return chosen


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


def _is_outright(weighed: Weighed) -> Bools:
    """Stated in so many words, or nearly the same in every predicate."""
    table, signals = weighed.table, weighed.signals
    overwhelming = signals[RECIPROCAL] & (table["predicates similarity"] > 0.5)
    return np.asarray(overwhelming | (table["alias"] > 0) | (table["example"] > 0))


def _proposal(profile: Profile, weighed: Weighed, row: int) -> Proposal:
    a, b = profile.term(weighed.a[row]), profile.term(weighed.b[row])
    if (relation := weighed.relations[row]) == "narrower":
        a, b, relation = b, a, "broader"
    confidence, similarity = weighed.confidences[row], weighed.table["predicates similarity"][row]
    return Proposal(a, b, cast(EdgeType, relation), round(float(confidence), 4), float(similarity))
