"""Terms that are described by tags and refer to each other by name, as in text and tables."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple
from unicodedata import normalize

import orjson

from thesaurus.importers.tables import header_key
from thesaurus.keys import language_of
from thesaurus.records import LINK_TAGS, Concept, Label, Note
from thesaurus.release import Release, as_extra

# Each tag, in the order of an entry, with its other names.
_NAMES = {
    "ID": "TNR, UID, URI, identifier, code, term id, concept id, concept uri, 識別子, 番号, 用語ID",
    "PT": "preferred, preferred term, preferred label, prefLabel, 優先語",
    "RD": "YOMI, reading, kana, 読み, よみ, ヨミ, 読み方, 標目よみ, フリガナ, ふりがな, よみがな",
    "DEPRECATED": "obsolete, 廃止",
    "SC": "category, categories, subject category, subject, 分類, 主題カテゴリー, カテゴリー, 分野",
    "SN": "scope note, 注記, スコープノート",
    "DEF": "DF, definition, description, 定義, 説明",
    "HN": "history note, 履歴",
    "EX": "example, 用例",
    "EN": "editorial note, 編集注記",
    "CN": "change note",
    "NOTE": "comment, remark, 備考",
    "USE": "see, use instead, を見よ",
    "UF": "used for, use for, SYN, synonym, altLabel, alternative label, non-preferred term, "
    "entry term, alias, aliases, 同義語, 非優先語, 別名",
    "EQ": "equivalent",
    "BT": "BTG, BTP, BTI, broader, broader term, parent, hypernym, 上位語, 上位概念",
    "NT": "NTG, NTP, NTI, narrower, narrower term, child, children, hyponym, 下位語, 下位概念",
    "RT": "related, related term, see also, 関連語",
    "CT": "COORD, coordinate, coordinate term, 同位語",
    "ANT": "antonym, opposite, 反義語, 反意語, 対義語",
    "SIM": "similar, 類義語, 類似語",
    "ANA": "analogy, 類推",
}
TAGS = list(_NAMES)
_TAG_OF = {
    header_key(name) + plural: tag
    for tag, names in _NAMES.items()
    for name in (tag, *names.split(", "))
    for plural in (("", "s") if len(name) > 3 else ("",))
}
NOTE_TAGS = {
    "SN": "scope",
    "DEF": "definition",
    "HN": "history",
    "EX": "example",
    "EN": "editorial",
    "CN": "change",
    "NOTE": "note",
}
LANGUAGES = {
    name: lang
    for lang, names in {
        "en": "english eng 英語 英訳",
        "ja": "japanese jpn jp 日本語",
        "de": "german ger deu",
        "fr": "french fre fra",
        "es": "spanish spa",
        "zh": "chinese chi cmn",
    }.items()
    for name in names.split()
}
MAX_USE_STEPS = 5

_BREAK = re.compile(r"[\0\t-\r\x1c-\x1e\x85\xa0\u2028\u2029]+")
_ACCENT = re.compile(r"[\u0300-\u036f\u3099\u309a]")
_FLOAT = re.compile(r"[0-9]+\.0")
_ID = re.compile(r"<([^<>]+)>$")
_READING = re.compile(r"(?<=.)[\[［](?=[^\[\]［］]*[ぁ-ヺ])([^\[\]［］]+)[\]］]$")


class Value(NamedTuple):
    """A term, a reference to one, or the text of a note or a category."""

    text: str
    id: str = ""
    lang: str = ""
    reading: str = ""
    extra: str = ""


Line = tuple[str, Value]


def tag_of(name: str) -> str | None:
    return _TAG_OF.get(header_key(name))


@lru_cache(maxsize=1000)
def language_tag(language: str | None) -> str:
    """A language's name or code as a well-formed tag, or nothing."""
    tag = (language or "").lower().replace("_", "-")
    tag = LANGUAGES.get(tag, tag)
    return tag if re.fullmatch("[a-z]{1,8}(-[a-z0-9]{1,8})*", tag) else ""


def one_line(text: str) -> str:
    """A term with plain spaces, and with the accents that macOS takes apart joined again."""
    if not text.isascii() and _ACCENT.search(text):
        text = normalize("NFC", text)
    return (text if text.isprintable() else _BREAK.sub(" ", text)).strip()


def note_of(kind: str, lang: str, text: str) -> Note:
    return Note(kind, lang, text.replace("\r\n", "\n").replace("\r", "\n").strip())


def extra_in(text: str) -> str:
    """A file's text as `Label.extra`, which is always a JSON object."""
    try:
        return text and as_extra(**orjson.loads(text))
    except (orjson.JSONDecodeError, TypeError):
        return as_extra(text=text)


def term_value(text: str, lang: str = "") -> Value:
    """Read `term[reading]<id>`, as the National Diet Library writes terms."""
    concept = reading = ""
    if text.endswith(">") and (found := _ID.search(text)):
        text, concept = text[: found.start()].rstrip(), found[1].strip()
    if text.endswith(("]", "］")) and (found := _READING.search(text)):
        text, reading = text[: found.start()], found[1]
    return Value(one_line(text), concept, lang, reading)


