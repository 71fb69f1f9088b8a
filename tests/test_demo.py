import shutil

from samples import document

from thesaurus import Thesaurus


def test_the_demo_finds_in_both_languages_what_plain_search_misses(cli, db):
    outcome = cli("demo", db)
    missed = [line.split()[0] for line in outcome.out.splitlines() if line.endswith("missed")]
    assert "INVENTED-EN-02" in missed and any("-JA-" in name for name in missed)
    assert cli("demo", db).out == outcome.out


def test_the_demo_keeps_out_of_a_database_with_other_data(cli, demo, db):
    with Thesaurus.open(shutil.copy(demo, db)) as thesaurus:
        thesaurus.add([document("MINE-1", "A pump.")])
    outcome = cli("demo", db)
    assert outcome.status == 1 and "your own data" in outcome.err
