"""WordNet's data files, and the tab files that add another language's terms to its synsets.

A synset has the same id in every file, so they can be imported apart and in any order.
"""

import re

from thesaurus.importers.files import Source
from thesaurus.importers.thesauri.entries import language_tag, one_line
from thesaurus.records import EdgeType, Label, Note
from thesaurus.release import Release

# Each pointer's inverse is in the file too. Pointers between parts of speech are left out.
_POINTERS: dict[str, EdgeType] = {
    "@": "broader",
    "@i": "broader",
    "!": "antonym",
    "&": "similar",
    "$": "similar",
    "^": "related",
    "#m": "related",
    "#p": "related",
    "#s": "related",
}
_SYNSET = re.compile(r"^\d{8} \d\d [nvasr] [0-9a-f]{2} \S", re.MULTILINE)
_LEMMA = re.compile(r"^(\d{8})-([nvasr])\t(?:([a-z]{3}):)?([a-z:]+)\t([^\t]*)", re.MULTILINE)
_POSITION = re.compile(r"\((?:a|p|ip)\)$")


def recognise(source: Source) -> bool:
    return any(pattern.search(source.start[:10_000]) for pattern in (_SYNSET, _LEMMA))


def read(source: Source, release: Release) -> None:
    # Offsets differ between versions. Tab files use those of 3.0.
    version = re.search(r"WordNet (\d)\.(\d) Copyright", source.start)
    prefix = f"wn{version[1]}{version[2]}" if version else "wn30"
    header = re.match(r"#[^\t]*\t([a-z]{3})\t", source.start)
    for number, line in enumerate(source.lines(), 1):
        if line.startswith((" ", "#")) or not line.strip():
            continue
        release.records += 1
        if lemma := _LEMMA.match(line):
            _lemma(release, lemma, lemma[3] or (header[1] if header else "jpn"))
            continue
        try:
            _synset(release, prefix, line)
        except (ValueError, IndexError):
            problem = "is not a WordNet synset or lemma; get the file again"
            raise source.error(problem, f"line {number}") from None


def _id(prefix: str, offset: str, part: str) -> str:
    return f"{prefix}:{offset}-{'a' if part == 's' else part}"


def _lemma(release: Release, found: re.Match[str], language: str) -> None:
    if found[4] != "lemma" or not (text := one_line(found[5])):
        release.skipped["a row that is not a lemma"] += 1
        return
    labels = release.concept(_id("wn30", found[1], found[2])).labels
    lang = language_tag(language)
    labels.append(Label(text, lang, preferred=not labels or labels[-1].lang != lang))


def _synset(release: Release, prefix: str, line: str) -> None:
    data, gloss = line.split("|", 1)
    offset, _, part, count, *fields = data.split()
    concept = release.concept(_id(prefix, offset, part))
    end = 2 * int(count, 16)
    for at, word in enumerate(fields[:end:2]):
        if text := _POSITION.sub("", word).replace("_", " ").strip():
            concept.labels.append(Label(text, "en", preferred=not at))
    for at in range(end + 1, end + 1 + 4 * int(fields[end]), 4):
        if edge_type := _POINTERS.get(fields[at]):
            release.link(concept.id, edge_type, _id(prefix, fields[at + 1], fields[at + 2]))
    if gloss.strip():
        concept.notes.append(Note("definition", "en", gloss.strip()))
