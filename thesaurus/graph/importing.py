"""Importing files: which source each one is a release of, and what that changed."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from thesaurus import progress
from thesaurus.errors import InputError, ThesaurusError
from thesaurus.importers import thesauri
from thesaurus.importers.files import Source, open_sources
from thesaurus.keys import term_key
from thesaurus.release import Release, in_bulk, running_form
from thesaurus.store import Store, sources
from thesaurus.store.sources import Changes

# A file updates the source of its name if it keeps this share of the source's concepts.
MIN_SHARE_KEPT = 0.25

_SUFFIXES = re.compile(
    r"(?<=.)(\.(csv|tsv|tab|txt|xlsx?|xlsm|ods|ttl|nt|n3|rdf|owl|skos|xml|json|jsonld))+$", re.I
)
# A date, a version number, or the count that a browser adds to a second download.
_VERSION = re.compile(
    r"(?<=[^\W\d_])([-_ .]?20\d\d([-_]?\d\d){0,2}|[-_ .]v?\d+(\.\d+)+|[-_ .]v\d+)?( \(\d+\))?$"
)
_UNKNOWN = (
    "is not a thesaurus in a known format; name the format with --format "
    f"({', '.join(thesauri.FORMATS)}), or use `add` for documents"
)


@dataclass(frozen=True)
class ImportedSource:
    source: str
    format: str
    files: list[str]
    records: int  # rows, entries, rules or statements read
    skipped: dict[str, int]  # by reason
    concepts: Changes
    terms: Changes
    edges: Changes


@dataclass(frozen=True)
class ImportSummary:
    sources: list[ImportedSource] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)  # in a folder or archive, and no thesaurus


def import_files(
    store: Store, paths: Sequence[Path], form: str | None, name: str | None
) -> ImportSummary:
    """With a name, the files together are that source. Without, each is a source of its own."""
    if name is not None and (not name.strip() or ":" in name or name == sources.EDITOR):
        raise ThesaurusError("A source needs a name that has no colon and is not 'editor'.")
    summary = ImportSummary()
    with store.writing("thesaurus"), in_bulk():
        release, files, forms = Release(name or ""), [], set()
        for source, found in progress.track(_thesauri(paths, form, summary), "Importing"):
            if name:
                thesauri.read(source, found, release)
                files.append(source.name)
                forms.add(found)
            else:
                alone = _read_alone(store, source, found, paths)
                summary.sources.append(_store(store, alone, found, [source.name]))
        if files:
            summary.sources.append(_store(store, release, ", ".join(sorted(forms)), files))
        if not summary.sources:
            raise InputError(", ".join(map(str, paths)) or "import", "no thesaurus file was found")
    return summary


def _thesauri(
    paths: Sequence[Path], form: str | None, summary: ImportSummary
) -> Iterator[tuple[Source, str]]:
    named = {path.as_posix() for path in paths}
    for source in open_sources(paths):
        if isinstance(source, InputError):
            raise source
        if found := form or thesauri.format_of(source):
            yield source, found
        elif source.name in named:
            raise source.error(_UNKNOWN if source.head.strip() else "is empty")
        else:
            summary.ignored.append(source.name)


def _read_alone(store: Store, source: Source, form: str, paths: Sequence[Path]) -> Release:
    """Read a file under its own name or, if another thesaurus has that, under NAME-2 and so on."""
    stem = _VERSION.sub("", _SUFFIXES.sub("", source.path.name)).replace(":", "-").strip()
    stem = stem.encode(errors="replace").decode() or "source"
    for number in count(1):
        name = stem if number == 1 else f"{stem}-{number}"
        if name == sources.EDITOR:
            continue
        release = Release(name)
        thesauri.read(source, form, release)
        if _succeeds(release, sources.keys_by_concept(store, name)):
            break
        again = (s for s in open_sources(paths) if isinstance(s, Source) and s.name == source.name)
        source = next(again, source)
    if name != stem:
        progress.note(
            f"{source.name} is imported as {name!r}, because the name {stem!r} belongs to another "
            "thesaurus. To replace a source, name it with --source."
        )
    return release


def _succeeds(release: Release, stored: dict[str, set[str]]) -> bool:
    """A concept is kept if its URI is, or else both its id and one of its terms."""

    def kept(concept: str) -> bool:
        labels = release.concepts[concept].labels
        return not concept.startswith(f"{release.source}:") or any(
            term_key(running_form(label.text)) in stored[concept] for label in labels
        )

    return sum(map(kept, stored.keys() & release.concepts.keys())) >= MIN_SHARE_KEPT * len(stored)


def _store(store: Store, release: Release, form: str, files: list[str]) -> ImportedSource:
    changes = sources.replace_source(store, release, form)
    return ImportedSource(
        release.source,
        form,
        files,
        release.records,
        dict(release.skipped.most_common()),
        *(changes[table] for table in ("concepts", "terms", "edges")),
    )
