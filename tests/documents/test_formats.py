"""Each format on a small invented file."""

import json
import random

import pytest

from thesaurus.errors import ThesaurusError

TABLE = 'Publication number,Title,Abstract,Date\nUS7000001,Pump,"A pump, small.",2005-03-22\n'
GRANT = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE us-patent-grant SYSTEM "absent.dtd" [{entities}]>
<us-patent-grant><us-bibliographic-data-grant><publication-reference><document-id>
<country>US</country><doc-number>{number}</doc-number><kind>B2</kind></document-id>
</publication-reference><invention-title>Pump</invention-title></us-bibliographic-data-grant>
<description><p num="0001">{text}</p></description>
<claims><claim num="00001"><claim-text>1. A pump of:<claim-text>H<sub>2</sub>O.</claim-text>
</claim-text></claim></claims></us-patent-grant>
"""
JPO = """<?xml version="1.0" encoding="EUC-JP"?>
<jp-official-gazette kind-of-st16="A"><bibliographic-data><publication-reference><document-id>
<doc-number>2010999999</doc-number></document-id></publication-reference>
<invention-title>制御装置</invention-title></bibliographic-data>
<claims><claim num="1"><claim-text>弁を備える装置。</claim-text></claim></claims>
<amendment><claims><claim num="1"><claim-text>補正後。</claim-text></claim></claims></amendment>
</jp-official-gazette>"""
NTCIR = """<DOC>
<DOCNO>PATENT-JA-UPA-1993-{0}</DOCNO>
<TEXT>
<SDO BIJ>(19)【発行国】日本国特許庁（ＪＰ）
(11)【公開番号】特開平５−{0}
(43)【公開日】平成５年（１９９３）１月８日
(54)【発明の名称】制御装置
(71)【出願人】
【識別番号】０００００００００
【氏名又は名称】見本株式会社
</SDO><SDO ABJ><TXF FR=0001 HE=100>(57)【要約】
【目的】弁を開く。
</SDO>
<SDO CLJ><DP N=0002>【特許請求の範囲】
【請求項１】弁を備える装置。
</SDO>
<SDO DEJ>【発明の詳細な説明】
【０００１】弁は、主制
<TXF FR=0002>御装置が開く。
</SDO>
</TEXT>
</DOC>
"""


def grant(number="07000001", text="A pump.", entities=""):
    return GRANT.format(number=number, text=text, entities=entities)


def pdf(text):
    stream = f"BT /F 12 Tf 50 700 Td ({text}) Tj ET"
    return f"""%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 4 0 R
