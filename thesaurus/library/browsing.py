"""Looking things up: show, path and stats, and the networkx view."""

from collections import Counter
from dataclasses import dataclass
from typing import TYPE_CHECKING, get_args

from thesaurus.errors import NotFoundError
from thesaurus.graph.entries import Entry, entries
from thesaurus.library.base import Connected
from thesaurus.records import EdgeType
from thesaurus.store import documents, lookup

if TYPE_CHECKING:
    import networkx as nx


@dataclass(frozen=True)
class Stats:
    concepts: int
    terms: int
    documents: int
    edges: dict[str, int]  # by type
    statuses: dict[str, int]  # the same edges, by status
    languages: dict[str, int]  # the documents, by language


@dataclass(frozen=True)
class Step:
    term: str
    relation: str
    to: str


class Browsing(Connected):
    def show(self, term: str, *, lang: str | None = None) -> list[Entry]:
        """The record of each concept that has this term or id, with its mined edges."""
        with self.store.reading():
            return entries(self.store, term, lang)

    def path(self, start: str, end: str) -> list[Step]:
        """The shortest chain of edges from one term to another."""
        from thesaurus.graph.view import shortest_path

        with self.store.reading():
            steps = shortest_path(self.store, self.show(start)[0], self.show(end)[0])
        if steps is None:
            raise NotFoundError(f'No chain of edges leads from "{start}" to "{end}".')
        return [Step(*step) for step in steps]

    def stats(self) -> Stats:
        """How much the database holds."""
        types: dict[str, int] = dict.fromkeys(get_args(EdgeType), 0)
        statuses: Counter[str] = Counter()
        with self.store.reading():
            for edge_type, status, count in lookup.edge_counts(self.store):
                types[edge_type] += count
                statuses[status] += count
            return Stats(
                **lookup.counts(self.store),
                edges=types,
                statuses=dict(statuses),
                languages=documents.count_by_language(self.store),
            )

    def graph(self, *, proposals: bool = True) -> "nx.MultiDiGraph[str]":
        """A copy of the thesaurus as a networkx graph, whose edge keys are their types."""
        from thesaurus.graph.view import whole_graph

        with self.store.reading():
            return whole_graph(self.store, proposals=proposals)
