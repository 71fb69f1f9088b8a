"""JST-style tagged text, as ISO 25964 displays a thesaurus."""

import json
from collections import Counter, defaultdict
from typing import IO

from thesaurus.export.entries import alphabetical, entries
from thesaurus.importers.thesauri import BANNER
from thesaurus.importers.thesauri.entries import Line, Value
from thesaurus.importers.thesauri.tagged import values_of
from thesaurus.keys import language_of
from thesaurus.release import Release


def write(thesaurus: Release, file: IO[bytes]) -> None:
    homographs = Counter(name.text for name in map(thesaurus.name, thesaurus.concepts) if name)

    def cited(value: Value) -> Value:
        """An id is given only where the term alone would be ambiguous."""
        return Value(value.text) if value.id and homographs[value.text] == 1 else value

    blocks: list[tuple[Value, str]] = []
    uses: defaultdict[str, dict[Line, None]] = defaultdict(dict)
    for head, lines in entries(thesaurus):
        for tag, value in lines:
            if tag == "UF":
                uses[value.text]["USE", cited(head)] = None
        shown = [(tag, cited(value)) for tag, value in _without_head(head, lines)]
        title = Value(head.text) if head.text else head
        blocks.append((head, _block(title, [("ID", Value(head.id)), *shown])))
    blocks += [(Value(term), _block(Value(term), list(lines))) for term, lines in uses.items()]
    blocks.sort(key=lambda block: alphabetical(block[0]))
    file.write(f"{BANNER}\n".encode())
    file.writelines(f"\n{text}".encode() for _, text in blocks)


def _without_head(head: Value, lines: list[Line]) -> list[Line]:
    """The term at the head needs no PT line, unless there is more to say of it."""
    same = [value for tag, value in lines if tag == "PT" and value.text == head.text]
    if len(same) != 1 or same[0].extra or same[0].lang != language_of(head.text):
        return lines
    return [("RD", Value(same[0].reading))] * bool(same[0].reading) + lines[1:]


def _block(head: Value, lines: list[Line]) -> str:
    rows = [_spelled("", head)]
    for tag, value in lines:
        if tag in ("PT", "UF") and value.lang == language_of(value.text):
            value = value._replace(lang="")
        name = f"{tag}@{value.lang}" if value.lang else tag
        rows.append(f"  {name:4} {_spelled(tag, value)}")
    return "\n".join(rows) + "\n"


def _spelled(tag: str, value: Value) -> str:
    """Plain text if that reads back as the same value, and JSON if not."""
    plain = value.text + (f"[{value.reading}]" if value.reading else "")
    plain = f"{plain} <{value.id}>".lstrip() if value.id else plain
    text = f"{plain} {value.extra}" if value.extra else plain
    safe = _printable(text) and text == text.strip() and not text.startswith(("#", ":", "："))
    if safe and values_of(tag, text, value.lang) == [value]:
        return text
    details = {name: getattr(value, name) for name in ("text", "id", "reading", "extra")}
    given = {name: detail for name, detail in details.items() if detail}
    text = json.dumps(given, ensure_ascii=False)
    return text if _printable(text) else json.dumps(given)


def _printable(text: str) -> bool:
    return text.replace("\u3000", "").replace("\xa0", "").isprintable()
