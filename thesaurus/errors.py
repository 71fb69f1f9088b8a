"""What the library raises. Each message is one line that names the cause and the fix."""

from collections.abc import Sequence


class ThesaurusError(Exception):
    """A request that was refused. Nothing was lost."""


class InputError(ThesaurusError):
    """A file, or a place in it, that cannot be read."""

    def __init__(self, file: object, problem: str, place: str = "") -> None:
        super().__init__(file, problem, place)
        self.file, self.problem, self.place = str(file), problem, place

    def __str__(self) -> str:
        return f"{self.file}{', ' if self.place else ''}{self.place}: {self.problem}"


class NotFoundError(ThesaurusError):
    """An unknown term, concept or document, with the nearest known ones."""

    def __init__(self, problem: str, suggestions: Sequence[str] = ()) -> None:
        super().__init__(problem, suggestions)
        self.problem, self.suggestions = problem, list(suggestions)

    @classmethod
    def among(cls, problem: str, wanted: str, known: Sequence[str]) -> "NotFoundError":
        """The error, suggesting those of the known names that are spelt most like `wanted`."""
        from rapidfuzz import fuzz, process

        nearest = process.extract(
            wanted, known, scorer=fuzz.ratio, processor=str.casefold, limit=5, score_cutoff=60
        )
        return cls(problem, [name for name, _, _ in nearest])

    def __str__(self) -> str:
        hint = f" Did you mean: {', '.join(self.suggestions)}?" if self.suggestions else ""
        return self.problem + hint


class DatabaseError(ThesaurusError):
    """The database cannot be opened, read or written."""
