"""GraphML, for Gephi, Cytoscape and networkx. A 'broader' edge points at the broader concept."""

from __future__ import annotations

from typing import IO

from thesaurus.export.files import for_xml
from thesaurus.release import Release


def write(thesaurus: Release, file: IO[bytes]) -> None:
    import networkx as nx

    graph: nx.MultiDiGraph[str] = nx.MultiDiGraph()
    for concept, found in sorted(thesaurus.concepts.items()):
        terms = [for_xml(label.text) for label in found.labels] or [for_xml(concept)]
        graph.add_node(
            for_xml(concept),
            label=terms[0],
            synonyms="; ".join(terms[1:]),
            categories=for_xml("; ".join(found.categories)),
            deprecated=found.deprecated,
        )
    for number, (a, b, edge_type) in enumerate(sorted(thesaurus.edges)):
        if a in thesaurus.concepts and b in thesaurus.concepts:
            graph.add_edge(for_xml(a), for_xml(b), f"e{number}", type=edge_type)
    nx.write_graphml(graph, file, named_key_ids=True)
