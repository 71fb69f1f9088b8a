"""Mining, and the similar nouns that it finds."""

import os
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from thesaurus.errors import NotFoundError, ThesaurusError
from thesaurus.keys import term_key
from thesaurus.library.base import Connected, PathLike
from thesaurus.mining.pairs.listing import Evidence, Pair, as_pairs, evidence_of
from thesaurus.records import EdgeType, Status
from thesaurus.store import decisions, documents, proposals
from thesaurus.store.pairs import Filter, mined_edges

if TYPE_CHECKING:
    from thesaurus.mining.pairs.comparing import Comparison, Neighbour

Origin = Literal["pairs", "heads", "analogies", "all"]


@dataclass(frozen=True)
class Mined:
    """The open proposals after mining."""

    pairs: int
    relations: dict[str, int]  # the same pairs, by type
    heads: int  # compounds placed under the concept of their head word
    analogies: int


class Pairs(Connected):
    def mine(
        self,
        only: Literal["pairs", "analogies"] | None = None,
        paper: bool = False,
        *,
        particles: Literal["A", "B", "C"] | None = None,
        floor: int | None = None,
        min_confidence: float | None = None,
        settings: Mapping[str, float] | None = None,
        scheduler: str | None = None,
    ) -> Mined:
        """Propose edges from the stored documents, in place of the open proposals.

        `paper` runs the published methods alone. `floor` is the number of documents that a noun
        needs, which otherwise follows the size of the corpus. `min_confidence` trades precision
        for more pairs. `settings` tune the analogies. A Dask `scheduler` compares the nouns.
        """
        from thesaurus.mining.analogies import Analogies, find_analogies
        from thesaurus.mining.analogies.settings import adjusted
        from thesaurus.mining.pairs.corpus import Findings, find_by_paper, find_pairs
        from thesaurus.parallel import cluster

        if particles and not paper:
            raise ThesaurusError("A particle set belongs to the paper's method. Add --paper.")
        if only == "analogies" and (particles or floor is not None or min_confidence):
            raise ThesaurusError("That option belongs to the pairs. Leave out --only analogies.")
        if min_confidence is not None and paper:
            raise ThesaurusError("The paper's method has no confidence. Leave out --paper.")
        if settings and only == "pairs":
            raise ThesaurusError("The settings belong to the analogies. Leave out --only pairs.")
        if settings and not paper:
            raise ThesaurusError("The settings belong to the paper's method. Add --paper.")
        adjusted(settings or {})  # refuses a wrong one before the long work
        store = self.store
        with cluster(scheduler), store.reading():
            if not documents.count_by_language(store):
                raise ThesaurusError(f"{store.path}: no documents to mine. `add` some first.")
            results: list[Analogies | Findings] = []
            if only != "analogies" and paper:
                results.append(find_by_paper(store, particles or "A", floor))
            elif only != "analogies":
                results.append(find_pairs(store, floor, min_confidence))
            if only != "pairs":  # saved last, so that its edges give way to the pairs
                results.append(find_analogies(store, paper=paper, settings=settings or {}))
        with store.writing():
            for result in results:
                result.save(store)
            edges = mined_edges(store, Filter(status="proposed"))
        origins = Counter(edge.origin for edge in edges)
        relations = Counter[str](edge.type for edge in edges if edge.origin == proposals.PAIRS)
        return Mined(
            origins[proposals.PAIRS],
            dict(relations.most_common()),
            origins[proposals.HEADS],
            origins[proposals.ANALOGIES],
        )

    def pairs(
        self,
        term: str | None = None,
        *,
        relation: EdgeType | None = None,
        status: Status | None = None,
        lang: str | None = None,
        origin: Origin = "pairs",
        min_confidence: float = 0.0,
        top: int | None = None,
    ) -> list[Pair]:
        """Mined pairs, best first. Rejected ones are left out unless `status` asks for them."""
        wanted = Filter(
            origin=None if origin == "all" or relation == "analogy" else f"mined:{origin}",
            type=relation,
            status=status,
            lang=lang,
            key=None if term is None else term_key(term),
            least=min_confidence,
            top=top,
        )
        with self.store.reading():
            return as_pairs(self.store, mined_edges(self.store, wanted))

    def evidence(self, a: str, b: str) -> Evidence:
        """Why two terms were paired, with example sentences from the stored documents."""
        with self.store.reading():
            for edge in decisions.edges_between(self.store, term_key(a), term_key(b)):
                return evidence_of(self.store, edge)
        raise NotFoundError(f'"{a}" and "{b}" are not a mined pair. `compare` takes any two terms.')

    def similar(self, term: str, top: int = 20, *, lang: str | None = None) -> "list[Neighbour]":
        """The nouns of the corpus that are nearest to a term, by Lin's similarity."""
        from thesaurus.mining.pairs.comparing import similar_terms

        with self.store.reading():
            return similar_terms(self.store, term, top, lang)

    def compare(self, pairs: PathLike | Iterable[tuple[str, str]]) -> "list[Comparison]":
        """Score and type any pairs of terms: those given, or a table's first two columns."""
        from thesaurus.mining.pairs.comparing import compare_terms
        from thesaurus.mining.pairs.tables import read_pairs

        if isinstance(pairs, str | os.PathLike):
            pairs = read_pairs(Path(pairs))
        with self.store.reading():
            return compare_terms(self.store, list(pairs))
