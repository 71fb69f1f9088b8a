"""What a search is asked and what it answers. Plain records, light to import."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from thesaurus.records import Field

Model = Literal["default", "thesaurus", "tfidf", "bm25"]
MODELS: tuple[Model, ...] = ("tfidf", "bm25", "thesaurus", "default")


@dataclass(frozen=True)
class Filters:
    """Which documents may be hits. One that lacks a field that is filtered on is left out."""

    before: str = ""  # published before this day, month or year
    classes: Sequence[str] = ()  # has an IPC, CPC or FI symbol under any of these
    applicants: Sequence[str] = ()  # has an applicant whose name contains any of these
    lang: str = ""


@dataclass(frozen=True)
class Expansion:
    """A term that the thesaurus added to the query."""

    id: str  # give it in `without` to switch this expansion off
    source: str  # as the query writes it
    term: str
    relation: str  # what the term is to the source: synonym, translation, narrower, similar...
    origin: str  # "thesaurus", or "mined" for an open proposal
    weight: float  # against the source's 1
    documents: int  # how many contain the term
    used: bool = True


@dataclass(frozen=True)
class Reason:
    """A share of a hit's score: `source` in the query led to `term` in the document."""

    source: str
    term: str
    relation: str  # "exact", an expansion's relation, or a stage such as "feedback"
    origin: str
    share: float


class Highlight(NamedTuple):
    """A match at text[start:end]. Highlights are in order and never overlap."""

    start: int
    end: int
    expanded: bool  # found through the thesaurus


@dataclass(frozen=True)
class Passage:
    field: Field
    number: str  # the paragraph's or claim's number, if the document gives one
    paragraph: int  # its place in `Document.paragraphs`
    text: str  # on one line, and cut to the best stretch if it is long
    highlights: list[Highlight]
    cover: float  # the share of the query's weight that it matches, from 0 to 1


@dataclass(frozen=True)
class Hit:
    id: str
    title: str
    score: float
    lang: str
    publication_date: str
    applicants: list[str]
    classes: list[str]
    folded: list[str]  # the ids of lower-ranked duplicates and family members
    passage: Passage | None
    reasons: list[Reason]  # largest first; the shares sum to 1
    chart: list[Passage | None]  # the best passage for each of `Results.elements`


@dataclass(frozen=True)
class Results:
    """The hits, best first. It can be read as a list of them."""

    hits: list[Hit]
    expansions: list[Expansion] = field(default_factory=list)
    elements: list[str] = field(default_factory=list)  # of the claim, if a chart was asked for
    lacking: dict[str, int] = field(default_factory=dict)  # documents without each filtered field

    def __iter__(self) -> Iterator[Hit]:
        return iter(self.hits)

    def __len__(self) -> int:
        return len(self.hits)

    def __getitem__(self, rank: int) -> Hit:
        return self.hits[rank]


class Ranking(NamedTuple):
    """One query's part of a run: document ids and their scores, best first."""

    ids: list[str]
    scores: list[float]
