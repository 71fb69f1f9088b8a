"""RDF in any syntax to statements, and the names that our SKOS uses."""

import re
import zlib
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain
from typing import IO, Any, cast
from urllib.parse import quote, unquote

import orjson
from lxml import etree
from pyoxigraph import Literal, RdfFormat, parse

from thesaurus.importers.files import Source
from thesaurus.importers.markup import root_name
from thesaurus.release import Release

RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
RDFS = "http://www.w3.org/2000/01/rdf-schema#"
OWL = "http://www.w3.org/2002/07/owl#"
SKOS = "http://www.w3.org/2004/02/skos/core#"
XL = "http://www.w3.org/2008/05/skos-xl#"
ISO = "http://purl.org/iso25964/skos-thes#"
OURS = "urn:patent-thesaurus:ns:"
MINTED = "urn:patent-thesaurus:id:"  # before an id that is not a URI

TYPE = f"{RDF}type"
LITERAL_FORM = f"{XL}literalForm"
NASA_USE = "http://synaptica.net/skm/Use"
ISO_KINDS = ("Generic", "Partitive", "Instantial")  # of broader and narrower
ROLES = ("prefLabel", "altLabel", "hiddenLabel")
NOTE_PROPERTIES = {
    "scope": f"{SKOS}scopeNote",
    "definition": f"{SKOS}definition",
    "history": f"{SKOS}historyNote",
    "example": f"{SKOS}example",
    "editorial": f"{SKOS}editorialNote",
    "change": f"{SKOS}changeNote",
    "note": f"{SKOS}note",
}
LINK_PROPERTIES = {"broader": f"{SKOS}broader", "related": f"{SKOS}related"} | {
    name: OURS + name for name in ("synonym", "antonym", "coordinate", "similar", "analogy")
}

_LOCAL = "http://local.invalid/"  # the base of a file that has none, wherever the file is
_COMMENT = re.compile(r"(?<![^\r\n])[ \t]*#[^\r\n]*")
_TURTLE = re.compile(
    r"\s*(@prefix|@base|(?i:prefix)\s+\S*:\s*<|(?i:base)\s+<|(<\S+>|_:\S+)\s+(<|a\s))"
)
_NOT_IN_IRI = re.compile(r'[\x00-\x20<>"{}|^`\\\x7f-\x9f]')
_OUR_BLANK = re.compile("_:k[0-9a-f]{8}x[0-9]+")

# A resource is a string, as N-Triples spells it.
Node = str | Literal
Graph = defaultdict[str, list[tuple[str, Node]]]  # the subjects and objects of each predicate


def minted(concept: str) -> str:
    return "<" + MINTED + re.sub(r"[^\w:.~-]+", lambda found: quote(found[0], ""), concept) + ">"


def id_of(resource: str) -> str:
    """The id of the concept that a resource stands for."""
    iri = resource.strip("<>")
    return unquote(iri[len(MINTED) :]) if iri.startswith(MINTED) else iri


def syntax_of(source: Source) -> RdfFormat | None:
    start = source.start
    if re.match(r"[\s\[]*\{", start):
        return RdfFormat.JSON_LD if re.search('"@(context|graph|id)"', start) else None
    if root_name(source) and RDF in start:
        return RdfFormat.RDF_XML
    return RdfFormat.TURTLE if _TURTLE.match(_COMMENT.sub("", start)) else None


def read_graph(source: Source, release: Release) -> Graph:
    syntax = syntax_of(source) or RdfFormat.TURTLE
    names, graph = _Names(release), Graph(list)
    chunks: Iterator[bytes] = filter(None, source.chunks())
    try:
        if syntax == RdfFormat.RDF_XML:
            chunks = _plain_xml(chunks)
        elif syntax == RdfFormat.JSON_LD:
            # Writing it again refuses deep nesting, for which the parser would exhaust memory.
            chunks = iter([orjson.dumps(orjson.loads(source.text()))])
        stream = cast(IO[bytes], _Stream(chunks))
        for quad in parse(stream, syntax, base_iri=_LOCAL, lenient=True):
            value = quad.object
            node = value if type(value) is Literal else names[value]
            graph[quad.predicate.value].append((names[quad.subject], node))
    except (SyntaxError, ValueError, MemoryError, orjson.JSONEncodeError) as error:
        cause = " ".join(str(error.msg if isinstance(error, SyntaxError) else error).split())[:300]
        raise source.error(f"broken {syntax.name} ({cause}); mend it or get it again") from None
    release.records += sum(map(len, graph.values()))
    return graph


def spelled(iri: str) -> str:
    """An IRI in brackets. Real files have spaces and worse in theirs."""
    return "<" + _NOT_IN_IRI.sub(lambda found: quote(found[0]), iri) + ">"


class _Names(dict[object, str]):
    """Gives each resource a name that is the same whenever the file is read."""

    def __init__(self, release: Release) -> None:
        self._release = release
        self._blank = f"_:k{zlib.crc32(f'{release.source} {release.records}'.encode()):08x}x"

    def __missing__(self, resource: object) -> str:
        node = str(resource)
        if node.startswith("_:"):
            name = node if _OUR_BLANK.fullmatch(node) else f"{self._blank}{len(self)}"
        elif node.startswith(_LOCAL, 1):
            name = minted(self._release.own_id(unquote(node[len(_LOCAL) + 1 : -1].lstrip("#"))))
        else:
            name = spelled(node[1:-1])
        self[resource] = name
        return name


def _plain_xml(chunks: Iterator[bytes]) -> Iterator[bytes]:
    """RDF/XML without the stray text that real files have, and with its own entities resolved."""
    # lxml's default resolves the file's own entities, within bounds, and no external one.
    parser = etree.XMLPullParser(["start"], encoding="utf-8", remove_comments=True)
    root: Any = None
    for chunk in chain(chunks, [b""]):
        parser.feed(chunk) if chunk else parser.close()
        for _, element in parser.read_events():
            root = element if root is None else root
        if root is None or (chunk and root.tag != f"{{{RDF}}}RDF"):
            continue
        # The parser is still inside the last child.
        batch = etree.Element(root.tag, dict(root.attrib), root.nsmap)
        batch.extend(root[:-1] if chunk else root[:])
        for element in batch.iter():
            if element.tail and not element.tail.isspace():
                kinds = (above.get(f"{{{RDF}}}parseType") for above in element.iterancestors())
                element.tail = element.tail if "Literal" in kinds else None
        yield etree.tostring(batch, encoding="utf-8")


class _Stream:
    """Chunks as a file."""

    def __init__(self, chunks: Iterator[bytes]) -> None:
        self._chunks = chunks
        self._rest = memoryview(b"")

    def read(self, size: int) -> bytes:
        rest = self._rest or memoryview(next(self._chunks, b""))
        self._rest = rest[size:]
        return bytes(rest[:size])
