"""The streaming XML reader. It loads no DTD and no external entity, and uses no network."""

import re
from collections.abc import Collection, Iterable, Iterator
from html.entities import html5
from typing import cast

from lxml import etree

from thesaurus.errors import InputError
from thesaurus.importers.files import MAX_RECORD, TOO_LARGE, Source

Element = etree._Element

_GREEK = {  # ISO 8879's names, which HTML lacks
    f"{case(name)}gr;": case(letter)
    for name, letter in zip(
        re.findall("ee|th|sf|ph|kh|ps|oh|.", "abgdezeethiklmnxoprsfstuphkhpsoh"),
        "αβγδεζηθικλμνξοπρςστυφχψω",
        strict=True,
    )
    for case in (str.lower, str.upper)
}
_DECLARATION = re.compile(rb"(?=<\?xml\s)")
_PROLOGUE = re.compile(r"\s*(?:<\?.*?\?>|<!--.*?-->|<![^>\[]*[>\[]|\]\s*>|%[\w.-]+;)", re.DOTALL)


def root_name(source: Source) -> str:
    """The first tag without its prefix, or nothing if the file does not start as XML does."""
    at = 0
    while found := _PROLOGUE.match(source.start, at):
        at = found.end()
    tag = re.match(r"\s*<(?:[\w.-]+:)?([\w.-]+)[\s/>]", source.start[at:])
    return tag[1] if tag else ""


def read_elements(source: Source, names: Collection[str]) -> Iterator[Element | InputError]:
    """Each outermost element with one of the names, in any namespace; it is freed after use.

    The file may hold many XML documents end to end. A broken one gives an error and is left.
    """
    tags = [f"{{*}}{name}" for name in names]
    parser, line, first_line, size = None, 1, 1, 0
    for piece in _pieces(source.chunks()):
        if piece is None:
            parser = etree.XMLPullParser(
                tag=tags,
                encoding="utf-8",
                resolve_entities=False,
                no_network=True,
                remove_comments=True,
                remove_pis=True,
                collect_ids=False,
                huge_tree=True,
            )
            first_line, size = line, 0
            continue
        line += piece.count(b"\n")
        if parser is None:
            continue
        problem = None
        try:
            if piece:
                parser.feed(piece)
            else:
                parser.close()
        except etree.XMLSyntaxError as error:
            cause = re.sub(r",? line \d+.*", "", " ".join(error.msg.split()))
            place = f"line {first_line + (error.lineno or 1) - 1}"
            problem = source.error(f"broken XML ({cause}); mend it or get it again", place)
        for _, element in cast(Iterable[tuple[str, Element]], parser.read_events()):
            if next(element.iterancestors(*tags), None) is None:
                yield _without_entities(element)
                element.clear()
                while element.getprevious() is not None:
                    del cast(Element, element.getparent())[0]
                size = 0
        if (size := size + len(piece)) > MAX_RECORD:
            problem = source.error(f"one record {TOO_LARGE}", f"line {line}")
        if problem:
            parser = None
            yield problem


def local_name(element: Element) -> str:
    return re.split("[}:]", element.tag)[-1] if isinstance(element.tag, str) else ""


def find_all(element: Element, path: str) -> list[Element]:
    """As `findall`, with each step in any namespace."""
    return element.findall(re.sub(r"(^|/)(?=\w)", r"\1{*}", path))


def find_text(element: Element, *paths: str) -> str:
    """The first text found at any of the paths, on one line."""
    texts = (text_of(found) for path in paths for found in find_all(element, path))
    return next(filter(None, texts), "")


def text_of(element: Element) -> str:
    """All the text inside, on one line."""
    return " ".join("".join(map(str, element.itertext())).split())


def _without_entities(element: Element) -> Element:
    """Put in the characters that the absent DTD would have given."""
    for entity in element.iter(etree.Entity):
        name = (entity.text or "").lstrip("&")
        entity.tail = (html5.get(name) or _GREEK.get(name, " ")) + (entity.tail or "")
    etree.strip_tags(element, etree.Entity)
    return element


def _pieces(chunks: Iterable[bytes]) -> Iterator[bytes | None]:
    """The bytes, with None before each XML document and b"" after it."""
    started = False
    for chunk in _whole_tags(chunks):
        for piece in _DECLARATION.split(chunk):
            if not (piece if started else piece.strip()):
                continue
            if started and _DECLARATION.match(piece):
                yield b""
                started = False
            if not started:
                yield None
                started = True
            yield piece
    if started:
        yield b""


def _whole_tags(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Move the cuts between chunks so that none falls inside `<?xml `."""
    held = b""
    for chunk in chunks:
        chunk = held + chunk
        cut = chunk.rfind(b"<", -6)
        chunk, held = (chunk, b"") if cut < 0 else (chunk[:cut], chunk[cut:])
        yield chunk
    yield held
