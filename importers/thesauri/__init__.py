"""Thesaurus files to a `Release`. Each format is a module with `recognise` and `read`."""

from importlib import import_module

from thesaurus.errors import ThesaurusError
from thesaurus.importers.files import Source
from thesaurus.release import Release

BANNER = "# A thesaurus in tagged text"  # starts our own, whose terms may look like anything

# Each format's module, in the order in which they are tried: the least mistakable first.
FORMATS = {
    "mesh": "mesh",
    "skos": "skos",
    "wordnet": "wordnet",
    "sudachi": "sudachi",
    "table": "tabular",
    "tagged": "tagged",
    "solr": "solr",
}


def format_of(source: Source) -> str | None:
    """The format that the content shows."""
    if source.start.startswith(BANNER):
        return "tagged"
    modules = ((form, import_module(f"{__name__}.{name}")) for form, name in FORMATS.items())
    return next((form for form, module in modules if module.recognise(source)), None)


def read(source: Source, form: str, release: Release) -> None:
    """Add what a file says to a release. A file that says nothing is an error."""
    if form not in FORMATS:
        raise ThesaurusError(f"Unknown format {form!r}. Choose from {', '.join(FORMATS)}.")
    before = release.records
    import_module(f"{__name__}.{FORMATS[form]}").read(source, release)
    if release.records == before or not any(c.labels for c in release.concepts.values()):
        reasons = "".join(f"; {count:,} skipped: {why}" for why, count in release.skipped.items())
        raise source.error(f"no terms were read as {form}{reasons}. Check the file and --format")
