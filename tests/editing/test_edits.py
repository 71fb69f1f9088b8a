import pytest
from editing.small import labels, links, release, state, waiting


def test_edits_outlive_a_new_release(small, tmp_path):
    small.rename("memory", "data store")
    small.remove_term("memory", "storage")
    small.remove_edge("RAM", "related", "ROM")
    small.add_term("ROM", "読み出し専用メモリ", reading="ヨミダシセンヨウメモリ")
    release(small, tmp_path)
    assert labels(small, "memory") == {"data store", "memory"}
    assert links(small, "ROM") == {("broader", "data store")}
    assert small.show("ROM", lang="ja")[0].term == "読み出し専用メモリ"


def test_renaming_back(small):
    small.rename("memory", "storage")
    small.rename("storage", "memory")
    assert small.show("storage")[0].term == "memory"
    assert small.rename("memory", "memory").change is None


def test_merge_moves_everything(small):
    small.merge("memory", "devices")
    assert labels(small, "storage") == {"devices", "memory", "storage"}
    assert links(small, "devices") == {("narrower", x) for x in ("ROM", "RAM", "batteries")}
    assert small.show("devices")[0].categories == ["EG01"]
    assert small.show("small:memory")[0].deprecated


def test_deprecating_keeps_narrower_concepts_in_the_hierarchy(small):
    small.deprecate("memory")
    assert ("broader", "devices") in links(small, "ROM")
    assert small.show("small:memory")[0].deprecated


def test_placing(small):
    small.place("cache", "under", "memory")
    small.place("EPROM", "beside", "ROM")
    small.place("tools", "beside", "devices")
    small.place("read-only memory", "synonym", "ROM")
    assert links(small, "cache") == links(small, "EPROM") == {("broader", "memory")}
    assert small.show("cache")[0].categories == ["EG01"]
    assert links(small, "tools") == {("coordinate", "devices")}
    assert "read-only memory" in labels(small, "ROM")


def test_a_qualifier_gives_a_word_another_meaning(small):
    made = small.add_concept("memory (psychology)", categories=["PS01"]).concept
    assert small.add_term("memory (psychology)", "recall").concept == made
    assert len(small.show("memory")) == 2


def test_not_a_term(small):
    before = waiting(small)
    small.not_a_term("flashes")
    assert waiting(small) == [pair for pair in before if "flash" not in pair]
    small.not_a_term("flash", restore=True)
    assert waiting(small) == before


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["add-edge", "devices", "broader", "ROM"], "devices < ROM < memory < devices"),
        (["add-edge", "ROM", "narrower", "memory"], "memory < ROM < memory"),
        (["place", "devices", "under", "RAM"], "cycle"),
        (["merge", "ROM", "devices"], "devices < memory < devices"),
        (["merge", "memory", "storage"], "Name two"),
        (["add-edge", "memory", "related", "storage"], "Both ends"),
        (["remove-edge", "ROM", "broader", "devices"], "no edge"),
        (["deprecate", "cell"], "small:batteries"),
        (["rename", "memry", "x"], "Did you mean: memory"),
        (["remove-term", "memory", "memory"], "Rename"),
        (["remove-term", "ROM", "ROM"], "only term"),
        (["remove-term", "memory", "storge"], "Did you mean: storage"),
        (["add-concept", "Storage"], "already"),
        (["add-concept", "new", "--broader", "nothing"], "No concept"),
        (["deprecate", "a\udcff"], "stray byte"),
        (["add-term", "ROM", " "], "empty"),
        (["add-term", "ROM", "a\x1b[2J"], "control"),
        (["add-term", "ROM", "x", "--lang", "english"], "language code"),
        (["not-a-term", "bolt", "ROM"], "in the thesaurus"),
    ],
)
def test_a_refused_edit_says_why_and_changes_nothing(small, cli, db, arguments, message):
    before = state(small)
    outcome = cli("edit", db, *arguments)
    assert outcome.status == 1 and message in outcome.err and outcome.err.count("\n") == 1
    assert state(small) == before and small.log() == []
