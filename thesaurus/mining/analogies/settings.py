"""The settings of the published method."""

import dataclasses
import math
from collections.abc import Mapping

from thesaurus.errors import ThesaurusError

_LONGEST = 32


@dataclasses.dataclass(frozen=True)
class Settings:
    """Matsuoka, Zang and Lepage's Table 5, and `pattern_variety`, which their Table 8 needs."""

    frequent_words: int = 500  # no pair has one of the most frequent words
    shortest_pattern: int = 4
    longest_pattern: int = 8
    pattern_variety: int = 3  # the different words that a pattern needs on each side
    term_count: int = 20  # the occurrences that earn a row of the matrix
    stop_words: int = 22  # the most frequent words, runs of which are its columns
    pattern_count: int = 50  # the occurrences that earn a column
    dimensions: int = 60
    merging: float = 0.8  # the Dice coefficient that joins a cluster
    pruning: float = 0.4  # the AvSS at or below which a pair is dropped


_RANGES = {
    "shortest_pattern": (1, _LONGEST),
    "longest_pattern": (1, _LONGEST),
    "dimensions": (1, 1000),
    "merging": (0.1, 1),
    "pruning": (-2, 1),
}


def adjusted(changes: Mapping[str, float]) -> Settings:
    """Table 5 with some values changed."""
    values = dataclasses.asdict(Settings())
    for given, value in changes.items():
        name = given.replace("-", "_")
        if name not in values:
            raise ThesaurusError(f'Unknown setting "{given}". Choose from: {", ".join(values)}.')
        kind, (low, high) = type(values[name]), _RANGES.get(name, (0, 10**9))
        if not (math.isfinite(value) and low <= value <= high and kind(value) == value):
            number = "a whole number" if kind is int else "a number"
            raise ThesaurusError(f"{given} must be {number} from {low} to {high:,}.")
        values[name] = kind(value)
    settings = Settings(**values)
    if settings.shortest_pattern > settings.longest_pattern:
        raise ThesaurusError("shortest_pattern must not be greater than longest_pattern.")
    return settings
