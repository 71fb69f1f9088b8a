"""The default method: gather pairs of whole terms by pattern, prune, rank and merge."""

from collections import Counter
from dataclasses import dataclass
from itertools import chain

import numpy as np

from thesaurus.corpus.counting import distinct
from thesaurus.kernels import Floats, Ints
from thesaurus.keys import term_key
from thesaurus.mining.analogies.candidates import LEAST_PAIRS, Candidate, by_form, by_joining_words
from thesaurus.mining.analogies.likeness import Space
from thesaurus.mining.analogies.links import find_links
from thesaurus.mining.analogies.mentions import find_mentions
from thesaurus.mining.analogies.text import Text
from thesaurus.mining.analogies.vectors import average_similarity
from thesaurus.records import Term
from thesaurus.store.clusters import ClusterRow, PairRow

LEAST_FIT = 0.55  # of a pair in its cluster
LEAST_SCORE = 0.5
MOST_PAIRS = 40
UNJUDGED = 0.35  # the AvSS of a term that has no vector


@dataclass
class Grid:
    score: float
    patterns: list[str]
    members: list[tuple[int, int, int]]  # a, b and their link


class Miner:
    def __init__(self, text: Text) -> None:
        self.mentions = find_mentions(text)
        self.links = find_links(self.mentions)
        self.space = Space(self.mentions)
        self.terms = distinct(np.concatenate([self.links.a, self.links.b]))
        self.vectors = self.space.terms(self.terms)

    def clusters(self) -> list[ClusterRow]:
        candidates = chain(
            by_joining_words(self.mentions, self.links),
            by_form(self.mentions, self.links, self.space),
        )
        pruned = [(self._pruned(candidate), candidate) for candidate in candidates]
        ranked = sorted(((g, c) for g, c in pruned if g), key=lambda x: -x[0].score)
        owners: dict[frozenset[int], Grid] = {}
        grids: dict[str, Grid] = {}
        for grid, candidate in ranked:
            rivals = Counter(
                owner.patterns[0]
                for a, b, _ in grid.members
                if (owner := owners.get(frozenset((a, b))))
            )
            if rivals and 2 * max(rivals.values()) >= len(grid.members):
                grids[rivals.most_common(1)[0][0]].patterns.append(candidate.pattern)
                continue
            if rivals:
                free = [
                    frozenset(p) not in owners
                    for p in zip(candidate.a.tolist(), candidate.b.tolist())
                ]
                grid = self._pruned(candidate._replace(merits=np.where(free, candidate.merits, -9)))
            if grid and candidate.pattern not in grids:
                grids[candidate.pattern] = grid
                owners.update((frozenset((a, b)), grid) for a, b, _ in grid.members)
        return [self._named(grid) for grid in grids.values()]

    def _pruned(self, candidate: Candidate) -> Grid | None:
        """Use each term once, then drop the worst pairs until all that are left fit."""
        used: set[int] = set()
        chosen = []
        order = np.argsort(-candidate.merits, kind="stable")
        order = order[candidate.merits[order] + sum(candidate.weights) >= LEAST_FIT]
        for i, a, b in zip(
            order.tolist(), candidate.a[order].tolist(), candidate.b[order].tolist()
        ):
            if a not in used and b not in used:
                used.update((a, b))
                chosen.append(i)
        kept = np.array(chosen, np.int64)
        while len(kept) >= LEAST_PAIRS:
            fits = self._fits(candidate, kept)
            kept, fits = kept[np.argsort(-fits, kind="stable")], -np.sort(-fits)
            misfits = max(int((fits < LEAST_FIT).sum()), len(kept) - MOST_PAIRS)
            if not misfits:
                score = quality(fits)
                members = np.column_stack([candidate.a, candidate.b, candidate.rows])[kept].tolist()
                return Grid(score, [candidate.pattern], members) if score >= LEAST_SCORE else None
            kept = kept[: -((misfits + 2) // 3)]
        return None

    def _fits(self, candidate: Candidate, kept: Ints) -> Floats:
        """A pair's own merit, plus the AvSS of its terms."""
        fits = candidate.merits[kept]
        for side, weight in zip((candidate.a, candidate.b), candidate.weights, strict=True):
            scores = average_similarity(
                self.vectors[self.terms.searchsorted(side[kept].astype(self.terms.dtype))]
            )
            fits = fits + weight * np.where(np.isnan(scores), UNJUDGED, scores)
        return fits

    def _named(self, grid: Grid) -> ClusterRow:
        a, b, rows = np.array(grid.members).T
        text = self.mentions.text
        left, right = (
            [Term(text.lang, term_key(label), label) for label in self.mentions.labels(side)]
            for side in (a, b)
        )
        places = text.places(self.mentions.starts[self.links.left[rows]])
        return ClusterRow(
            round(grid.score, 3), grid.patterns[:5], list(map(PairRow, left, right, places))
        )


def quality(fits: Floats) -> float:
    """The mean fit of a cluster's pairs, discounted when they are few."""
    return min(1.0, float(fits.mean() * len(fits) / (len(fits) + 0.3)))