/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>> endobj
4 0 obj <</Length {len(stream)}>> stream
{stream}
endstream endobj
trailer <</Root 1 0 R>>"""


RECORD = {"id": "US7000001", "title": "Pump", "abstract": "A pump, small.", "date": "2005-03-22"}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "Results,,,\n,,,\n" + TABLE + ",,,\n"),
        ("a.csv", TABLE.replace("\n", "\r")),
        ("a.txt", "sep=;\nTITLE ;id;abstract;公知日\nPump;US7000001;A pump, small.;22.03.2005"),
        (
            "a.txt",
            "id\ttitle\tabstract\tdate\nUS7000001\tPump\tA pump, small.\t3/22/05".encode("utf-16"),
        ),
        ("a.jsonl", json.dumps(RECORD) + "\n\n"),
        ("a", json.dumps([RECORD], indent=1)),
        ("a.json", json.dumps({"total": 1, "data": [RECORD]}, indent=1)),
    ],
)
def test_one_record_however_it_is_saved(read, name, content):
    (expected,), _ = read("clean.csv", TABLE)
    assert (expected.text, expected.publication_date) == ("Pump\nA pump, small.\n", "2005-03-22")
    assert read(name, content) == ([expected], [])


def test_a_broken_record_is_named_and_the_rest_are_read(read):
    documents, errors = read(
        "a.jsonl", '{"id": 1, "text": "a"}\n{"id": \n[3]\n{"id": 4, "text": "b"}'
    )
    assert [d.id for d in documents] == ["1", "4"]
    assert "line 2: is not JSON" in errors[0] and "line 3" in errors[1]
    documents, errors = read("a.csv", 'id,text\n1,a,b\n2,c\n3,"d\n')
    assert [d.id for d in documents] == ["2"]
    assert "line 2: has 3 cells" in errors[0] and "line 4: has an unmatched quote" in errors[1]


@pytest.mark.parametrize(
    ("name", "content"), [("a.csv", "k,memo\n7,A fan."), ("a.jsonl", '{"k": 7, "memo": "A fan."}')]
)
def test_columns_can_be_named(read, name, content):
    assert "name the" in read(name, content)[1][0]
    (document,), _ = read(name, content, columns={"id": "k", "abstract": "Memo"})
    assert (document.id, document.paragraphs) == ("7", (("abstract", "", "A fan.\n"),))
    documents, errors = read(name, content, columns={"id": "typo", "abstract": "memo"})
    assert not documents and "'typo'" in errors[0]
    with pytest.raises(ThesaurusError, match="not a field"):
        read(name, content, columns={"colour": "k"})


def test_a_record_without_an_id_gets_one_from_its_text(read):
    (a, b), _ = read("a.csv", "title\nPump\nFan")
    assert a.id != b.id and read("b.jsonl", '{"title": "Fan"}')[0] == [b]


def test_other_rows_settle_an_ambiguous_date(read):
    rows = "id,title,date\n1,a,01/02/2024\n"
    assert "line 2: '01/02/2024' may have the day or the month first" in read("a.csv", rows)[1][0]
    assert read("a.csv", rows + "2,b,25/02/2024")[0][0].publication_date == "2024-02-01"
    assert read("a.csv", rows + "2,b,02/25/2024")[0][0].publication_date == "2024-01-02"


@pytest.mark.parametrize(
    "text", ["Title\nA pump\nAbstract\nIt pumps.\n", "[0001] A pump.\n", "<b> is bold.\n"]
)
def test_prose_is_plain_text(read, text):
    assert read("a.txt", text)[0][0].text == text


def test_a_weekly_file_with_a_broken_patent(read):
    documents, (error,) = read(
        "w.xml", grant("1") + grant("2", "<b>") + grant("3", "&lgr;&mdash;x")
    )
    assert [d.id for d in documents] == ["US1B2", "US3B2"]
    assert "line 14: broken XML" in error
    assert documents[1].paragraphs[1:] == (
        ("claims", "1", "1. A pump of:\nH2O.\n"),
        ("description", "0001", "λ—x\n"),
    )


def test_entities_are_neither_fetched_nor_expanded(read, tmp_path):
    (tmp_path / "other.txt").write_text("outside")
    entities = f'<!ENTITY e SYSTEM "{(tmp_path / "other.txt").as_uri()}">'
    (document,), _ = read("a.xml", grant(text="A&e;pump.", entities=entities))
    assert document.paragraphs[-1].text == "A pump.\n"
    entities = '<!ENTITY e0 "ha">' + "".join(
        f'<!ENTITY e{n + 1} "{f"&e{n};" * 9}">' for n in range(9)
    )
    documents, errors = read("a.xml", grant(text="&e9;", entities=entities))
    assert errors or len(documents[0].text) < 99


def test_deep_nesting_is_refused(read):
    assert "broken XML" in read("a.xml", grant(text="<b>" * 5000 + "</b>" * 5000))[1][0]
    assert "not JSON" in read("a.json", '{"text":' + "[" * 5000 + "]" * 5000 + "}")[1][0]


def test_jpo_xml_in_euc_jp_without_its_amendment(read):
    (document,), _ = read("a.xml", JPO.encode("euc-jp"))
    assert (document.id, document.text) == ("JP2010999999A", "制御装置\n弁を備える装置。\n")


def test_ntcir(read):
    (first, second), _ = read("a", (NTCIR.format("１") + NTCIR.format("２")).encode("euc-jp"))
    assert (first.id, second.id, first.publication_date) == ("特開平5-1", "特開平5-2", "1993-01-08")
    assert first.applicants == ("見本株式会社",)
    assert first.paragraphs == (
        ("title", "", "制御装置\n"),
        ("abstract", "", "【目的】弁を開く。\n"),
        ("claims", "1", "【請求項１】弁を備える装置。\n"),
        ("description", "0001", "【０００１】弁は、主制\n御装置が開く。\n"),
    )


def test_pdf(read):
    (document,), _ = read("memo.pdf", pdf("A pump moves the coolant around."))
    assert (document.id, document.text) == ("memo", "A pump moves the coolant around.\n")
    assert "scanned PDF" in read("a.pdf", pdf(""))[1][0]
    assert "damaged" in read("a.pdf", "%PDF-1.4 and no more")[1][0]


@pytest.mark.parametrize(
    "sample",
    [TABLE, json.dumps(RECORD), grant(), JPO, NTCIR.format("１"), pdf("A pump. " * 9)],
    ids=len,
)
def test_damage_gives_only_input_errors(read, sample):
    rng = random.Random(0)
    for _ in range(60):
        data = bytearray(sample.encode())
        for _ in range(rng.randint(1, 4)):
            at = rng.randrange(len(data) + 1)
            data[at : at + rng.choice([0, 1, 30])] = rng.choice(
                [b"", b'"', b"<", b"\n", b"\0", b"\xff"]
            )
        documents, errors = read("sample", bytes(data))
        assert documents or errors
        assert all(d.id for d in documents) and not any("\n" in error for error in errors)


def test_tsv_without_quoting(read):
    documents, errors = read("a.tsv", 'id\ttext\n1\t"Smart" valve\n2\t"open\n3\tA fan\n')
    assert ([d.text for d in documents], errors) == (['"Smart" valve\n', '"open\n', "A fan\n"], [])
