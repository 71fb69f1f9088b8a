"""Markup, quotes, formulas and terminal escapes in users' text stay text in every output."""

import csv
import io
import zipfile

import pytest
import rdflib
from lxml import etree
from samples import document, import_text, propose

FORMULA, MARKUP, QUOTED, ESCAPE = "=1+1", "<b>R&D</b> unit", 'it\'s "x"', "red\x1b[31m\x9b0m"
LABELS = FORMULA, MARKUP, QUOTED, ESCAPE
LISTS = (["pairs"], ["search", "pump"], ["review"], ["coverage", "--by", "unused"], ["log"])


@pytest.fixture(autouse=True)
def hostile(thesaurus):
    import_text(thesaurus, "".join(f"{label}\n  BT pump\n\n" for label in LABELS))
    thesaurus.add(
        [document(f"{label}{n}", f"A pump {label}.", title=label) for n, label in enumerate(LABELS)]
    )
    propose(
        thesaurus, *[(label, "synonym", "blower") for label in LABELS], (ESCAPE, "similar", "x")
    )
    thesaurus.reject(FORMULA, "blower")


@pytest.mark.parametrize(
    "command", [*LISTS, ["show", "pump"], ["expand", "pump", "--for", "uspto"]]
)
def test_no_escape_reaches_a_terminal(cli, db, command):
    outcome = cli(command[0], db, *command[1:])
    assert outcome.status == 0 and outcome.out
    assert not {"\x1b", "\x9b"} & set(outcome.out + outcome.err)


@pytest.mark.parametrize(
    "command", [["pairs", "--status", "rejected"], ["search", "pump"], ["show", "pump"]]
)
def test_no_cell_of_a_listing_is_a_formula(cli, db, command):
    printed = cli(command[0], db, *command[1:], "--format", "csv").out
    cells = [cell for line in csv.reader(io.StringIO(printed)) for cell in line]
    assert f"'{FORMULA}" in cells and not [cell for cell in cells if cell.startswith("=")]


def test_exports_keep_the_labels_as_text(thesaurus, tmp_path):
    for name in "out.ttl", "out.rdf":
        thesaurus.export(file := tmp_path / name)
        labels = set(map(str, rdflib.Graph().parse(file).objects(None, rdflib.SKOS.prefLabel)))
        assert {FORMULA, MARKUP, QUOTED} <= labels
    thesaurus.export(file := tmp_path / "out.graphml")
    assert MARKUP in "".join(etree.parse(file).getroot().itertext())
    thesaurus.export(file := tmp_path / "out.xlsx")
    assert b"<f>" not in zipfile.ZipFile(file).read("xl/worksheets/sheet1.xml")
