"""Analogical clusters: clusters and analogy."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from thesaurus.errors import NotFoundError
from thesaurus.keys import term_key
from thesaurus.library.base import Connected
from thesaurus.store.clusters import read_clusters

if TYPE_CHECKING:
    from thesaurus.corpus.places import Example


@dataclass(frozen=True)
class Cluster:
    """A grid: any two of its pairs make an analogy."""

    id: int
    lang: str
    pattern: str  # the main one: the words between two terms, or their form, as in "X部 : X信号"
    patterns: list[str]  # the main one first
    score: float  # from 0 to 1
    pairs: list[tuple[str, str]]


@dataclass(frozen=True)
class Answer:
    """A term that completes an analogy."""

    term: str
    score: float  # from 0 to 1
    reason: str
    cluster: int | None = None  # the cluster that holds both pairs


class Analogies(Connected):
    def clusters(
        self,
        *,
        term: str | None = None,
        pattern: str | None = None,
        lang: str | None = None,
        top: int | None = None,
    ) -> list[Cluster]:
        """The clusters, best first: all, or those with this term or this text in a pattern."""
        rows = read_clusters(self.store, key=None if term is None else term_key(term))
        wanted = (pattern or "").casefold()
        return [
            Cluster(n, c.lang, c.patterns[0], c.patterns, c.score, labels)
            for n, c in rows.items()
            if lang in (None, c.lang) and any(wanted in text.casefold() for text in c.patterns)
            if (labels := [(a.label, b.label) for a, b, _ in c.pairs])
        ][:top]

    def cluster_examples(self, cluster: int, *, top: int | None = 3) -> "list[Example]":
        """Sentences for a cluster's first pairs, from the documents that are still stored."""
        from thesaurus.corpus.places import Place, example_at

        with self.store.reading():
            row = read_clusters(self.store, number=cluster).get(cluster)
            if row is None:
                raise NotFoundError(f"No cluster has the id {cluster}. `clusters` lists them.")
            found = (example_at(self.store, Place(*pair.place)) for pair in row.pairs[:top])
            return list(dict.fromkeys(filter(None, found)))

    def analogy(self, a: str, b: str, c: str, *, top: int | None = 10) -> list[Answer]:
        """Solve a : b :: c : ?, best answer first. The list is empty when nothing supports one."""
        keys = term_key(a), term_key(b)
        return [
            Answer(pair[1 - side].label, row.score, f'same pattern "{row.patterns[0]}"', n)  # type: ignore
            for n, row in read_clusters(self.store, key=term_key(c)).items()
            for side in (0, 1)
            if any((p[side].key, p[1 - side].key) == keys for p in row.pairs)  # type: ignore
            for pair in row.pairs
            if pair[side].key == term_key(c)  # type: ignore
        ][:top]
