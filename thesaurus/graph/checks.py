"""The checks of qSKOS and Skosify that matter, after SQLite's own."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

import networkx as nx

from thesaurus.release import Release, in_bulk
from thesaurus.store import Store, integrity
from thesaurus.store.snapshot import snapshot

ERRORS = ("damage", "cycle", "link-to-nothing", "several-preferred")
WARNINGS = (
    "related-ancestor",
    "redundant-broader",
    "self-link",
    "link-to-deprecated",
    "no-preferred",
    "shared-preferred",
    "orphan",
)
NAMES_SHOWN = 10
BLOCK = 2048  # ancestors looked for in one pass, a bit each

Pair = tuple[str, str]
Finding = tuple[str, list[str], str]  # the check, the concepts, and a sentence about {0}, {1}...


@dataclass(frozen=True)
class Problem:
    severity: Literal["error", "warning"]
    check: str
    message: str
    concepts: list[str]


def check(store: Store) -> list[Problem]:
    """Errors first. In a damaged file, nothing else is looked at."""
    if damage := integrity.damage(store):
        return [Problem("error", "damage", " ".join(line.split()), []) for line in damage]
    with store.reading(), in_bulk():
        thesaurus, listed = snapshot(store), integrity.listed_only(store)
        findings = [*_hierarchy(thesaurus), *_links(thesaurus, listed), *_labels(thesaurus)]
    findings.sort(key=lambda found: ((*ERRORS, *WARNINGS).index(found[0]), found[1]))
    return [_problem(thesaurus, *found) for found in findings]


def _problem(thesaurus: Release, check: str, concepts: list[str], sentence: str) -> Problem:
    shown = concepts[:NAMES_SHOWN]
    names = [f'"{x.text}"' if (x := thesaurus.name(c)) else f"<{c}>" for c in shown]
    more = f" and {len(concepts) - len(shown):,} more" if len(concepts) > len(shown) else ""
    message = sentence.format(*names, all=", ".join(names) + more)
    return Problem("error" if check in ERRORS else "warning", check, message, concepts)


def _hierarchy(thesaurus: Release) -> Iterator[Finding]:
    down: nx.DiGraph[str] = nx.DiGraph((b, a) for a, b, t in thesaurus.edges if t == "broader")
    for group in list(nx.strongly_connected_components(down)):
        inner = [(a, b) for a in group for b in down[a] if b in group]
        if inner:
            yield "cycle", sorted(group), "broader links go round in a circle through {all}"
            down.remove_edges_from(inner)
    related = [(a, b) for a, b, t in thesaurus.edges if t == "related" and a in down and b in down]
    related += [(b, a) for a, b in related]
    shortcuts = [(a, b) for a, b in down.edges if len(down.pred[b]) > 1]
    distant = distant_ancestors(down, related + shortcuts)
    for above, below in related:
        if (above, below) in distant or down.has_edge(above, below):
            yield "related-ancestor", [below, above], "{0} is related to {1}, which is above it"
    for above, below in distant.intersection(shortcuts):
        yield "redundant-broader", [below, above], "{0} is under {1} by another path too"


def distant_ancestors(down: nx.DiGraph[str], pairs: Iterable[Pair]) -> set[Pair]:
    """The pairs (a, b) with a path of two or more edges from a down to b, in an acyclic graph.

    A search for each pair would be quadratic in a deep hierarchy. Instead each of a block of
    ancestors is a bit, and one pass hands the bits down to all their descendants.
    """
    order = {node: at for at, node in enumerate(nx.topological_sort(down))}
    children = {node: list(below) for node, below in down.adjacency()}
    asked = defaultdict(list)
    for a, b in pairs:
        if children[a] and order[a] < order[b]:
            asked[a].append(b)
    found: set[Pair] = set()
    ancestors = sorted(asked, key=order.__getitem__)
    for start in range(0, len(ancestors), BLOCK):
        bits = {node: 1 << at for at, node in enumerate(ancestors[start : start + BLOCK])}
        reached, fresh = set(bits), set(bits)
        while fresh := {child for node in fresh for child in children[node]} - reached:
            reached |= fresh
        above, far_above = dict.fromkeys(reached, 0), dict.fromkeys(reached, 0)
        for node in sorted(reached, key=order.__getitem__):
            inherited = above.pop(node)
            for child in children[node]:
                far_above[child] |= inherited
                above[child] |= inherited | bits.get(node, 0)
        found.update((a, b) for a in bits for b in asked[a] if far_above.get(b, 0) & bits[a])
    return found


def _links(thesaurus: Release, listed: set[str]) -> Iterator[Finding]:
    concepts, linked = thesaurus.concepts, set[str]()
    for a, b, edge_type in sorted(thesaurus.edges):
        linked.update((a, b))
        link = f"the {edge_type} link between {{0}} and {{1}}"
        if a not in concepts or b not in concepts:
            yield "link-to-nothing", [a, b], f"{link} leads to no concept"
        elif concepts[a].deprecated != concepts[b].deprecated:
            yield "link-to-deprecated", [a, b], f"{link} leads to a deprecated concept"
        elif a == b and edge_type != "broader":
            yield "self-link", [a], f"{{0}} has a {edge_type} link to itself"
    for concept in concepts.keys() - linked - listed:
        if not concepts[concept].deprecated:
            yield "orphan", [concept], "{0} is linked to no other concept"


def _labels(thesaurus: Release) -> Iterator[Finding]:
    holders = defaultdict(list)
    for concept in thesaurus.concepts.values():
        if concept.deprecated:
            continue
        preferred = [label for label in concept.labels if label.preferred]
        if not preferred:
            yield "no-preferred", [concept.id], "{0} has no preferred term"
        if max(Counter(label.lang for label in preferred).values(), default=0) > 1:
            yield "several-preferred", [concept.id], "{0} has two preferred terms in one language"
        for term in {(label.lang, label.text.casefold()) for label in preferred}:
            holders[term].append(concept.id)
    for group in {tuple(group) for group in holders.values() if len(group) > 1}:
        sentence = f"{len(group):,} concepts have one preferred term: {{all}}"
        yield "shared-preferred", list(group), sentence
