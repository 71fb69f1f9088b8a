"""Synonym files for search engines: Solr's, which Elasticsearch reads too, and Sudachi's."""

import re
import zlib
from collections import defaultdict
from collections.abc import Iterator
from typing import IO, NamedTuple

from thesaurus.importers.thesauri.sudachi import EXPANSIONS, PREDICATE
from thesaurus.keys import term_key
from thesaurus.records import Concept
from thesaurus.release import Release, extra_of, running_form

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f]")
_SOLR_SPECIAL = re.compile(r"[\\,]|=(?=>)|^#")
_SUDACHI_SPECIAL = re.compile(r"""[\\,"]|^['=+@-]""")
_FLAGS = {expand: flag for flag, expand in EXPANSIONS.items()}


class Word(NamedTuple):
    text: str
    expand: str | None  # None, "target" or "never"
    predicate: bool


class Group(NamedTuple):
    concepts: tuple[str, ...]
    words: list[Word]


def groups(thesaurus: Release) -> Iterator[Group]:
    """The terms of each concept, and of each pair that a synonym edge joins, without antonyms."""
    live = {c.id: c for _, c in sorted(thesaurus.concepts.items()) if not c.deprecated}
    edges = sorted(edge for edge in thesaurus.edges if edge[0] in live and edge[1] in live)
    opposites: defaultdict[str, set[str]] = defaultdict(set)
    for a, b, edge_type in edges:
        if edge_type == "antonym":
            opposites[a].add(b)
            opposites[b].add(a)
    keys = {c: [term_key(word.text) for word in _words(live[c])] for c in opposites}
    holders: defaultdict[str, set[str]] = defaultdict(set)  # of a key, those that have antonyms
    for concept in opposites:
        # A word on both sides belongs to the side that prefers it.
        theirs = {key for other in opposites[concept] for key in keys[other][:1]}
        for key in keys[concept][:1] + [key for key in keys[concept] if key not in theirs]:
            holders[key].add(concept)

    def agreeing(words: list[Word]) -> list[Word]:
        kept: dict[str, Word] = {}
        opposed: set[str] = set()  # the antonyms of the words kept
        for word in words:
            concepts = holders.get(term_key(word.text), set()) if holders else set()
            if not concepts & opposed:
                kept.setdefault(word.text, word)
                opposed.update(*(opposites[concept] for concept in concepts))
        return list(kept.values())

    sets = [(concept,) for concept in live] + [(a, b) for a, b, t in edges if t == "synonym"]
    for members in sets:
        words = agreeing([word for concept in members for word in _words(live[concept])])
        if len(words) > 1:
            yield Group(members, words)


def _words(concept: Concept) -> Iterator[Word]:
    for label in concept.labels:
        text, extra = _CONTROLS.sub(" ", running_form(label.text)).strip(), extra_of(label)
        # An analyser would leave nothing of mere punctuation, and then refuse the whole file.
        if any(map(str.isalnum, text)):
            expand = extra.get("expand") if extra.get("expand") in ("target", "never") else None
            yield Word(text, expand, bool(extra.get("predicate")))


def write_solr(thesaurus: Release, file: IO[bytes]) -> list[Group]:
    rules: dict[str, Group] = {}
    for concepts, words in groups(thesaurus):
        triggers = [word for word in words if word.expand is None]
        targets = [word for word in words if word.expand != "never"]
        if triggers and len(targets) > 1:
            sides = [targets] if triggers == targets else [triggers, targets]
            rules[" => ".join(map(_solr_side, sides))] = Group(concepts, targets)
    file.write(b"# Synonyms in Solr's format\n")
    file.writelines(f"{rule}\n".encode() for rule in sorted(rules, key=lambda x: (x.casefold(), x)))
    return list(rules.values())


def _solr_side(words: list[Word]) -> str:
    return ", ".join(_SOLR_SPECIAL.sub(r"\\\g<0>", word.text) for word in words)


def write_sudachi(thesaurus: Release, file: IO[bytes]) -> list[Group]:
    found = list(groups(thesaurus))
    for number, (concepts, words) in sorted(_numbered(found).items()):
        field = _escaped("/".join(thesaurus.concepts[concepts[0]].categories))
        for lexeme, word in enumerate(words, 1):
            flags = f"{PREDICATE if word.predicate else 1},{_FLAGS[word.expand]},{lexeme},0,0,0"
            file.write(f"{number:06},{flags},({field}),{_escaped(word.text)},,\n".encode())
        file.write(b"\n")
    return found


def _escaped(text: str) -> str:
    return _SUDACHI_SPECIAL.sub(lambda found: f"\\u{ord(found[0]):04X}", _CONTROLS.sub(" ", text))


def _numbered(found: list[Group]) -> dict[int, Group]:
    """A group keeps the number in its id, which Sudachi's own dictionary may cite.

    The others get one from a hash, so that adding a group does not renumber the rest.
    """
    numbered, rest = {}, []
    for group in found:
        own = re.fullmatch("[^:]+:([0-9]{6})", " ".join(group.concepts))
        if own and int(own[1]) not in numbered:
            numbered[int(own[1])] = group
        else:
            rest.append(group)
    for group in rest:
        digest = zlib.crc32(" ".join(group.concepts).encode())
        number = 100_000 + digest % max(900_000, 2 * len(found))
        while number in numbered:
            number += 1
        numbered[number] = group
    return numbered
