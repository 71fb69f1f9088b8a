"""The coverage report, as plain records."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Count:
    distinct: int
    occurrences: int


@dataclass(frozen=True)
class Covered:
    """`expanded` is the sum of the other four."""

    imported: Count
    accepted: Count
    proposed: Count
    shared_head: Count
    expanded: Count


@dataclass(frozen=True)
class Missing:
    term: str
    lang: str
    occurrences: int
    documents: int


@dataclass(frozen=True)
class Category:
    """The distinct nouns that are in a subject category, and those attached to it."""

    category: str
    imported: Count
    expanded: Count


@dataclass(frozen=True)
class Group:
    """The occurrences of nouns in the documents of one patent class or year."""

    name: str
    documents: int
    occurrences: int
    imported: int
    expanded: int


@dataclass(frozen=True)
class Growth:
    """What is covered with only the most confident proposals: the paper's Figure 6."""

    proposals: int
    distinct: int
    occurrences: int


@dataclass(frozen=True)
class Unused:
    concept: str
    term: str


@dataclass(frozen=True)
class Report:
    documents: int
    nouns: Count
    covered: Covered
    missing: list[Missing]  # the most frequent first
    categories: list[Category]
    classes: list[Group]
    years: list[Group]
    growth: list[Growth]
    unused: list[Unused] | None  # None unless asked for

    def summary(self) -> list[tuple[str, Count]]:
        """The headline counts, each with its name."""
        covered = self.covered
        return [
            ("all nouns", self.nouns),
            ("imported", covered.imported),
            ("+ accepted", covered.accepted),
            ("+ proposed pairs", covered.proposed),
            ("+ proposed by shared head", covered.shared_head),
            ("expanded", covered.expanded),
        ]


def percent(part: int, whole: int) -> float:
    return round(100 * part / whole, 1) if whole else 0.0
