import dataclasses
import os

import pytest

from thesaurus import Thesaurus
from thesaurus.errors import ThesaurusError
from thesaurus.records import Document, Paragraph
from thesaurus.search import encoder as module
from thesaurus.search.encoder import Encoder, opening
from thesaurus.search.results import MODELS, Filters


def ids(results):
    return [hit.id for hit in results]


def kept(thesaurus):
    return thesaurus.store.value("SELECT count(*) FROM vectors")


@pytest.fixture
def read(monkeypatch):
    """Every text that goes to the network."""
    texts, encode = [], Encoder._encode
    monkeypatch.setattr(Encoder, "_encode", lambda self, t: texts.append(t) or encode(self, t))
    return texts


@pytest.mark.parametrize("model", MODELS)
def test_finds_other_words_after_the_same_words(stocked, encoder, model):
    assert ids(stocked.search("car brake", model=model)) == ["A"]
    assert ids(stocked.search("car brake", model=model, encoder=encoder))[:2] == ["A", "B"]


def test_needs_no_word_in_common(stocked, encoder):
    assert ids(stocked.search("maser", encoder=encoder))[0] == "C"


def test_the_reasons_add_up(stocked, encoder):
    first, second, *_ = stocked.search("car brake", encoder=encoder)
    assert {"exact", "encoder"} <= {reason.relation for reason in first.reasons}
    assert sum(reason.share for reason in first.reasons) == pytest.approx(1)
    assert [(r.relation, r.share) for r in second.reasons] == [("encoder", pytest.approx(1))]


def test_filters_and_own_documents_stay_out(stocked, encoder):
    assert "B" not in ids(stocked.search("car", encoder=encoder, filters=Filters(before="2002")))
    assert not stocked.search("car", encoder=encoder, filters=Filters(before="1990")).hits
    assert ids(stocked.search(like=["A"], encoder=encoder))[0] == "B"
    assert not {"A", "C"} & {*ids(stocked.search(like=["A", "C"], encoder=encoder))}
    assert "A" not in stocked.search_many({"A": "car"}, encoder=encoder)["A"].ids


def test_a_run_agrees_with_single_searches(stocked, encoder):
    words = ["car", "pump lens", "maser", "automobile valve", "seed"]
    queries = {f"q{n}": words[n % len(words)] for n in range(70)}
    run = stocked.search_many(queries, encoder=encoder)
    for query in ("q0", "q1", "q33", "q67", "q69"):
        hits = stocked.search(queries[query], encoder=encoder)
        assert run[query].ids == ids(hits)
        assert run[query].scores == pytest.approx([hit.score for hit in hits], abs=1e-5)


def test_the_order_of_adding_changes_nothing(stocked, patents, encoder, tmp_path):
    with Thesaurus.open(tmp_path / "other.db", create=True) as other:
        for patent in reversed(patents):
            other.add([patent])
        queries = {"q": "automobile lens valve"}
        ours, theirs = (t.search_many(queries, encoder=encoder)["q"] for t in (stocked, other))
    assert ours.ids == theirs.ids
    assert ours.scores == pytest.approx(theirs.scores)


def test_one_document_is_enough(thesaurus, patents, encoder):
    thesaurus.add(patents[:1])
    assert ids(thesaurus.search("automobile", encoder=encoder)) == ["A"]


def test_a_text_is_encoded_once(stocked, patents, encoder, read):
    stocked.search("car", encoder=encoder)
    stocked.add([dataclasses.replace(patents[0], id="A2")])
    stocked.add([Document("F", (Paragraph("abstract", "", "a maser"),))])
    stocked.store.rows("UPDATE batches SET analyser = 'older'")
    assert stocked.reindex()
    read.clear()
    assert "F" in ids(stocked.search("laser", encoder=encoder))
    assert read == ["a maser", "laser"]


def test_a_vector_goes_with_the_last_document_that_has_its_text(stocked, patents, encoder):
    stocked.add([dataclasses.replace(patents[0], id="A2")])
    stocked.search("car", encoder=encoder)
    counts = [kept(stocked)]
    for document in ("A", "A2", "B"):
        stocked.remove(document)
        counts.append(kept(stocked))
    assert counts == [5, 5, 4, 3]


