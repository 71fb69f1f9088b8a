"""The database format, as numbered SQL migrations."""

from pathlib import Path


def migrations() -> list[Path]:
    """The scripts in order. A database of format version n has had the first n."""
    return sorted(Path(__file__).parent.glob("*.sql"))
