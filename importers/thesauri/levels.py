"""Which places in a tree of labels are one concept, and which only share a label."""

import re
from collections import defaultdict
from collections.abc import Iterable

from thesaurus.importers.thesauri.entries import Value
from thesaurus.release import Release

Path = tuple[str, ...]  # labels, from the top down

_CATCH_ALL = re.compile(r"その他|其の他|一般|全般|共通|others?|misc(\.|ellaneous)?|general", re.I)


def concepts_of(paths: Iterable[Path], release: Release) -> dict[Path, Value]:
    """The concept at each path and above it. A label that is several has paths for ids."""
    places = sorted({path[:end] for path in paths for end in range(1, len(path) + 1)})
    concepts = {path: Value(path[-1]) for path in places}
    # Telling two concepts apart may tell their parents apart.
    while groups := _differing(concepts):
        for group in groups:
            name = "/".join(label.replace("%", "%25").replace("/", "%2F") for label in group[0])
            concept = Value(group[0][-1], release.derived_id(name))
            concepts.update(dict.fromkeys(group, concept))
    return concepts


def _differing(concepts: dict[Path, Value]) -> list[list[Path]]:
    """The places of each concept whose children differ from place to place, by children."""
    children: defaultdict[Path, set[Value]] = defaultdict(set)
    for path, concept in concepts.items():
        children[path[:-1]].add(concept)
    uses: defaultdict[Value, dict[frozenset[Value], list[Path]]] = defaultdict(dict)
    for path, concept in concepts.items():
        uses[concept].setdefault(frozenset(children.get(path, ())), []).append(path)
    # A polyhierarchy may list a concept's children once, but "other" is its parent's own.
    return [
        group
        for concept, groups in uses.items()
        if sum(bool(below or _CATCH_ALL.fullmatch(concept.text)) for below in groups) > 1
        for group in groups.values()
    ]