def test_encoding_resumes(stocked, encoder, monkeypatch, read):
    monkeypatch.setattr(module, "_SAVED_TOGETHER", 2)
    encode = Encoder.encode

    def interrupted(self, given):
        if read:
            raise KeyboardInterrupt
        return encode(self, given)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Encoder, "encode", interrupted)
        stocked.search("car", encoder=encoder)
    assert kept(stocked) == 2
    stocked.search("car", encoder=encoder)
    assert (kept(stocked), len(read)) == (5, 6)


def test_the_key_follows_the_files_and_not_the_folder(encoder):
    key = Encoder(str(encoder)).key
    moved = encoder.rename(encoder.with_name("moved"))
    assert Encoder(str(moved)).key == key
    tokenizer = moved / "tokenizer.json"
    tokenizer.write_text(tokenizer.read_text().replace("seed", "grain"))
    assert Encoder(str(moved)).key != key


def test_the_title_and_abstract_are_read_first():
    fields = "description", "claims", "abstract", "title"
    document = Document("X", tuple(Paragraph(name, "", name) for name in fields))
    assert opening(document).split() == list(reversed(fields))


def test_a_name_is_downloaded_once_with_telemetry_off(encoder, monkeypatch):
    import huggingface_hub as hub

    asked, cached = [], {}

    class Absent(Exception):
        pass

    def download(name, file):
        asked.append(name)
        if not (encoder / file).exists():
            raise Absent
        return cached.setdefault(file, str(encoder / file))

    monkeypatch.setattr("huggingface_hub.errors.RemoteEntryNotFoundError", Absent)
    monkeypatch.setattr(hub, "hf_hub_download", download)
    monkeypatch.setattr(hub, "try_to_load_from_cache", lambda _, file: cached.get(file))
    key = Encoder("maker/model").key
    assert set(asked) == {"maker/model"}
    asked.clear()
    assert (Encoder("maker/model").key, asked) == (key, [])
    assert os.environ["ORT_DISABLE_TELEMETRY"] == "1"


@pytest.mark.parametrize(
    ("file", "content", "message"),
    [
        ("tokenizer.json", None, "needs tokenizer.json"),
        ("onnx/model.onnx", None, "needs tokenizer.json and model.onnx"),
        ("tokenizer.json", "{", "not a sentence encoder"),
        ("onnx/model.onnx", "version https://git-lfs", "not a sentence encoder"),
    ],
)
def test_a_damaged_folder_is_named(stocked, encoder, file, content, message):
    (encoder / file).unlink()
    if content:
        (encoder / file).write_text(content)
    with pytest.raises(ThesaurusError, match=message) as raised:
        stocked.search("car", encoder=encoder)
    assert "\n" not in str(raised.value)


def test_a_missing_folder_or_extra_is_named(stocked, tmp_path, monkeypatch):
    with pytest.raises(ThesaurusError, match="no such folder"):
        stocked.search("car", encoder=tmp_path / "absent")
    monkeypatch.setattr(module, "find_spec", lambda _: None)
    with pytest.raises(ThesaurusError, match=r"patent-thesaurus\[encoder\]"):
        stocked.search("car", encoder="maker/model")


def test_the_commands(stocked, db, encoder, cli, tmp_path):
    assert "(encoder:" in cli("search", db, "car", "--encoder", encoder, "--explain").out
    queries, qrels = tmp_path / "queries.jsonl", tmp_path / "qrels"
    queries.write_text('{"id": "q", "text": "car"}\n')
    qrels.write_text("q 0 B 1\n")
    assert "q Q0 B 2" in cli("search", db, "--queries", queries, "--encoder", encoder).out
    rows = cli("evaluate", db, queries, qrels, "--encoder", encoder, "--format", "json").json
    assert [(r["model"], r["map"]) for r in rows[-2:]] == [
        ("default", 0),
        ("default + encoder", 0.5),
    ]
