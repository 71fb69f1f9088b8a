"""The patent offices' XML: where each format keeps each field."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from thesaurus.errors import InputError
from thesaurus.importers.documents.dates import plain_date
from thesaurus.importers.documents.fields import applicant_names, best_language
from thesaurus.importers.documents.paragraphs import split_paragraphs
from thesaurus.importers.documents.sections import claims_of, paragraphs_of
from thesaurus.importers.documents.symbols import class_symbols
from thesaurus.importers.files import Source
from thesaurus.importers.markup import (
    Element,
    find_all,
    find_text,
    local_name,
    read_elements,
    root_name,
    text_of,
)
from thesaurus.records import Document


@dataclass(frozen=True)
class Layout:
    """Paths, with spaces between alternatives. Those from `number` on start at `front`.

    The sections are children of the root, so an amendment's copy of the claims is never read.
    """

    front: str
    abstract: str
    claims: str
    description: str
    number: str
    kind: str
    title: str
    priority: str
    filed: str
    published: str
    applicants: str
    classes: str
    country: str = ""


_ST36 = Layout(  # the USPTO's from 2005, and the EPO's OPS
    front="us-bibliographic-data-grant us-bibliographic-data-application bibliographic-data",
    abstract="abstract",
    claims="claims",
    description="description",
    number="publication-reference//doc-number",
    kind="publication-reference//kind",
    title="invention-title",
    priority="priority-claims//date us-related-documents/us-provisional-application//date",
    filed="application-reference//date",
    published="publication-reference//date",
    applicants=".//assignee .//us-applicant .//applicant",
    classes="classifications-ipcr/* classifications-cpc//classification-cpc "
    "classification-ipc/main-classification classification-ipc/further-classification "
    "patent-classifications/*",
)
_OLD_JPO = replace(
    _ST36,
    country="JP",
    published="dates-of-public-availability//date publication-reference//date",
    classes=".//main-clsf .//further-clsf",
)
_ST96 = Layout(  # the JPO's from 2022
    front="*",
    abstract="Abstract",
    claims="Claims",
    description="Description",
    number="*/PublicationNumber .//PublicationNumber",
    kind="PlainLanguageDesignationText",
    title="InventionTitle",
    priority="PriorityClaimBag//FilingDate",
    filed="ApplicationIdentification/FilingDate",
    published="*/PublicationDate",
    applicants=".//Applicant",
    classes="IPCClassification/MainClassification IPCClassification/FurtherClassification "
    "NationalClassification//PatentClassificationText",
)
_EPO = replace(  # ST.32's numbered tags
    _ST36,
    front="SDOBI",
    country="EP",
    number="B100/B110",
    kind="B100/B130",
    title="B500/B540/B542",
    priority="B300//B320",
    filed="B200/B220",
    published="B100/B140",
    applicants="B700//B711 B700//B731",
    classes="B500//B511 B500//B512 B500//classification-ipcr B500//classification-cpc",
)
_OLD_US_GRANT = replace(
    _EPO, country="US", abstract="SDOAB", claims="SDOCL", description="SDODE", title="B500/B540"
)
_OLD_US_APPLICATION = Layout(
    front="subdoc-bibliographic-information",
    abstract="subdoc-abstract",
    claims="subdoc-claims",
    description="subdoc-description",
    country="US",
    number="document-id/doc-number",
    kind="document-id/kind-code",
    title=".//title-of-invention",
    priority="foreign-priority-data/filing-date .//non-provisional-of-provisional//document-date",
    filed="domestic-filing-data/filing-date",
    published="document-id/document-date",
    applicants="assignee",
    classes=".//ipc",
)
_LAYOUTS = {
    "us-patent-grant": _ST36,
    "us-patent-application": _ST36,
    "exchange-document": _ST36,
    "fulltext-document": _ST36,
    "jp-official-gazette": _OLD_JPO,
    "ep-patent-document": _EPO,
    "PATDOC": _OLD_US_GRANT,
    "patent-application-publication": _OLD_US_APPLICATION,
}
_NAMES = (".//orgname", ".//organization-name", ".//EntityName", ".//ONM", "snm", ".//name")
_SYMBOL_PARTS = ("section", "class", "subclass", "main-group", "subgroup")


def read_xml(source: Source) -> Iterator[Document | InputError]:
    root, element = root_name(source), None
    if root.lower() == "html":
        title = "".join(re.findall(r"(?i)<title>([^<]{0,80})", source.start)[:1]).strip()
        raise source.error(f"is a web page ({title!r}), not a patent; download it again")
    layouts = _LAYOUTS | ({root: _ST96} if "Publication" in root else {})
    for element in read_elements(source, layouts):
        if isinstance(element, InputError):
            yield element
        else:
            yield _document(source, element, layouts[local_name(element)])
    if element is None:
        raise source.error(f"holds <{root}>, not a patent of the JPO, USPTO or EPO; check the file")


def _document(source: Source, root: Element, layout: Layout) -> Document | InputError:
    fronts = (front for front in _all(root, layout.front) if _first(front, layout.number))
    if (front := next(fronts, None)) is None:
        problem = f"<{local_name(root)}> has no publication number; get it again"
        return source.error(problem, f"line {root.sourceline} of its XML document")
    title = [text_of(title) for title in _in_one_language(front, layout.title)]
    paragraphs = split_paragraphs("".join(title[:1]), "title")
    for section in _in_one_language(root, layout.abstract)[:1]:
        paragraphs += paragraphs_of(section, "abstract")
    for section in _in_one_language(root, layout.claims)[:1]:
        paragraphs += claims_of(section)
    for section in _in_one_language(root, layout.description):
        paragraphs += paragraphs_of(section, "description")
    priorities = (plain_date(text_of(date)) for date in _all(front, layout.priority))
    return Document(
        _number(root, front, layout),
        tuple(paragraphs),
        priority_date=min(filter(None, priorities), default=""),
        filing_date=plain_date(_first(front, layout.filed)),
        publication_date=plain_date(_first(front, layout.published)),
        applicants=applicant_names(map(_name, _parties(front, layout))),
        classes=class_symbols(map(_symbol, _all(front, layout.classes))),
        family=root.get("family-id", ""),
    )


def _all(element: Element, paths: str) -> list[Element]:
    return [found for path in paths.split() for found in find_all(element, path)]


def _first(element: Element, paths: str) -> str:
    return find_text(element, *paths.split())


def _number(root: Element, front: Element, layout: Layout) -> str:
    country = layout.country or find_text(front, "publication-reference//country", "IPOfficeCode")
    kind = root.get("kind-of-st16") or _first(front, layout.kind)  # or such as 特許公報(B2)
    number = _first(front, layout.number).removeprefix(country)
    return country + number + "".join(re.findall(r"[A-Z]\d?", kind)[:1])


def _in_one_language(element: Element, paths: str) -> list[Element]:
    found = _all(element, paths)
    languages = [_language(each) for each in found]
    best = best_language(languages)
    return [each for each, language in zip(found, languages, strict=True) if language == best]


def _language(element: Element) -> str:
    before = element.getprevious()
    if before is not None and before.tag == "B541":  # the language of the title that follows
        return text_of(before)
    return element.get("lang", "").lower()


def _parties(front: Element, layout: Layout) -> list[Element]:
    """The applicants. OPS gives each twice, and the USPTO long listed the inventors as such."""
    parties = _all(front, layout.applicants)
    twice = any(party.get("data-format") == "epodoc" for party in parties)
    parties = [p for p in parties if not twice or p.get("data-format") == "epodoc"]
    return [p for p in parties if p.get("app-type") != "applicant-inventor"] or parties


def _name(party: Element) -> str:
    given = find_text(party, ".//first-name", ".//FNM")
    return find_text(party, *_NAMES) or f"{given} {find_text(party, './/last-name', './/SNM')}"


def _symbol(element: Element) -> str:
    if find_text(element, "main-group"):
        return "{}{}{}{}/{}".format(*(find_text(element, part) for part in _SYMBOL_PARTS))
    return "".join(map(str, element.itertext()))  # its spaces may be significant
