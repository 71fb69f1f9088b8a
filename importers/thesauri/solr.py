"""Solr and Elasticsearch synonyms: `a, b` is a group, and `a => b` replaces a with b."""

import hashlib
import re
from collections import Counter

from thesaurus.importers.files import Source
from thesaurus.importers.thesauri.entries import one_line
from thesaurus.keys import language_of
from thesaurus.records import Label
from thesaurus.release import Release, as_extra

MAX_MEAN_WORDS = 4  # of a term, on average: more is prose
FILE_NAME = re.compile(r"(synonyms?|solr).*\.txt$|\.synonyms$", re.I)

_PIECE = re.compile(r"\\(.?)|(=>|,)|([^\\=,]+|=)")


def recognise(source: Source) -> bool:
    """Almost any text is a valid rule, so ask for many short terms in a file that is no table."""
    lines = [line for line in map(str.strip, source.start.splitlines()[:200]) if _counts(line)]
    terms = [term for line in lines for term in re.split(",|=>", line)]
    return (
        source.path.suffix.lower() not in (".csv", ".tsv")
        and not source.start.lstrip().startswith(("<", "{", "["))
        and sum("," in line or "=>" in line for line in lines) > 0.7 * len(lines)
        and sum(len(term.split()) for term in terms) <= MAX_MEAN_WORDS * len(terms)
        and sum("。" in line for line in lines) < len(lines) / 2
    )


def read(source: Source, release: Release) -> None:
    rules: list[tuple[tuple[str, ...], list[Label]]] = []
    for number, line in enumerate(map(str.strip, source.lines()), 1):
        if not _counts(line):
            continue
        release.records += 1
        sides = _sides(line)
        if len(sides) > 2 or (len(sides) == 2 and not all(sides)):
            raise source.error("a rule has one `=>`, with terms on both sides", f"line {number}")
        left, right = sides[0], sides[-1]
        if not left:
            release.skipped["a rule with no term"] += 1
            continue
        # `a => a, b` is one-way: b is only a target.
        targets = set(right) - set(left) if set(left) <= set(right) else set()
        labels = [
            Label(
                x, language_of(x), x == right[0], extra=as_extra(expand="target" * (x in targets))
            )
            for x in right + left
        ]
        rules.append(((right[0], *sorted(set(right[1:]))), labels))
    # Groups that only start alike stay apart, or their other terms would become synonyms.
    groups_led = Counter(group[0] for group in {group for group, _ in rules})
    for group, labels in rules:
        concept = release.derived_id(group[0])
        if groups_led[group[0]] > 1:
            concept += "~" + hashlib.sha256("\n".join(group).encode()).hexdigest()[:8]
        release.concept(concept).labels.extend(labels)


def _counts(line: str) -> bool:
    return bool(line) and not line.startswith("#")


def _sides(line: str) -> list[list[str]]:
    sides: list[list[list[str]]] = [[[]]]
    for escaped, separator, plain in _PIECE.findall(line):
        if separator == "=>":
            sides.append([[]])
        elif separator:
            sides[-1].append([])
        else:
            sides[-1][-1].append(escaped or plain)
    return [[term for parts in side if (term := one_line("".join(parts)))] for side in sides]
