"""A whole thesaurus in memory: what a file says, or what an export writes."""

import gc
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import orjson

from thesaurus.records import DIRECTED, Concept, EdgeType, Label

Edge = tuple[str, str, EdgeType]
Statement = tuple[str, str, str]  # subject, predicate and object, as N-Triples spells them

# A qualifier follows a space or is full-width. An oxidation state or a monomer is none.
_QUALIFIER = re.compile(r"(?<=\S)(?<!\b[Pp]oly)(?: \(|（)(?![IVX\d+-]+[)）])[^()（）]+[)）]$")


def running_form(label: str) -> str:
    """A label as running text has it: without NASA's marker or a qualifier.

    >>> [running_form(x) for x in ("~ aircraft", "Mars (planet)", "iron (III)")]
    ['aircraft', 'Mars', 'iron (III)']
    """
    label = label.removeprefix("~ ")
    return _QUALIFIER.sub("", label) if label.endswith((")", "）")) else label


def extra_of(label: Label) -> dict[str, Any]:
    return orjson.loads(label.extra) if label.extra else {}


def as_extra(**details: object) -> str:
    """The JSON for `Label.extra`. It leaves out what is empty."""
    given = {name: value for name, value in details.items() if value}
    return orjson.dumps(given, option=orjson.OPT_SORT_KEYS).decode() if given else ""


@contextmanager
def in_bulk() -> Iterator[None]:
    """Pause the cycle collector, which would scan a growing release again and again."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()


@dataclass
class Release:
    """Edges stand apart from concepts, because either end may be absent."""

    source: str = field(default="", compare=False)
    concepts: dict[str, Concept] = field(default_factory=dict)
    edges: set[Edge] = field(default_factory=set)
    statements: list[Statement] = field(default_factory=list)  # kept, but not modelled
    records: int = field(default=0, compare=False)
    skipped: Counter[str] = field(default_factory=Counter, compare=False)  # by reason

    def concept(self, concept: str) -> Concept:
        """The concept with this id, which is made if it is new."""
        if concept not in self.concepts:
            self.concepts[concept] = Concept(concept)
        return self.concepts[concept]

    def link(self, a: str, edge_type: EdgeType, b: str) -> None:
        self.edges.add((a, b, edge_type) if a < b or edge_type in DIRECTED else (b, a, edge_type))

    def own_id(self, given: str) -> str:
        """A file's own id. Without a prefix of its own, it gets the source's name as one."""
        return given if ":" in given else f"{self.source}:{given}"

    def derived_id(self, label: str) -> str:
        """The id of a concept that a file knows only by its preferred term."""
        return f"{self.source}:{label}"

    def name(self, concept: str) -> Label | None:
        """A concept's first preferred term."""
        found = self.concepts.get(concept)
        return found.labels[0] if found and found.labels and found.labels[0].preferred else None
