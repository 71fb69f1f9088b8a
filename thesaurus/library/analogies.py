"""Analogical clusters: clusters and analogy."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from thesaurus.errors import NotFoundError
from thesaurus.keys import language_of, term_key
from thesaurus.library.base import Connected
from thesaurus.mining.analogies.answers import Answer, answers
from thesaurus.store.clusters import read_clusters, ruled_out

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
        from thesaurus.mining.analogies.solving import load_solver

        with self.store.reading():
            # Japanese documents have Latin words too.
            languages = dict.fromkeys([language_of(a + b + c), "ja"])
            solver = next(filter(None, (load_solver(self.store, x) for x in languages)), None)
            clusters = read_clusters(self.store, key=term_key(c))
            return answers((a, b, c), clusters, solver, ruled_out(self.store, term_key(c)))[:top]
