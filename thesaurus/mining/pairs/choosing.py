"""From weighed candidates to the proposals that an editor sees."""

from collections import Counter
from dataclasses import dataclass
from typing import cast

import numpy as np

from thesaurus import progress
from thesaurus.kernels import Floats, Ints
from thesaurus.mining.pairs import model
from thesaurus.mining.pairs.features import Table, Witness
from thesaurus.mining.pairs.known import Known
from thesaurus.mining.pairs.profile import Profile
from thesaurus.mining.pairs.signals import RECIPROCAL, named, signals_of
from thesaurus.mining.pairs.spelling import differ_in_number
from thesaurus.records import EdgeType, Proposal

CONFIDENT = 0.95
_PER_TERM = 4
# A small corpus proves little. So that it still gives this many pairs, the bar is lowered.
_FEW, _LIKELY = 30, 0.5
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


def choose(profile: Profile, known: Known, weighed: Weighed) -> list[Proposal]:
    """The most confident pairs, a few for each term, and always the one that places a new term."""
    chosen: list[Proposal] = []
    uses: Counter[str] = Counter()
    placed: set[str] = set()
    eligible = np.flatnonzero((weighed.confidences >= _LIKELY) | _is_outright(weighed))
    for row in eligible[np.argsort(-weighed.confidences[eligible], kind="stable")].tolist():
        if weighed.confidences[row] < CONFIDENT and len(chosen) >= _FEW:
            break
        pair = _proposal(profile, weighed, row)
        keys = pair.a.key, pair.b.key
        if differ_in_number(*keys) or known.is_barred(profile.lang, *keys) or known.relation(*keys):
            continue
        new = {key for key in keys if key not in known.concepts}
        places = len(new) == 1 and pair.type != "antonym" and not new <= placed
        if (places or max(uses[key] for key in keys) < _PER_TERM) and known.admit(pair):
            pair.evidence["signals"] = named(weighed.signals, row)
            pair.evidence["contexts"] = profile.contexts(weighed.a[row], weighed.b[row])
            chosen.append(pair)
            uses.update(keys)
            placed |= new if places else set()
    if doubtful := sum(pair.score < CONFIDENT for pair in chosen):
        progress.note(
            f"The corpus ({profile.lang}) is small, so {doubtful} pairs with a confidence under "
            f"{CONFIDENT} are proposed too."
        )
    return chosen


def _is_outright(weighed: Weighed) -> np.ndarray:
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
