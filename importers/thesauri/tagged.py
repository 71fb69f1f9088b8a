"""JST-style tagged text: a term, then a line for each thing that is said of it."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import chain, pairwise

import orjson

from thesaurus.importers.files import Source
from thesaurus.importers.thesauri.entries import (
    NOTE_TAGS,
    Entries,
    Line,
    Value,
    extra_in,
    language_tag,
    one_line,
    tag_of,
    term_value,
)
from thesaurus.release import Release, as_extra

_TAGGED = re.compile(
    r"[\[【]?(?P<name>[A-Z][a-z]+ [A-Za-z]+(?= ?:)|[^\W\d_]{2,12})(?P<level>\d?)"
    r"(?:@(?P<lang>[A-Za-z0-9-]+))?(?:[\]】]\s*[:：]?|\s*[:：]|\s|$)\s*"
)
_WORD = re.compile(r"[A-Z]+\d?\s+")
_SEPARATOR = re.compile("[;；、]")
_DETAILS = re.compile(r'(?:^| )(\{"[a-z]+":)')
_ADVICE = "start a line with a term, and indent lines such as `BT broader term` below it"


def recognise(source: Source) -> bool:
    """Most files indent their tags. Without indents, tags are in capitals or Japanese."""
    lines = [line for line in source.start.splitlines()[:2000] if _counts(line)]
    tagged = [line for line in lines if _tag(line.strip(), bare=not line[0].isspace())]
    return len(tagged) > len(lines) / 10


def read(source: Source, release: Release) -> None:
    entries = Entries(release)
    for head, lines in _entries(source, release):
        release.records += 1
        concept = next((value.text for tag, value in lines if tag == "ID"), head.id)
        entries.add(head._replace(id=concept), (line for line in lines if line[0] != "ID"))
    entries.finish()


def values_of(tag: str, text: str, lang: str = "") -> list[Value]:
    """The values of a line. JSON at its end gives what plain text cannot, such as a line break."""
    if '{"' in text and (found := _DETAILS.search(text)):
        with suppress(orjson.JSONDecodeError, orjson.JSONEncodeError):
            details = orjson.loads(text[found.start(1) :])
            value = _detailed(tag, term_value(text[: found.start()], lang), details)
            return [value] if value.text or value.id or not tag else []
    if tag in NOTE_TAGS or tag in ("ID", "RD", "DEPRECATED"):
        return [Value(text, lang=lang)] if text or tag == "DEPRECATED" else []
    parts = filter(None, map(str.strip, _SEPARATOR.split(text) if tag else [text]))
    return [Value(one_line(part)) if tag == "SC" else term_value(part, lang) for part in parts]


def _detailed(tag: str, plain: Value, details: dict[str, object]) -> Value:
    text, concept, lang, reading, extra = (
        str(details.pop(name, default)) for name, default in plain._asdict().items()
    )
    text = text if tag in (*NOTE_TAGS, "ID") else one_line(text)
    extra = extra_in(extra) or as_extra(**details)
    return Value(text, concept, language_tag(lang), one_line(reading), extra)


def _counts(line: str) -> bool:
    return bool(line.strip()) and not line.startswith("#")


@lru_cache(maxsize=1000)
def _known(name: str) -> str | None:
    return "TT" if name == "TT" else tag_of(name)


def _tag(text: str, *, bare: bool) -> re.Match[str] | None:
    """At the margin, `use of force` is a term, and `USE force` or `use: force` is a tag."""
    found = _TAGGED.match(text)
    if not found or not _known(found["name"]):
        return None
    marked = found["name"] == found["name"].upper() or ":" in found[0]
    return found if not bare or (marked and found.end() < len(text)) else None


def _entries(source: Source, release: Release) -> Iterator[tuple[Value, list[Line]]]:
    indented = any(
        line[:1].isspace() and _tag(line.strip(), bare=False) for line in source.start.splitlines()
    )
    head: Value | None = None
    said: list[tuple[str, str, list[str]]] = []  # a tag, its language and its lines of text
    tag_column = text_column = 0
    # Blank lines part the entries, unless there is one after every line.
    parted = any(_counts(a) and _counts(b) for a, b in pairwise(source.start.splitlines()))
    gap = True
    for number, (line, following) in enumerate(pairwise(chain(source.lines(), [""])), 1):
        if not _counts(line):
            gap = gap or not line.strip()
            continue
        line = line.rstrip().expandtabs()
        text = line.lstrip()
        column = len(line) - len(text)
        found = _tag(text, bare=not column) if column or not indented else None
        if found and gap and parted and not column and _WORD.fullmatch(found[0]):
            # `CT scanner` is a term if the entry above is complete and tags follow.
            if (head and not said) or not _tag(following.strip(), bare=True):
                problem = f"{text[:40]!r} may be a term or a tag; indent every tag of the file"
                raise source.error(f"{problem}, or put a colon after this one", f"line {number}")
            found = None
        gap = False
        if not column and not found:
            if head:
                yield head, list(_lines(said, release))
            head, said = values_of("", text)[0], []
        elif not head:
            raise source.error(f"comes before any term; {_ADVICE}", f"line {number}")
        elif (
            said
            and column > tag_column
            and not (found and (found["level"] or column != text_column))
        ):
            said[-1][2].append(text)
        elif found:
            tag = "TT" if found["level"] > "1" else _known(found["name"]) or ""
            said.append((tag, language_tag(found["lang"]), [text[found.end() :]]))
            tag_column, text_column = column, column + found.end()
        else:
            said.append(("?" + text.split()[0][:20], "", [text]))
            tag_column, text_column = column, 0
    if head:
        yield head, list(_lines(said, release))


def _lines(said: Iterable[tuple[str, str, list[str]]], release: Release) -> Iterator[Line]:
    for tag, lang, texts in said:
        if tag == "TT":
            release.skipped["an indirect link, such as BT2 or TT"] += len(texts)
        elif tag.startswith("?"):
            release.skipped[f"unknown tag {tag[1:]}"] += len(texts)
        else:
            for text in [" ".join(texts).strip()] if tag in NOTE_TAGS else texts:
                yield from ((tag, value) for value in values_of(tag, text, lang))
