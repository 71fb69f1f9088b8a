"""Keeping the hierarchy free of new cycles."""

from typing import TYPE_CHECKING

from thesaurus.errors import ThesaurusError
from thesaurus.store import Store, edits, lookup

if TYPE_CHECKING:
    import networkx as nx

FEW = 200  # after this many checks it is quicker to read the whole hierarchy once
SHOWN = 20


class CycleError(ThesaurusError):
    """`path` names the concepts of the cycle, each narrower than the next."""

    def __init__(self, path: list[str]) -> None:
        super().__init__(path)
        self.path = path

    def __str__(self) -> str:
        path = self.path if len(self.path) <= SHOWN else [*self.path[:SHOWN], "...", self.path[-1]]
        return f"That would make a cycle: {' < '.join(path)}. Remove one of its edges first."


class CycleGuard:
    """Admits edges one by one, within one transaction."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self._checks = 0
        self._whole: nx.DiGraph[str] | None = None

    def admit(self, a: str, edge_type: str, b: str) -> None:
        """Refuse an edge that is about to be stored if `a` is already above `b`."""
        if edge_type != "broader":
            return
        if edits.has_narrower(self.store, a) and (path := self._path_up(b, a)):
            names = lookup.names_of(self.store, path)
            raise CycleError([names[concept] for concept in (a, *path)])
        if self._whole is not None:
            self._whole.add_edge(a, b)

    def _path_up(self, start: str, end: str) -> list[str]:
        import networkx as nx

        from thesaurus.graph.view import ancestry, hierarchy

        self._checks += 1
        if self._checks > FEW and self._whole is None:
            self._whole = hierarchy(self.store)
        graph = ancestry(self.store, start) if self._whole is None else self._whole
        try:
            return nx.shortest_path(graph, start, end)
        except (nx.NetworkXNoPath, nx.NodeNotFound):
            return []

    def forget(self, a: str, edge_type: str, b: str) -> None:
        """Take note that an edge has been removed."""
        if edge_type == "broader" and self._whole is not None:
            self._whole.remove_edges_from([(a, b)])
