"""What the thesaurus already states, and the guard against cycles."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations, product

import networkx as nx

from thesaurus.mining.pairs.lexicon import both_ways
from thesaurus.records import Proposal
from thesaurus.store import Store, lookup, pairs

_LARGEST_GROUP = 12  # of a concept's terms or narrower concepts; a larger one says little of any


class Known:
    """The imported and accepted statements, by the keys of their terms."""

    def __init__(self, store: Store) -> None:
        self.concepts: dict[str, set[str]] = {}
        self._keys: dict[str, set[str]] = defaultdict(set)
        self._named: dict[str, set[str]] = defaultdict(set)  # by a preferred term, unqualified
        for term in lookup.all_terms(store):
            if term.preferred and not term.label.endswith((")", "）")):
                self._named[term.key].add(term.concept)
            self.concepts.setdefault(term.key, set()).add(term.concept)
            self._keys[term.concept].add(term.key)
        self._edges: dict[tuple[str, str], str] = {}
        self._hierarchy: nx.DiGraph[str] = nx.DiGraph()
        for edge in lookup.concept_edges(store):
            self._edges[edge.a, edge.b] = edge.type
            self._edges[edge.b, edge.a] = "narrower" if edge.type == "broader" else edge.type
            if edge.type == "broader":
                self._hierarchy.add_edge(edge.a, edge.b)
        self._non_terms, self._judged = lookup.non_terms(store), pairs.judged(store)
        # The hierarchy with the proposals so far. Synonyms point at each other.
        self._upwards = self._hierarchy.copy()

    def synonyms(self) -> dict[str, set[str]]:
        groups = (keys for keys in self._keys.values() if len(keys) <= _LARGEST_GROUP)
        return both_ways([pair for keys in groups for pair in combinations(keys, 2)])

    def stated(self, a: str, b: str) -> str | None:
        """How one statement of the thesaurus relates two keys, if one does."""
        found = ("synonym" if x == y else self._edges.get((x, y)) for x, y in self._senses(a, b))
        return max(filter(None, found), default=None)

    def relation(self, a: str, b: str) -> str | None:
        """The same, or how the hierarchy relates them in several steps."""
        if stated := self.stated(a, b):
            return stated
        for x, y in self._senses(a, b):
            if _leads(self._hierarchy, x, y) or _leads(self._hierarchy, y, x):
                return "broader" if _leads(self._hierarchy, x, y) else "narrower"
        return None

    def _senses(self, a: str, b: str) -> Iterator[tuple[str, str]]:
        return product(sorted(self.concepts.get(a, ())), sorted(self.concepts.get(b, ())))

    def are_siblings(self, a: str, b: str) -> bool:
        return a in self.concepts and b in self.concepts and bool(self._over(a) & self._over(b))

    def _over(self, key: str) -> set[str]:
        graph = self._hierarchy
        parents = (p for concept in self.concepts[key] if concept in graph for p in graph[concept])
        return {parent for parent in parents if len(graph.pred[parent]) <= _LARGEST_GROUP}

    def is_barred(self, lang: str, a: str, b: str) -> bool:
        """Whether an editor has judged the pair, or marked one of its words "not a term"."""
        judged = (lang, min(a, b), max(a, b)) in self._judged
        return judged or (lang, a) in self._non_terms or (lang, b) in self._non_terms

    def admit(self, proposal: Proposal) -> bool:
        """Record a proposal, unless accepting it with those before it could make a cycle.

        A term of several concepts is pinned to the one that it names, if there is just one.
        """
        for term in proposal.a, proposal.b:
            if len(named := self._named.get(term.key, ())) == 1 < len(self.concepts[term.key]):
                proposal.evidence["concepts"] = [*proposal.evidence.get("concepts", ()), *named]
        if proposal.type not in ("broader", "synonym"):
            return True
        ends = [self.concepts.get(t.key) or [f"\0{t.key}"] for t in (proposal.a, proposal.b)]
        edges = [(a, b) for a in ends[0] for b in ends[1]]
        if proposal.type == "synonym":
            nodes = [*ends[0], *ends[1]]
            # Merging is safe only if no two of the concepts lie one above the other.
            if any(self._reaches(a, b) != self._reaches(b, a) for a, b in combinations(nodes, 2)):
                return False
            edges += [(b, a) for a, b in edges]
        elif any(self._reaches(b, a) for a, b in edges):
            return False
        self._upwards.add_edges_from(edges)
        return True

    def _reaches(self, start: str, end: str) -> bool:
        return _leads(self._upwards, start, end)


def _leads(graph: "nx.DiGraph[str]", start: str, end: str) -> bool:
    return start == end or (start in graph and end in graph and nx.has_path(graph, start, end))
