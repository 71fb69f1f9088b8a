"""Each concept as an entry of tagged lines, for text and tables."""

from collections import defaultdict
from collections.abc import Iterator

from thesaurus.importers.thesauri.entries import NOTE_TAGS, TAGS, Line, Value
from thesaurus.records import LINK_TAGS
from thesaurus.release import Release

_TAG_OF: dict[str, str] = {kind: tag for tag, kind in (NOTE_TAGS | LINK_TAGS).items()}
_ORDER = {tag: at for at, tag in enumerate(TAGS)}


def alphabetical(value: Value) -> tuple[str, Value]:
    return value.text.casefold(), value


def entries(thesaurus: Release) -> Iterator[tuple[Value, list[Line]]]:
    """In alphabetical order. An edge shows at both its ends, except an analogy."""
    heads = {concept: _head(thesaurus, concept) for concept in thesaurus.concepts}
    links: defaultdict[str, list[Line]] = defaultdict(list)
    for a, b, edge_type in thesaurus.edges:
        tag = _TAG_OF[edge_type]
        links[a].append((tag, heads.get(b) or Value("", b)))
        if edge_type != "analogy" and a != b:
            links[b].append(("NT" if tag == "BT" else tag, heads.get(a) or Value("", a)))
    for head in sorted(heads.values(), key=alphabetical):
        concept = thesaurus.concepts[head.id]
        lines = [
            ("PT" if x.preferred else "UF", Value(x.text, "", x.lang, x.reading, x.extra))
            for x in concept.labels
        ]
        lines += [("DEPRECATED", Value("yes"))] * concept.deprecated
        lines += [("SC", Value(category)) for category in concept.categories]
        lines += [(_TAG_OF.get(x.kind, "NOTE"), Value(x.text, lang=x.lang)) for x in concept.notes]
        lines += sorted(links.pop(head.id, ()), key=lambda line: alphabetical(line[1]))
        yield head, sorted(lines, key=lambda line: _ORDER[line[0]])


def _head(thesaurus: Release, concept: str) -> Value:
    name = thesaurus.name(concept)
    return Value(name.text if name else "", concept)
