"""Which documents a search may find."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

import numpy as np

from thesaurus.errors import ThesaurusError
from thesaurus.importers.documents.dates import plain_date
from thesaurus.importers.documents.symbols import class_symbols
from thesaurus.kernels import Floats
from thesaurus.search.index import Index
from thesaurus.search.results import Filters
from thesaurus.store import Store, selection

_COLUMNS = {"before": "publication_date", "classes": "classes", "applicants": "applicants"}
_MAIN_GROUP = re.compile(r"(?<=^[A-HY]\d\d[A-Z])0*(\d+)/?$")


def barred_by(filters: Filters, index: Index) -> Floats:
    """Minus infinity for each document that fails a filter, and 0 for the others."""
    barred = np.zeros(index.size, np.float32)
    for serials in _passing(filters, index.store):
        failed = np.ones(index.size, np.bool_)
        failed[index.numbers(np.array(serials, np.int64))] = False
        barred[failed] = -np.inf
    return barred


def lacking(filters: Filters, store: Store) -> dict[str, int]:
    """How many documents lack each field that is filtered on, if any do."""
    used = (column for name, column in _COLUMNS.items() if getattr(filters, name))
    return {column: count for column in used if (count := selection.lacking(store, column))}


def _passing(filters: Filters, store: Store) -> Iterator[list[int]]:
    if filters.before:
        if not (date := plain_date(filters.before)):
            raise ThesaurusError(f'"{filters.before}" is not one date. Write it as 2015-06-30.')
        yield selection.published_before(store, date)
    if filters.lang:
        yield selection.in_language(store, filters.lang)
    if filters.classes:
        prefixes = tuple(map(_class_prefix, _several(filters.classes)))
        found = selection.by_value(store, "classes")
        yield [s for symbol, some in found if symbol.upper().startswith(prefixes) for s in some]
    if filters.applicants:
        names = list(map(_folded, _several(filters.applicants)))
        found = selection.by_value(store, "applicants")
        yield [s for name, some in found if any(n in _folded(name) for n in names) for s in some]


def _several(values: Sequence[str]) -> Sequence[str]:
    return [values] if isinstance(values, str) else values


def _class_prefix(given: str) -> str:
    """G06F 1 is the main group G06F1/, and so does not take in G06F17/30."""
    symbol = "".join((class_symbols([given]) or [""])[0].upper().split()).rstrip("*?")
    return _MAIN_GROUP.sub(r"\1/", symbol)


def _folded(name: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", name).casefold())) or name
