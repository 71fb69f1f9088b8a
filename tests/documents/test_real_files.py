"""Files as offices and search sites give them out, counted a second way."""

import csv
import gzip
import io
import json
import re
from itertools import islice

import pytest

from thesaurus.importers.documents import read_documents
from thesaurus.importers.documents.numbers import normal_number
from thesaurus.records import FIELDS, Document


def load(path):
    documents = list(read_documents([path]))
    assert documents and all(isinstance(d, Document) for d in documents), path
    return documents


def numbers(document, field):
    return list(
        dict.fromkeys(int(p.number) for p in document.paragraphs if p.field == field and p.number)
    )


def with_text(pattern, xml):
    """The numbers of the matched elements that hold more than a picture."""
    found = re.findall(pattern, xml, re.DOTALL)
    return [int(number) for number, body in found if int(number) and re.sub(r"<.*?>|\s", "", body)]


@pytest.mark.parametrize(
    ("folder", "column"),
    [
        ("jplatpat", "文献番号"),
        ("google-patents", "id"),
        ("lens", "Display Key"),
        ("espacenet", "Publication number"),
    ],
)
def test_exports(shared, folder, column):
    for path in (shared / "formats" / folder).glob("*.csv"):
        text = path.read_bytes().decode("utf-8-sig", "replace")
        rows = list(csv.reader(io.StringIO(text), delimiter=";" if folder == "espacenet" else ","))
        header = next(row for row in rows if column in row)
        ids = [
            row[header.index(column)].splitlines()[0].strip()
            for row in rows[rows.index(header) + 1 :]
        ]
        documents = load(path)
        assert [d.id for d in documents] == ids
        assert all(d.title and d.publication_date and "<BR>" not in d.title for d in documents)
        assert len(set(map(normal_number, ids))) == len(set(ids))


def test_espacenet_workbook(shared):
    path = shared / "formats/espacenet/pizza_small.xls"
    (stated,) = re.findall(rb"publications 1 - (\d+)", path.read_bytes().replace(b"\0", b""))
    documents = load(path)
    assert len(documents) == int(stated) and not any(";" in d.id for d in documents)
    assert all(d.priority_date <= d.filing_date < d.publication_date for d in documents)


def test_lens_json_lines(shared):
    path = shared / "formats/lens/lens_biopoly.jsonl"
    records = map(json.loads, path.read_text("utf-8-sig").splitlines())
    for record, document in zip(records, load(path), strict=True):
        assert record["doc_number"] in document.id and document.title and document.applicants
        claims = [c["claims"] for c in record.get("claims", [])] or [[]]
        words = " ".join(text for claim in claims[0] for text in claim["claim_text"]).split()
        assert " ".join(p.text for p in document.paragraphs if p.field == "claims").split() == words
        assert len(claims[0]) == 1 or len(numbers(document, "claims")) == len(claims[0])


@pytest.mark.parametrize("folder", ["uspto-xml", "uspto-bulk", "epo-fulltext", "jpo-xml"])
def test_office_xml(shared, folder):
    for path in (shared / "formats" / folder).iterdir():
        parts = path.read_text("utf-8").split("<?xml ")[1:]
        for xml, document in zip(parts, load(path), strict=True):
            xml = re.split(
                r'<\S*(?:written-amendment|WrittenAmendment)|<claims [^>]*lang="de"', xml
            )[0]
            claim = r'(?:<claim [^>]*?num="|<claim id="CLM-|<CLM ID="CLM-|ClaimNumber>)'
            claim += r"(\d+)[^>]*>(.*?)</(?:claim|CLM|\w+:Claim)>"
            assert numbers(document, "claims") == [*dict.fromkeys(with_text(claim, xml))], path
            if body := re.search(r"(?is)<(\w+:)?description[ >].*?</(\w+:)?description>", xml):
                paragraph = r'<(?:p|com:P) [^>]*?(?:num|pNumber)="(\d+)"[^>/]*>(.*?)</(?:p|com:P)>'
                text = re.sub(r"(?s)<(maths|\w+:Math|\w+:Image)\b.*?</\1>", "", body[0])
                assert set(numbers(document, "description")) == set(with_text(paragraph, text)), (
                    path
                )
            assert document.title and document.filing_date < document.publication_date
            if folder == "jpo-xml":
                assert normal_number(document.id) == normal_number(path.stem) and document.classes


def test_ops(shared):
    for path in (shared / "formats/epo-ops").iterdir():
        xml, documents = path.read_text("utf-8"), load(path)
        assert len(documents) == len(re.findall(r"<(?:exchange|ftxt:fulltext)-document ", xml))
        assert len(numbers(documents[0], "claims")) == xml.count("<claim-text>")
        assert len(numbers(documents[0], "description")) == xml.count("<p>[0")


def test_gazettes(shared):
    for path in (shared / "formats/jpo-text").iterdir():
        text, (document,) = path.read_text("utf-8"), load(path)
        assert len(numbers(document, "claims")) == int(re.search(r"【請求項の数】(\d+)", text)[1])
        assert len(numbers(document, "description")) == len(set(re.findall(r"【\d{4}】", text)))
        assert document.filing_date[:4] == path.stem[:4] and "フロントページ" not in document.text


@pytest.mark.parametrize(("name", "claims"), [("EP2850716B1", 12), ("US8963494B2", 26)])
def test_pdf(shared, name, claims):
    (document,) = load(shared / f"formats/pdf/{name}.pdf")
    assert (document.id, document.title) == (name, "CHARGE RATE OPTIMIZATION")
    assert numbers(document, "claims") == list(range(1, claims + 1))
    assert not re.search(r"(?m)^\d+$|\ufffe|Ladesystem|opti\nmization", document.text)


def test_an_error_page_is_refused(shared):
    (error,) = read_documents([shared / "formats/not-a-patent"])
    assert "web page ('502 Proxy Error')" in str(error)


@pytest.mark.parametrize("name", ["us-patents", "jp-patents", "jp-abstracts"])
def test_json_lines_are_lossless(shared, name):
    path = shared / f"corpora/{name}.jsonl.gz"
    with gzip.open(path) as lines:
        for line, document in zip(islice(lines, 40), read_documents([path]), strict=False):
            texts = filter(None, map(json.loads(line).get, FIELDS))
            assert document.text == "".join(t if t[-1] == "\n" else f"{t}\n" for t in texts)
