import random
import sqlite3

import networkx as nx
import pytest

from thesaurus.graph import checks


@pytest.mark.parametrize(
    "text, check, severity",
    [
        ("a\n  BT b\nb\n  BT c\nc\n  BT a\n", "cycle", "error"),
        ("a\n  BT a\n", "cycle", "error"),
        ("a\n  BT <absent>\n", "link-to-nothing", "error"),
        ("a\n  PT c\n  BT b\n", "several-preferred", "error"),
        ("a\n  BT b\n  RT c\nb\n  BT c\n", "related-ancestor", "warning"),
        ("a\n  BT b\n  RT b\n", "related-ancestor", "warning"),
        ("a\n  BT b\n  BT c\nb\n  BT c\n", "redundant-broader", "warning"),
        ("a\n  RT a\n", "self-link", "warning"),
        ("a\n  BT b\nb\n  DEPRECATED\n", "link-to-deprecated", "warning"),
        ("<1>\n  UF a\n  BT b\n", "no-preferred", "warning"),
        ("a <1>\n  BT b\nA <2>\n  BT b\n", "shared-preferred", "warning"),
        ("a\n  BT b\nc\n", "orphan", "warning"),
    ],
)
def test_each_fault_is_found_alone(load, cli, db, thesaurus, text, check, severity):
    load(text, format="tagged")
    assert [(p.check, p.severity) for p in thesaurus.check()] == [(check, severity)]
    outcome = cli("check", db)
    assert (outcome.status, check in outcome.out) == (severity == "error", True)


def test_a_sound_thesaurus_and_a_list_of_synonyms_have_no_problems(load, cli, db):
    load("a\n  BT b\n  BT c\nb\n  RT c\n")
    load("x, y\n", "synonyms.txt")
    assert cli("check", db, "--format", "json").json == []


def test_damage_is_an_error(load, thesaurus, cli, db):
    load("".join(f"term {n}\n  BT top\n" for n in range(300)))
    page, size = (
        thesaurus.store.value(sql)
        for sql in ("SELECT rootpage FROM sqlite_master WHERE name = 'terms'", "PRAGMA page_size")
    )
    thesaurus.close()
    with db.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * 100)
    outcome = cli("check", db)
    assert (outcome.status, "damage" in outcome.out) == (1, True)


def test_a_broken_foreign_key_is_an_error(thesaurus, db):
    connection = sqlite3.connect(db, isolation_level=None)
    connection.execute("INSERT INTO statements VALUES ('absent', '', '', '')")
    connection.close()
    assert [problem.check for problem in thesaurus.check()] == ["damage"]


@pytest.mark.parametrize("seed", range(10))
def test_distant_ancestors_agree_with_a_plain_search(monkeypatch, seed):
    monkeypatch.setattr(checks, "BLOCK", 3)
    rng = random.Random(seed)
    down = nx.DiGraph(sorted(rng.sample(range(25), 2)) for _ in range(40))
    expected = {(a, b) for a, child in down.edges for b in nx.descendants(down, child)}
    assert checks.distant_ancestors(down, [(a, b) for a in down for b in down]) == expected


def test_a_hierarchy_ten_thousand_deep(load, thesaurus):
    load("".join(f"t{n}\n  BT t{n - 1}\n  RT t{n // 2 - 1}\n" for n in range(2, 10_002)))
    assert len(thesaurus.check()) == 9_998  # t0 is outside the hierarchy
