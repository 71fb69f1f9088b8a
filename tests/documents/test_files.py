"""Folders, archives, encodings and limits."""

import gzip
import io
import tarfile
import zipfile

import pytest

from thesaurus.errors import InputError
from thesaurus.importers import files
from thesaurus.importers.documents import read_documents


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def tarred(members):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as archive:
        for name, content in members.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return buffer.getvalue()


def test_nested_archives_without_drawings_and_hidden_files(read):
    inner = {"a.txt": "A pump.", "b.txt.gz": gzip.compress(b"A fan."), "a.TIF": b"II*\0"}
    documents, errors = read("x.tgz", tarred({"./in.zip": zipped(inner | {"__MACOSX/a": b"\0"})}))
    assert ([(d.id, d.text) for d in documents], errors) == (
        [("a", "A pump.\n"), ("b", "A fan.\n")],
        [],
    )


def test_files_of_one_name_keep_apart(tmp_path):
    for name in ("a/note.txt", "b/note.txt"):
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_text(name)
    assert [d.id for d in read_documents([tmp_path, tmp_path / "a"])] == ["note", "b/note", "note"]
    assert [d.id for d in read_documents([tmp_path / "b", tmp_path / "a"])] == ["b/note", "note"]


def test_lines(read):
    documents, _ = read("s.txt", "one\r\n\r\ntwo", lines=True)
    assert [(d.id, d.text) for d in documents] == [("s:1", "one\r\n"), ("s:3", "two\n")]


def test_a_missing_path_is_raised_before_reading(tmp_path):
    with pytest.raises(InputError, match="no such file"):
        read_documents([tmp_path, tmp_path / "absent"])


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *(("制御装置を備える。\n", e) for e in ("utf-8-sig", "utf-16", "cp932", "euc-jp")),
        ("id 1: ①髙橋㈱の装置\n", "cp932"),
        ("Müller’s 5 µm “film”\n", "cp1252"),
        ("A plain pump.\n", "utf-16-le"),
        ("a \x1b[31mred\n", "utf-8"),
    ],
)
def test_encodings(read, text, encoding):
    assert read("a.txt", text.encode(encoding))[0][0].text == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "cp932"])
def test_an_encoding_that_shows_only_after_megabytes(read, encoding):
    text = "A pump.\n" * 300_000 + (
        "制御装置を備える。\n" if encoding == "cp932" else "Société Générale\n"
    )
    assert read("a.txt", text.encode(encoding))[0][0].text == text


@pytest.mark.parametrize(
    ("text", "encoding"),
    [("ドライバ", "euc-jp"), ("チェーン", "cp932"), ("ｶﾒﾗ ｿｳﾁ", "cp932"), ("0,L’Oréal", "cp1252")],
)
def test_a_few_words_are_read_rightly_or_refused(read, text, encoding):
    documents, errors = read("a.txt", text.encode(encoding))
    assert [d.text for d in documents] == [f"{text}\n"] or "save it as UTF-8" in errors[0]


def test_a_stray_byte_does_not_garble_the_file(read):
    documents, errors = read("a.txt", "制御装置を備える。".encode() * 9 + b"\xff.")
    assert not documents and "save it as UTF-8" in errors[0]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", b"", "holds no document"),
        ("a.txt.gz", gzip.compress(b"A pump. " * 99)[:-9], "cut short"),
        ("a.zip", zipped({"a.txt": "A pump."})[:-9], "cut short"),
        ("a.zip", zipped({}), "holds no"),
        ("a.bin", bytes(range(256)) * 9, "is not text"),
        ("a.docx", zipped({"[Content_Types].xml": "<a/>"}), "save it as plain text"),
        ("a", zipped({"word/document.xml": "<a/>"}), "save it as plain text"),
        ("a.xlsx", zipped({"[Content_Types].xml": "<a/>"}), "not a readable workbook"),
        ("a.xml", "Access denied", "Access denied"),
        ("a.txt", "<html><title>Not Found</title>", "web page"),
    ],
)
def test_what_cannot_be_read_says_why(read, name, content, cause):
    documents, (error,) = read(name, content)
    assert not documents and name in error and cause in error


def test_limits(read, monkeypatch):
    nested = b"A pump."
    for _ in range(files.MAX_ARCHIVE_DEPTH + 1):
        nested = gzip.compress(nested)
    assert "nested" in read("a.gz", nested)[1][0]
    monkeypatch.setattr(files, "FREE_EXPANSION", 1000)
    for bomb in (gzip.compress(b"a" * 10**6), zipped({"a.txt": "a" * 10**6})):
        assert "expands" in read("bomb", bomb)[1][0]
    monkeypatch.setattr(files, "MAX_RECORD", 1000)
    assert "limit" in read("a.txt", "a\n" * 1000)[1][0]
    assert "line 2: is over the limit" in read("a.txt", "a\n" + "b" * 2000, lines=True)[1][0]


def test_a_broken_member_does_not_stop_the_archive(read):
    documents, (error,) = read("a.tgz", tarred({"bad.zip": b"PK\3\4 cut", "b.txt": b"A fan."}))
    assert [d.id for d in documents] == ["b"] and "a.tgz/bad.zip" in error


def test_names_in_a_zip_from_japanese_windows(read):
    archive = zipped({"########.txt": "A pump."}).replace(b"#" * 8, "制御装置".encode("cp932"))
    assert read("a.zip", archive)[0][0].id == "制御装置"
