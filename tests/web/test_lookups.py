from samples import import_text, propose

RECORDS = """\
devices
  NT memory
  NT batteries
memory
  UF memory unit
  NT flash memory
zeolite
apples
半導体
  読み ハンドウタイ
"""


def test_suggestions_put_the_exact_term_first_and_name_each_concept_once(thesaurus):
    import_text(thesaurus, RECORDS)
    propose(thesaurus, ("memory card", "broader", "memory"))

    def suggested(typed):
        return [(match.term, bool(match.concept)) for match in thesaurus.suggest(typed)]

    assert suggested("Memories") == suggested("mem")
    assert suggested("mem") == [("memory", True), ("flash memory", True), ("memory card", False)]
    assert suggested("batteri") == [("batteries", True)]
    assert suggested("はんどう") == suggested("導体") == [("半導体", True)]
    assert suggested(" ") == suggested("%") == []
    assert thesaurus.suggest("memory u")[0].name == "memory"


def test_the_hierarchy_is_paged_and_follows_edits(thesaurus):
    import_text(thesaurus, RECORDS)
    level = thesaurus.hierarchy(top=2)
    assert level.total == 4
    assert [(x.name, x.narrower) for x in level.items] == [("devices", 2), ("apples", 0)]
    assert [x.name for x in thesaurus.hierarchy(offset=2).items] == ["zeolite", "半導体"]
    thesaurus.deprecate("memory")
    thesaurus.rename("batteries", "storage cells")
    below = thesaurus.hierarchy(level.items[0].concept).items
    assert [x.name for x in below] == ["flash memory", "storage cells"]
    assert thesaurus.hierarchy().total == 4


def test_a_trail_leads_down_from_the_top_and_survives_a_cycle(thesaurus):
    import_text(thesaurus, RECORDS + "hen\n  BT egg\negg\n  BT hen\n")
    flash, hen = (thesaurus.show(term)[0].concept for term in ("flash memory", "hen"))
    assert [x.name for x in thesaurus.trail(flash)] == ["devices", "memory"]
    assert thesaurus.trail(hen)[-1].name == "egg"


def test_a_missing_compound_is_offered_its_longest_head_first(thesaurus):
    import_text(thesaurus, RECORDS)
    assert [x.name for x in thesaurus.places("NAND flash memory")] == ["flash memory", "memory"]
    assert [x.name for x in thesaurus.places("酸化物半導体")] == ["半導体"]
