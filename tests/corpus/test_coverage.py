import pytest
from samples import document, import_text, propose

from thesaurus.coverage.report import Count
from thesaurus.store.proposals import HEADS

TEXT = "The pump moves the water. The pump has a valve. The blower has a fan and a fuel pump."


@pytest.fixture
def small(thesaurus):
    import_text(
        thesaurus, "pumps\n  SC machines\nangle of attack\n  RT wings\nwings\n  SC flight\n"
    )
    thesaurus.add([document("a", TEXT, classes=("F04B1/00",), publication_date="2020-01-02")])
    return thesaurus


def test_a_noun_is_the_whole_compound(small):
    report = small.coverage()
    assert report.nouns == Count(distinct=6, occurrences=7)
    assert report.covered.imported == report.covered.expanded == Count(1, 2)
    assert "fuel pump" in [missing.term for missing in report.missing]


def test_only_edges_that_lead_to_an_imported_concept_attach(small):
    propose(
        small,
        ("fan", "synonym", "blower", 0.99),
        ("blower", "coordinate", "pump", 0.9),
        ("valve", "antonym", "pump"),
        ("water", "analogy", "pump"),
        ("water", "similar", "valve"),
    )
    propose(small, ("fuel pump", "broader", "pump"), origin=HEADS)
    report = small.coverage()
    assert (report.covered.proposed, report.covered.shared_head) == (Count(2, 2), Count(1, 1))
    assert [missing.term for missing in report.missing] == ["valve", "water"]
    assert [(g.proposals, g.distinct) for g in report.growth] == [
        *((0, 1), (1, 1), (2, 3), (3, 3), (4, 4))
    ]
    assert [(c.category, c.expanded) for c in report.categories] == [("machines", Count(4, 5))]
    for (group,), name in ((report.classes, "F04B"), (report.years, "2020")):
        assert list(vars(group).values()) == [name, 1, 7, 2, 5]


def test_decisions_are_counted_apart(small):
    propose(small, ("blower", "coordinate", "pump"), ("fan", "synonym", "pump"))
    small.accept("blower", "pump")
    small.reject("fan", "pump")
    covered = small.coverage().covered
    assert (covered.accepted, covered.proposed) == (Count(1, 1), Count(0, 0))


def test_given_text_is_measured_without_being_stored(small):
    report = small.coverage([document("b", "The angle of attack lifts the pump.")], unused=True)
    assert report.covered.imported == Count(1, 1)
    assert [unused.term for unused in report.unused] == ["wings"]
    assert small.stats().documents == 1


def test_every_format_gives_the_report(small, cli, db):
    import_text(small, "<script>alert(1)</script>\n  SC =1+1\n", "hostile")
    report = cli("coverage", db, "--format", "json").json
    assert report["covered"]["expanded"] == {"distinct": 1, "occurrences": 2}
    assert "imported,1,16.7,2,28.6" in cli("coverage", db, "--format", "csv").out
    assert "fuel pump" in cli("coverage", db).out
    page = cli("coverage", db, "--format", "html").out
    assert "<svg" in page
    assert "&lt;script&gt;" in page
    assert "<script" not in page
