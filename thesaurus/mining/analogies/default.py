"""The default method: gather pairs of whole terms by pattern, then prune, rank and merge."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

import numpy as np

from thesaurus.kernels import Floats, Ints
from thesaurus.mining.analogies.candidates import LEAST_PAIRS, Candidate, by_form, by_joining_words
from thesaurus.mining.analogies.links import joined, parallel
from thesaurus.mining.analogies.mentions import find_mentions
from thesaurus.mining.analogies.space import Space
from thesaurus.mining.analogies.text import Text
from thesaurus.mining.analogies.vectors import average_similarity
from thesaurus.store.clusters import ClusterRow, PairRow

LEAST_FIT = 0.58  # of a pair in its cluster
LEAST_SCORE = 0.54
MOST_PAIRS = 40
UNJUDGED = 0.35  # the AvSS of a term that has no vector
# The more patterns are tried, the more pass by chance: of many clusters only a share is kept.
MANY, KEPT_SHARE = 400, 2 / 3


@dataclass
class Grid:
    pairs: Candidate  # those that fit, best first
    score: float
    patterns: list[str]


class Miner:
    def __init__(self, text: Text) -> None:
        self.mentions = find_mentions(text)
        self.joined, self.parallel = joined(self.mentions), parallel(self.mentions)
        linked = np.concatenate([self.joined.a, self.joined.b, self.parallel.a, self.parallel.b])
        self.space = Space(self.mentions, linked)

    def clusters(self) -> list[ClusterRow]:
        """Best first. No two share a pair or their main pattern."""
        grids: dict[str, Grid] = {}
        owners: dict[frozenset[str], str] = {}
        for grid, candidate in sorted(self._grids(), key=lambda found: -found[0].score):
            rivals = Counter(
                owners[pair] for pair in self._identities(grid.pairs) if pair in owners
            )
            if rivals and 2 * max(rivals.values()) >= len(grid.pairs.a):  # a duplicate
                grids[rivals.most_common(1)[0][0]].patterns.append(candidate.pattern)
                continue
            rest: Grid | None = grid
            if rivals:
                free = [pair not in owners for pair in self._identities(candidate)]
                rest = self._pruned(candidate.only(np.flatnonzero(free)))
            if rest and candidate.pattern not in grids:
                grids[candidate.pattern] = rest
                owners.update(dict.fromkeys(self._identities(rest.pairs), candidate.pattern))
        best = sorted(grids.values(), key=lambda grid: -grid.score)
        return [self._named(grid) for grid in best[: max(MANY, int(KEPT_SHARE * len(best)))]]

    def _identities(self, pairs: Candidate) -> list[frozenset[str]]:
        """What makes pairs the same, whatever their order, hyphens and spaces."""
        sides = (map(self.space.key, side.tolist()) for side in (pairs.a, pairs.b))
        return list(map(frozenset, zip(*sides, strict=True)))

    def _grids(self) -> Iterator[tuple[Grid, Candidate]]:
        for candidate in chain(
            by_joining_words(self.mentions, self.joined),
            by_form(self.mentions, (self.joined, self.parallel), self.space),
        ):
            if grid := self._pruned(candidate):
                yield grid, candidate

    def _pruned(self, candidate: Candidate) -> Grid | None:
        """Drop the worst pairs, a few at a time, until all that are left fit."""
        pairs = candidate.only(self._varied(candidate))
        while len(pairs.a) >= LEAST_PAIRS:
            fits = self._fits(pairs)
            misfits = max(int((fits < LEAST_FIT).sum()), len(fits) - MOST_PAIRS)
            pairs = pairs.only(np.argsort(-fits, kind="stable")[: len(fits) - (misfits + 2) // 3])
            if not misfits:
                score = quality(fits)
                return Grid(pairs, score, [pairs.pattern]) if score >= LEAST_SCORE else None
        return None

    def _varied(self, pairs: Candidate) -> Ints:
        """The best pairs, of which none repeats a term or only adds words to another pair."""
        order = np.argsort(-pairs.merits, kind="stable")
        order = order[pairs.merits[order] + sum(pairs.weights) >= LEAST_FIT][: 10 * MOST_PAIRS]
        used: set[str] = set()
        chosen: dict[int, tuple[set[str], set[str]]] = {}
        for i, a, b in np.column_stack([order, pairs.a[order], pairs.b[order]]).tolist():
            keys = {self.space.key(a), self.space.key(b)}
            if len(keys - used) == 2 and len(chosen) < 3 * MOST_PAIRS:
                x, y = (set(self.space.spellings[term].split()) for term in (a, b))
                if not any((x <= p and y <= q) or (p <= x and q <= y) for p, q in chosen.values()):
                    used |= keys
                    chosen[i] = x, y
        return np.array(list(chosen), np.int64)

    def _fits(self, pairs: Candidate) -> Floats:
        """Each pair's own merit, plus the AvSS of its terms."""
        fits = pairs.merits
        for side, weight in zip((pairs.a, pairs.b), pairs.weights, strict=True):
            scores = average_similarity(self.space.of_terms(side))
            fits = fits + weight * np.where(np.isnan(scores), UNJUDGED, scores)
        return fits

    def _named(self, grid: Grid) -> ClusterRow:
        mentions, pairs = self.mentions, grid.pairs
        places = mentions.text.places(mentions.starts[pairs.mentions])
        rows = list(map(PairRow, mentions.named(pairs.a), mentions.named(pairs.b), places))
        patterns = list(dict.fromkeys(grid.patterns))[:5]
        return ClusterRow(round(min(grid.score, 1), 3), patterns, rows)


def quality(fits: Floats) -> float:
    """The mean fit of a cluster's pairs, discounted when they are few."""
    return float(fits.sum() / (len(fits) + 0.3))
