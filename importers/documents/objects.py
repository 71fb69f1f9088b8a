"""JSON Lines and JSON arrays of documents, Lens's among them."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from itertools import chain, islice
from typing import Any

import orjson

from thesaurus.errors import InputError
from thesaurus.importers.documents.fields import (
    LANGUAGES,
    Record,
    best_language,
    column_aliases,
    field_columns,
    is_text,
)
from thesaurus.importers.documents.rows import NO_COLUMNS
from thesaurus.importers.files import Source
from thesaurus.importers.tables import header_key

KEY_SEARCH = 100  # a key that the user names must occur in this many first records
MAX_NESTING = 8  # of the lists and objects that hold one field's text
_INNER_KEYS = ["text", "claims", "claim_text", "paragraphs", "classifications", "symbol", "code"]
_INNER_KEYS += ["extracted_name", "name", "value", "date", "lens_id", *LANGUAGES]
_RESULTS = {"results", "data", "items", "records", "documents", "docs", "hits", "patents"}


def is_json(source: Source) -> bool:
    named = source.path.suffix.lower() in (".json", ".jsonl", ".ndjson")
    return named or re.match(r'\s*(\[\s*)?\{\s*"', source.start) is not None


def read_objects(source: Source, columns: Mapping[str, str]) -> Iterator[Record | InputError]:
    aliases = column_aliases(columns)

    @lru_cache(maxsize=256)
    def keys_of(header: tuple[str, ...]) -> dict[str, list[str]]:
        return {f: [header[c] for c in at] for f, at in field_columns([*header], aliases).items()}

    def has_text(item: object) -> bool:
        return isinstance(item, dict) and any(map(is_text, keys_of(tuple(item))))

    def unwrap(value: Any, depth: int = 0) -> list[Any]:
        """The records of an array, or of an answer like {"query": "pump", "results": [...]}."""
        if not isinstance(value, dict):
            return value if isinstance(value, list) else [value]
        own = keys_of(tuple(value))
        texts = {header_key(key) for field in own if is_text(field) for key in own[field]}
        # A document may list others too, such as those that it cites.
        if "lens_id" in value or depth > 1 or ("id" in own and texts - {"query"}):
            return [value]
        taken = {key for keys in own.values() for key in keys}
        keys = [k for k in value if k in _RESULTS or (k not in taken and texts <= {"query"})]
        # An object inside is only searched for a list: alone, it is a part of this record.
        inner = (items for key in keys if (items := unwrap(value[key], depth + 1)) != [value[key]])
        records = [r for items in inner if any(map(has_text, map(_flat, items))) for r in items]
        empty = any(value[key] == [] for key in keys if key in _RESULTS)
        return records if records or empty else [value]

    items = _items(source, unwrap)
    first = list(islice(items, KEY_SEARCH if columns else 0))
    seen = {header_key(key) for _, item in first if isinstance(item, dict) for key in item}
    if seen and (absent := [name for name in columns.values() if header_key(name) not in seen]):
        raise source.error(f"has no key {absent[0]!r}; check the name")
    for place, item in chain(first, items):
        if isinstance(item, InputError):
            yield item
        elif has_text(item):
            keys = keys_of(tuple(item)).items()
            yield Record(place, {f: [t for k in at if (t := _text(item[k]))] for f, at in keys})
        else:
            yield source.error(NO_COLUMNS.replace("column", "key"), place)


def _items(source: Source, unwrap: Callable[[Any], list[Any]]) -> Iterator[tuple[str, Any]]:
    for line, value in _values(source):
        for count, item in enumerate(unwrap(value), 1):
            yield line if item is value else f"{line}, record {count}", _flat(item)


def _flat(item: Any) -> Any:
    return _lens(item) if isinstance(item, dict) and {"lens_id", "biblio"} <= item.keys() else item


def _values(source: Source) -> Iterator[tuple[str, Any]]:
    """The value on each line or, if the file is laid out over several lines, its one value."""
    first, second, *_ = [*source.start.lstrip().split("\n", 2), ""]
    spread = second.strip() and not first.rstrip().endswith("}") and not second.startswith("{")
    whole = first.startswith("[") or spread
    for number, line in enumerate([source.text().encode()] if whole else source.byte_lines(), 1):
        try:
            if not line.isspace():
                yield f"line {number}", orjson.loads(line)
        except orjson.JSONDecodeError as error:
            place = f"line {error.lineno if whole else number}"
            yield place, source.error(f"is not JSON ({error.msg}); mend it", place)


def _text(value: Any, depth: int = 0) -> str:
    """A value's text. A list gives a line an item, in one language if its items name theirs."""
    if isinstance(value, str):
        return value
    if value is None or depth > MAX_NESTING:
        return ""
    if isinstance(value, dict):
        inner = next((value[key] for key in _INNER_KEYS if key in value), None)
        return _text(inner, depth + 1)
    if isinstance(value, list):
        if depth < MAX_NESTING and set(map(type, value)) == {str}:
            return "\n".join(filter(None, value))
        languages = [
            _text(_at(v, "lang") or _at(v, "language"), MAX_NESTING).lower() for v in value
        ]
        best = best_language(languages)
        kept = (v for v, language in zip(value, languages, strict=True) if language == best)
        return "\n".join(filter(None, (_text(v, depth + 1) for v in kept)))
    return str(value).removesuffix(".0")


def _at(value: Any, path: str) -> Any:
    for key in path.split("."):
        value = value.get(key) if isinstance(value, dict) else None
    return value


def _lens(item: dict[str, Any]) -> dict[str, Any]:
    paths = {
        "title": "biblio.invention_title",
        "abstract": "abstract",
        "claims": "claims",
        "description": "description",
        "priority_date": "biblio.priority_claims.earliest_claim",
        "filing_date": "biblio.application_reference",
        "publication_date": "date_published",
        "applicants": "biblio.parties.applicants",
        "ipc": "biblio.classifications_ipcr",
        "cpc": "biblio.classifications_cpc",
    }
    number = "".join(_text(item.get(key)) for key in ("jurisdiction", "doc_number", "kind"))
    family = _text(_at(item, "families.simple_family.members")).replace("\n", ";;")
    flat = {field: _at(item, path) for field, path in paths.items()}
    return flat | {"id": number or item["lens_id"], "family": family}