class Entries:
    """Gathers what is said of each term, in any order, and then resolves the references."""

    def __init__(self, release: Release) -> None:
        self._release = release
        self._entries: dict[Value, list[Line]] = {}
        self._shared: dict[Line, Line] = {}  # a much-cited term is held once
        self._named: dict[str, str] = {}  # the concept that a term stands for

    def add(self, head: Value, lines: Iterable[Line] = ()) -> None:
        self._entries.setdefault(head, []).extend(self._shared.setdefault(x, x) for x in lines)

    def finish(self) -> None:
        self._shared.clear()
        uses: dict[Value, list[Value]] = {}
        for head, lines in self._entries.items():
            if targets := [value for tag, value in lines if tag == "USE"]:
                uses[head] = targets
        preferred = sorted((h for h in self._entries if h not in uses), key=lambda h: (not h.id, h))
        concepts = [self._concept(head) for head in preferred]
        for head, concept in zip(preferred, concepts, strict=True):
            self._describe(concept, head)
        self._redirect(uses)
        for concept in concepts:
            for label in concept.labels:
                self._named.setdefault(label.text, concept.id)
        for head, concept in zip(preferred, concepts, strict=True):
            for tag, value in self._entries.pop(head):
                if tag == "NT":
                    self._release.link(self._target(value), "broader", concept.id)
                elif tag in LINK_TAGS:
                    self._release.link(concept.id, LINK_TAGS[tag], self._target(value))

    def _concept(self, head: Value) -> Concept:
        release = self._release
        if head.id:
            concept = release.own_id(head.id)
        else:
            concept = self._named.get(head.text) or release.derived_id(head.text)
        self._named.setdefault(head.text, concept)
        return release.concept(concept)

    def _describe(self, concept: Concept, head: Value) -> None:
        lines = self._entries[head]
        for tag, value in lines:
            if tag in ("PT", "UF") and value.text:
                concept.labels.append(_label(value, preferred=tag == "PT"))
            elif tag in NOTE_TAGS:
                concept.notes.append(note_of(NOTE_TAGS[tag], value.lang, value.text))
            elif tag == "SC":
                concept.categories.append(value.text)
            elif tag == "DEPRECATED":
                concept.deprecated = value.text.lower() not in ("no", "false", "0", "n")
        if head.text and not any(tag == "PT" and v.text == head.text for tag, v in lines):
            concept.labels.insert(0, self._head_label(head, preferred=True))

    def _head_label(self, head: Value, *, preferred: bool) -> Label:
        readings = (value.text for tag, value in self._entries[head] if tag == "RD")
        return _label(head._replace(reading=next(readings, head.reading)), preferred=preferred)

    def _redirect(self, uses: dict[Value, list[Value]]) -> None:
        """Make each non-preferred term a term of the concepts to which its USE lines lead."""
        onward = {head.id or head.text: targets for head, targets in uses.items()}
        gained: dict[str, dict[str, Label]] = {}
        for head, targets in uses.items():
            for _ in range(MAX_USE_STEPS):
                ends = [t for t in targets if self._known(t) or (t.id or t.text) not in onward]
                if ends:
                    break
                targets = onward[targets[0].id or targets[0].text]
            else:
                self._release.skipped["USE leads to no preferred term"] += 1
            label = self._head_label(head, preferred=False)
            for concept in map(self._target, ends if head.text else ()):
                gained.setdefault(concept, {})[head.text] = label
            if unused := sum(tag not in ("USE", "RD") for tag, _ in self._entries[head]):
                self._release.skipped["said of a non-preferred term"] += unused
        for concept, labels in gained.items():
            own = self._release.concept(concept).labels
            for at, label in enumerate(own):
                if label.text in labels and not label.reading and labels[label.text].reading:
                    own[at] = label._replace(reading=labels[label.text].reading)
            texts = {label.text for label in own}
            own.extend(label for text, label in labels.items() if text not in texts)

    def _known(self, value: Value) -> str | None:
        """By term or by id, as given or else in half width. pandas writes the id 3 as 3.0."""
        given = value.id or value.text
        plain = normalize("NFKC", given)
        for name in (given, plain, plain[:-2]) if _FLOAT.fullmatch(plain) else (given, plain):
            if not value.id and name in self._named:
                return self._named[name]
            if concept := self._release.concepts.get(self._release.own_id(name)):
                return concept.id
        return None

    def _target(self, value: Value) -> str:
        """The concept referred to. A term with no entry of its own becomes one."""
        if known := self._known(value):
            return known
        if not value.text:
            return self._release.own_id(value.id)
        concept = self._concept(value)
        concept.labels.append(_label(value._replace(lang=""), preferred=True))
        return concept.id


def _label(value: Value, *, preferred: bool) -> Label:
    lang = value.lang.partition("-")[0] or language_of(value.text)
    return Label(value.text, lang, preferred, value.reading, value.extra)
