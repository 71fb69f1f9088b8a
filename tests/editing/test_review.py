import csv
from io import BytesIO

import pytest
import typer
from editing.small import MINED, labels, links, mine, proposal, state, waiting
from xlsxwriter import Workbook

from thesaurus.commands.keyboard import Review
from thesaurus.graph.queue import Selection
from thesaurus.importers.files import Source
from thesaurus.importers.tables import read_sheets
from thesaurus.store.proposals import HEADS, replace_proposals


def test_the_queue_weighs_confidence_and_gain_and_is_paged(small):
    mine(
        small,
        proposal("rare", "broader", "ROM", 0.9, occurrences=2),
        proposal("common", "broader", "ROM", 0.7, occurrences=500),
        proposal("unsure", "broader", "ROM", 0.1, occurrences=900),
        proposal("RAM", "similar", "ROM", 0.8, occurrences=900),
        proposal("paper", "analogy", "ROM", 0.3, occurrences=900),
    )
    assert [a for a, _ in waiting(small)] == ["common", "rare", "RAM", "unsure", "paper"]
    page = small.queue(offset=1, top=2)
    assert (page.total, [(x.gain, x.new) for x in page.items]) == (5, [(2, ["rare"]), (0, [])])


def test_the_queue_follows_decisions_undo_and_mining(small):
    small.accept("bolt", "screw", "related")
    assert len(waiting(small)) == len(MINED) - 1
    small.undo()
    before = waiting(small)
    assert len(before) == len(MINED)
    small.reject(*before[0])
    assert waiting(small) == before[1:]
    small.undo()
    assert waiting(small) == before
    mine(small, proposal("nut", "similar", "washer"))
    assert waiting(small) == [("nut", "washer")]


def test_a_pair_that_two_methods_propose_goes_by_the_surer(small):
    replace_proposals(small.store, HEADS, [proposal("bolt", "broader", "screw", 0.85)])
    assert [x.relation for x in small.queue(Selection(term="bolt")).items] == ["broader"]
    small.reject_all(Selection(max_confidence=0.5))
    small.accept("bolt", "screw")
    assert links(small, "bolt") == {("broader", "screw")}
    assert small.queue(Selection(term="bolt")).total == 0


def test_one_key_a_decision(small, monkeypatch, capsys):
    keys = iter("r" "u" "a" "tr" "a1" "a" "s" "n2" "q")  # fmt: skip
    monkeypatch.setattr(typer, "getchar", lambda: next(keys))
    Review(small, Selection()).run()
    assert "store unit" in labels(small, "memory")
    assert links(small, "flash") == {("related", "ROM")}
    assert "accumulator" in labels(small, "batteries")
    assert small.log()[0].summary == 'Mark "screw" as not a term'
    assert ("devices", "ROM") in waiting(small)
    assert "Refused: That would make a cycle" in capsys.readouterr().out


def read(path):
    if path.suffix == ".xlsx":
        return [
            row.cells for row in next(read_sheets(Source(path.name, BytesIO(path.read_bytes()))))
        ]
    return list(csv.reader(path.read_text("utf-8-sig").splitlines()))


def write(path, rows):
    if path.suffix == ".xlsx":
        with Workbook(path, {"strings_to_formulas": False}) as book:
            sheet = book.add_worksheet()
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    else:
        with path.open("w", encoding="cp932", newline="") as file:
            csv.writer(file, delimiter=";").writerows(rows)


@pytest.mark.parametrize("name", ["sheet.csv", "sheet.xlsx"])
def test_a_round_trip(small, cli, db, tmp_path, name):
    mine(small, *(proposal(*row) for row in MINED), proposal("=1+1", "broader", "ROM", 0.1))
    path, before = tmp_path / name, state(small)
    assert cli("review", db, "--export", path).status == 0
    assert "may hold verdicts" in cli("review", db, "--export", path).err
    rows = read(path)
    assert path.suffix == ".xlsx" or rows[-1][1] == "'=1+1"
    verdicts = {1: "Accept", 2: "y", 3: "accept", 5: "b is not a term", 9: "却下", 10: "accept"}
    for number, verdict in verdicts.items():
        rows[number][0] = verdict
    rows[2][2], rows[3][4] = "narrower", "small:batteries"
    write(path, rows)
    assert "Change 1: Judge 6 proposals" in cli("review", db, "--apply", path).out
    assert links(small, "ROM") >= {("broader", "flash"), ("narrower", "=1+1")}
    assert "accumulator" in labels(small, "batteries")
    assert len(waiting(small)) == 4
    assert small.apply_review(path).change is None
    small.undo()
    assert state(small) == before


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("maybe,flash,broader,ROM", "not a verdict"),
        ("accept,flash,wider,ROM", "not a relation"),
        ("accept,flsh,broader,ROM", "Did you mean"),
        ("accept,devices,broader,ROM", "cycle"),
        ("accept,accumulator,synonym,cell", "several concepts"),
        ("reject,screw,synonym,bolt", "another verdict at line 2"),
    ],
)
def test_a_bad_row_names_its_line_and_changes_nothing(small, cli, db, tmp_path, row, message):
    path, before = tmp_path / "sheet.csv", state(small)
    path.write_text(f"verdict,a,relation,b\naccept,bolt,synonym,screw\n{row}\n")
    outcome = cli("review", db, "--apply", path)
    assert outcome.status == 1 and "line 3" in outcome.err and message in outcome.err
    assert state(small) == before


def test_without_a_terminal_review_lists_the_queue(small, cli, db):
    assert "store unit" in cli("review", db).out
    (item,) = cli("review", db, "--term", "accumulator", "--format", "json").json
    assert list(item["choices"]["cell"]) == ["small:batteries", "small:biological cells"]
