"""Analogical clusters: pairs of terms that stand in one relation.

The miners are imported when they run, so that solving an analogy needs no compiler.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from thesaurus.mining.analogies.settings import adjusted
from thesaurus.store import Store, documents
from thesaurus.store.clusters import ClusterRow, replace_clusters
from thesaurus.store.proposals import ANALOGIES, replace_proposals


@dataclass(frozen=True)
class Analogies:
    clusters: list[ClusterRow]  # best first
    indexes: dict[str, dict[str, Any]]  # by language, what `Solver` reads

    def save(self, store: Store) -> int:
        """Replace the stored clusters and the edges that they propose. Counts the clusters."""
        from thesaurus.mining.analogies.relations import proposals
        from thesaurus.mining.analogies.solving import save_index

        with store.writing():
            replace_clusters(store, self.clusters)
            for lang, parts in self.indexes.items():
                save_index(store, lang, parts)
            replace_proposals(store, ANALOGIES, list(proposals(store, self.clusters)))
        return len(self.clusters)


def find_analogies(store: Store, *, paper: bool, settings: Mapping[str, float]) -> Analogies:
    """Mine each language. Call it inside `store.reading()`. `settings` adjusts Table 5."""
    from thesaurus.mining.analogies.default import Miner
    from thesaurus.mining.analogies.index import build_index
    from thesaurus.mining.analogies.paper import paper_clusters
    from thesaurus.mining.analogies.text import read_text

    table_5 = adjusted(settings)
    clusters, indexes = [], {}
    for lang in documents.count_by_language(store):
        text = read_text(store, lang)
        if not len(text.tokens):
            continue
        if paper:
            clusters += paper_clusters(text, table_5)
        else:
            miner = Miner(text)
            clusters += miner.clusters()
            indexes[lang] = build_index(miner.mentions, miner.joined, miner.space)
    return Analogies(sorted(clusters, key=lambda cluster: -cluster.score), indexes)
