"""Importing files: which source each one is a release of, and what that changed."""

import re
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from pathlib import Path

from thesaurus import progress
from thesaurus.errors import InputError, ThesaurusError
from thesaurus.importers import thesauri
from thesaurus.importers.files import MEGABYTE, Source, open_sources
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
        naming = _Naming(store)
        for source, found in progress.track(_thesauri(paths, form, summary), "Importing"):
            if name:
                thesauri.read(source, found, release)
                files.append(source.name)
                forms.add(found)
            else:
                alone = naming.read(source, found)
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
    for source in open_sources(dict.fromkeys(paths)):
        if isinstance(source, InputError):
            raise source
        if found := form or thesauri.format_of(source):
            yield source, found
        elif source.name in named:
            raise source.error(_UNKNOWN if source.head.strip() else "is empty")
        else:
            summary.ignored.append(source.name)


class _Naming:
    """Gives each file of one command a source of its own: NAME, or else NAME-2 and so on."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._taken = {sources.EDITOR}
        self._stored: dict[str, dict[str, set[str]]] = {}

    def read(self, source: Source, form: str) -> Release:
        stem = _VERSION.sub("", _SUFFIXES.sub("", source.path.name)).replace(":", "-").strip()
        stem = stem.encode(errors="replace").decode() or "source"
        *held, free = self._names(stem)
        release = self._update(source, form, held, free) if held else _read(source, form, free)
        self._taken.add(release.source)
        self._stored.pop(release.source)
        if release.source != stem:
            progress.note(
                f"{source.name} is imported as {release.source!r}, because the name {stem!r} "
                "belongs to another thesaurus. To replace a source, name it with --source."
            )
        return release

    def _names(self, stem: str) -> Iterator[str]:
        """The sources that a file might update, and then the first name that is free."""
        for number in count(1):
            name = stem if number == 1 else f"{stem}-{number}"
            if name not in self._taken:
                if name not in self._stored:
                    self._stored[name] = sources.keys_by_concept(self._store, name)
                yield name
                if not self._stored[name]:
                    return

    def _update(self, source: Source, form: str, held: list[str], free: str) -> Release:
        """Ids hold the source's name, so a copy is kept to read again under another."""
        with tempfile.TemporaryFile() as copy:
            copy.writelines(iter(partial(source.read, MEGABYTE), b""))
            copy.seek(0)
            release = _read(Source(source.name, copy), form, held[0])
            shares = {name: _shares(release, name, self._stored[name]) for name in held}
            fitting = (name for name in held if shares[name][1] >= MIN_SHARE_KEPT)
            name = max(fitting, key=shares.__getitem__, default=free)
            copy.seek(0)
            return release if name == held[0] else _read(Source(source.name, copy), form, name)


def _read(source: Source, form: str, name: str) -> Release:
    release = Release(name)
    thesauri.read(source, form, release)
    return release


def _shares(release: Release, name: str, stored: dict[str, set[str]]) -> tuple[float, float]:
    """The shares of a source's concepts that keep a term, and that keep a term or a URI."""
    by_term = kept = 0
    for concept, keys in stored.items():
        own = concept.startswith(f"{name}:")
        renamed = release.source + concept.removeprefix(name) if own else concept
        if found := release.concepts.get(renamed) or release.concepts.get(concept):
            same = any(term_key(running_form(label.text)) in keys for label in found.labels)
            by_term += same
            kept += same or not own
    return by_term / len(stored), kept / len(stored)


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
