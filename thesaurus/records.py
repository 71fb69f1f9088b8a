"""The plain records that pass between importers, the store and everything above them."""

from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

Field = Literal["title", "abstract", "claims", "description"]
FIELDS: tuple[Field, ...] = ("title", "abstract", "claims", "description")

# "a broader b" says that b is the broader of the two. Narrower is the same edge read backwards.
EdgeType = Literal["broader", "related", "synonym", "antonym", "coordinate", "similar", "analogy"]
DIRECTED: frozenset[EdgeType] = frozenset({"broader", "analogy"})
LINK_TAGS: dict[str, EdgeType] = {
    "EQ": "synonym",
    "BT": "broader",
    "RT": "related",
    "CT": "coordinate",
    "ANT": "antonym",
    "SIM": "similar",
    "ANA": "analogy",
}
Status = Literal["imported", "proposed", "accepted", "rejected"]


class Paragraph(NamedTuple):
    """A paragraph or a claim as written. A line break inside it is only a wrapped line."""

    field: Field
    number: str
    text: str


@dataclass(frozen=True, slots=True)
class Document:
    """A patent or other text. Dates are ISO 8601, or empty when unknown."""

    id: str
    paragraphs: tuple[Paragraph, ...]
    priority_date: str = ""
    filing_date: str = ""
    publication_date: str = ""
    applicants: tuple[str, ...] = ()
    classes: tuple[str, ...] = ()
    family: str = ""
    file: str = field(default="", compare=False)  # the path, if the id is only a file's name

    @property
    def title(self) -> str:
        return " ".join(" ".join(p.text for p in self.paragraphs if p.field == "title").split())

    @property
    def text(self) -> str:
        """The original text: each paragraph keeps the line break that ends it."""
        return "".join(paragraph.text for paragraph in self.paragraphs)


class Label(NamedTuple):
    """A term of a concept, as entered. `extra` is JSON for what we keep but do not model."""

    text: str
    lang: str
    preferred: bool = False
    reading: str = ""
    extra: str = ""


class Note(NamedTuple):
    kind: str  # scope, definition, history, example, editorial, change or note
    lang: str
    text: str


@dataclass(slots=True)
class Concept:
    """A concept and what one source says of it. `links` are (type, the other concept's id)."""

    id: str
    labels: list[Label] = field(default_factory=list)
    links: list[tuple[EdgeType, str]] = field(default_factory=list)
    categories: list[str] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    deprecated: bool = False


@dataclass(frozen=True, slots=True)
class Term:
    """A word of the corpus or the thesaurus: a language and a key, shown by its label."""

    lang: str
    key: str
    label: str = field(compare=False)


@dataclass(frozen=True, slots=True)
class Proposal:
    """A mined edge between two terms of one language."""

    a: Term
    b: Term
    type: EdgeType
    score: float  # the confidence, from 0 to 1
    similarity: float | None = None  # Lin's
    cluster: int | None = None
    evidence: dict[str, Any] = field(default_factory=dict)
