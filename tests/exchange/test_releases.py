import gzip
from unittest.mock import Mock

import pytest
from samples import propose

from thesaurus.errors import InputError, ThesaurusError
from thesaurus.importers import thesauri
from thesaurus.store import lookup
from thesaurus.store.sources import Changes

FIRST = "pump\n  UF impeller\n  BT machine\n  RT valve\nvalve\n  UF tap\nfan\n  BT machine\n"
SECOND = "valve\n  UF tap\n  UF cock\nturbine\npump\n  UF impeller\n  BT machine\n  RT valve\n"


def test_a_new_release_updates_in_place(load, thesaurus):
    load(FIRST)
    summary = load(SECOND)
    assert summary.concepts == Changes(total=4, added=1, changed=2, withdrawn=1)
    assert summary.terms == Changes(total=7, added=2, changed=0, withdrawn=1)
    assert summary.edges == Changes(total=2, added=0, changed=0, withdrawn=1)
    assert thesaurus.show("pump")[0].concept == "terms:pump"


def test_the_same_file_again_changes_nothing_even_compressed(load, thesaurus, tmp_path):
    load(FIRST)
    (tmp_path / "terms.txt.gz").write_bytes(gzip.compress(FIRST.encode()))
    (summary,) = thesaurus.import_(tmp_path / "terms.txt.gz").sources
    assert (summary.source, summary.concepts) == ("terms", Changes(4, 0, 0, 0))


@pytest.mark.parametrize(
    "name", ["terms2025.txt", "terms_2025-04-01", "terms-9.06", "terms (1).txt"]
)
def test_a_date_or_version_is_no_part_of_the_name(load, name):
    assert load(FIRST, name).source == "terms"


def test_an_id_outlasts_a_change_of_term(load, thesaurus):
    load("id,term\n1,pump\n2,fan\n", "t.csv")
    assert load("id,term\n2,blower\n1,pump\n", "t.csv").concepts == Changes(2, 0, 1, 0)
    assert thesaurus.show("blower")[0].concept == "t:2"


def test_the_editors_work_and_proposals_outlast_releases(load, thesaurus, facts):
    load(FIRST)
    propose(thesaurus, ("pump", "synonym", "compressor"))
    thesaurus.remove_term("pump", "impeller")
    thesaurus.remove_edge("pump", "related", "valve")
    thesaurus.rename("valve", "tap")
    thesaurus.add_term("fan", "blower")
    load("pump\n  BT machine\nvalve\n")
    load(SECOND)
    assert facts() == {
        ("pump", "broader", "machine"),
        ("tap", "UF", "valve"),
        ("tap", "UF", "cock"),
    }
    assert thesaurus.show("blower")[0].concept == "terms:fan"
    assert len(lookup.proposed_edges(thesaurus.store)) == 1


def test_an_unrelated_file_of_the_same_name_stands_beside_the_source(load, facts):
    load(FIRST)
    before = facts()
    for _ in range(2):
        assert load("star\n  UF sun\n", "other/terms.txt").source == "terms-2"
    assert facts() == before | {("star", "UF", "sun")}


def test_a_named_source_is_replaced_whatever_it_held(load, facts):
    load(FIRST)
    assert load("star\n  UF sun\n", "other.txt", source="terms").concepts.withdrawn == 4
    assert facts() == {("star", "UF", "sun")}
    with pytest.raises(ThesaurusError, match="editor"):
        load(FIRST, source="editor")


def test_one_broken_file_among_several_changes_nothing(thesaurus, facts, tmp_path):
    (tmp_path / "good.txt").write_text(FIRST)
    (tmp_path / "bad.ttl").write_text("@prefix broken")
    with pytest.raises(InputError, match=r"bad\.ttl"):
        thesaurus.import_(tmp_path / "good.txt", tmp_path / "bad.ttl")
    assert not facts()


def test_the_command(cli, db, tmp_path):
    file = tmp_path / "用語 集.txt"
    file.write_text("nothing here")
    assert cli("import", db, file).status == 1
    assert not db.exists()
    assert (
        cli("import", db, file, "--format", "tagged", "--json").json["sources"][0]["records"] == 1
    )
    file.write_text(FIRST + "  ZZ what\n")
    out = cli("import", db, file, "--source", "用語 集").out
    assert "4 concepts: 4 added, 0 changed, 1 withdrawn" in out
    assert "skipped 1: unknown tag ZZ" in out


def test_files_of_one_name_in_one_command_are_separate_sources(thesaurus, facts, tmp_path):
    files = [tmp_path / lang / "labels.nt" for lang in ("en", "ja")]
    for file, label in zip(files, ("valve", "弁"), strict=True):
        file.parent.mkdir()
        text = f'<urn:x:1> <http://www.w3.org/2004/02/skos/core#prefLabel> "{label}" .'
        file.write_text(text, "utf-8")
    assert [x.source for x in thesaurus.import_(*files).sources] == ["labels", "labels-2"]
    assert thesaurus.import_(files[1]).sources[0].source == "labels-2"
    assert facts() == {("弁", "PT", "valve")}


def test_many_files_of_one_name_are_read_at_most_twice(thesaurus, tmp_path, monkeypatch):
    for number in range(6):
        (folder := tmp_path / "all" / str(number)).mkdir(parents=True)
        (folder / "terms.csv").write_text(f"term\nword{number}\n")
    monkeypatch.setattr(thesauri, "read", read := Mock(wraps=thesauri.read))
    thesaurus.import_(tmp_path / "all")
    again = thesaurus.import_(*sorted((tmp_path / "all").iterdir(), reverse=True))
    assert {source.concepts for source in again.sources} == {Changes(1, 0, 0, 0)}
    assert read.call_count <= 6 + 2 * 6
