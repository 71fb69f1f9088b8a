"""Faults of the database file, the disk and the terminal."""

import os
import shutil
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing

import pytest
from samples import document

from thesaurus import Thesaurus, ThesaurusError, sample
from thesaurus.store import database as store_module

COMMAND = [sys.executable, "-c", "from thesaurus.commands import main; main()"]


@pytest.fixture
def copy(demo, db):
    return shutil.copy(demo, db)


def refused(outcome, cause):
    assert (outcome.status, outcome.out, len(outcome.err.splitlines())) == (1, "", 1)
    assert cause in outcome.err


def test_one_file_is_left_after_a_command(cli, db):
    assert cli("add", db, sample.DOCUMENTS).status == 0
    assert list(db.parent.iterdir()) == [db]


def test_only_import_add_and_demo_create_a_database(cli, db):
    refused(cli("stats", db), "no such database")
    assert not db.exists()


def test_other_peoples_files_are_left_alone(cli, db, tmp_path):
    with closing(sqlite3.connect(db)) as connection:
        connection.execute("CREATE TABLE bookmarks (url)")
    text = shutil.copy(sample.THESAURUS, tmp_path / "terms.txt")
    for path, cause in ((db, "not a thesaurus database"), (text, "not a database")):
        before = path.read_bytes()
        refused(cli("import", path, sample.THESAURUS), cause)
        assert path.read_bytes() == before


def test_a_newer_format_is_refused(cli, copy):
    with closing(sqlite3.connect(copy)) as connection:
        connection.execute("PRAGMA user_version = 99")
    refused(cli("show", copy, "ROM"), "Upgrade")


def test_a_truncated_file_is_explained(cli, copy):
    os.truncate(copy, copy.stat().st_size // 2)
    refused(cli("search", copy, "pump"), "damaged or cut short")


def test_a_full_disk_loses_nothing(copy):
    with Thesaurus.open(copy) as thesaurus:
        before = thesaurus.stats()
        thesaurus.store.rows("PRAGMA max_page_count = 1")
        text = " ".join(f"The pump{number} is broken." for number in range(30_000))
        with pytest.raises(ThesaurusError, match="disk is full"):
            thesaurus.add([document("large", text)])
        assert thesaurus.stats() == before
        assert thesaurus.search("pump").hits


def test_a_read_only_database_can_be_read_but_not_changed(cli, copy, monkeypatch):
    monkeypatch.setattr(os, "access", lambda _, mode: mode != os.W_OK)  # root may write to anything
    before = copy.read_bytes()
    for command in (["search", "pump"], ["similar", "CPU"], ["compare", "CPU", "bolt"], ["check"]):
        assert cli(command[0], copy, *command[1:]).status == 0
    for command in (["remove", "INVENTED-EN-01"], ["edit", "add-concept", "gear"], ["mine"]):
        outcome = cli(command[0], copy, *command[1:])
        assert (outcome.status, "read-only" in outcome.err) == (1, True)
    assert (copy.read_bytes(), list(copy.parent.iterdir())) == (before, [copy])


def test_a_second_writer_waits_or_is_told_and_a_reader_goes_on(cli, copy, monkeypatch):
    monkeypatch.setattr(store_module, "BUSY_SECONDS", 0.05)
    with Thesaurus.open(copy) as first, first.store.writing():
        first.remove("INVENTED-EN-02")
        refused(cli("edit", copy, "add-concept", "gear"), "another command is writing")
        assert "INVENTED-EN-02" in cli("search", copy, "firmware").out
    assert "INVENTED-EN-02" not in cli("search", copy, "firmware in a ROM").out


def test_two_writers_at_once_both_succeed(copy):
    def add(name):
        with Thesaurus.open(copy) as thesaurus:
            for number in range(12):
                thesaurus.add([document(f"{name}{number}", "The zeppelin is broken.")])

    writers = [threading.Thread(target=add, args=[name]) for name in "ab"]
    for writer in writers:
        writer.start()
    for writer in writers:
        writer.join()
    with Thesaurus.open(copy) as thesaurus:
        assert len(thesaurus.search("zeppelin", top=99, model="bm25", fold=False)) == 24


def test_a_backup_is_whole_and_overwrites_nothing(cli, copy, tmp_path):
    with Thesaurus.open(copy) as thesaurus:
        thesaurus.add_concept("gear")  # still in the write-ahead log
        assert cli("backup", copy, tmp_path / "saved.db").status == 0
    assert cli("show", tmp_path / "saved.db", "gear").status == 0
    refused(cli("backup", copy, copy), "name a new file")


def test_an_argument_that_is_not_text_is_refused(cli, copy):
    refused(cli("show", copy, "pump\udcff"), "encoding")


def test_a_closed_pipe_is_no_error_message(copy):
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([*COMMAND, "stats", copy], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert done.stderr == b""


def test_japanese_paths_and_terms_in_a_locale_that_is_not_utf8(copy, tmp_path):
    path = shutil.copy(copy, tmp_path / "特許 #1?.db")
    environment = os.environ | {"LC_ALL": "C", "PYTHONIOENCODING": "cp1252"}
    done = subprocess.run([*COMMAND, "show", path, "突起"], capture_output=True, env=environment)
    assert done.stdout.decode().startswith("突起\n"), done.stderr
