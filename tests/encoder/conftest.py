"""A stand-in encoder: a table with a vector for each word, in which synonyms share a row."""

import json
from importlib.util import find_spec

import numpy as np
import pytest

from thesaurus.records import Document, Paragraph

MEANINGS = ["car automobile", "brake stopper", "laser maser", "pump", "valve", "lens", "seed"]

collect_ignore_glob = [] if find_spec("onnxruntime") else ["test_*.py"]


def field(number, value):
    """One field of a protocol buffer, which spares the tests the onnx package."""

    def varint(n):
        return bytes([n & 127 | 128]) + varint(n >> 7) if n > 127 else bytes([n])

    if isinstance(value, int):
        return varint(number << 3) + varint(value)
    data = value.encode() if isinstance(value, str) else value
    return varint(number << 3 | 2) + varint(len(data)) + data


def look_up_network(table):
    def port(name, element_type):
        return field(1, name) + field(2, field(1, field(1, element_type)))

    node = field(1, "table") + field(1, "input_ids") + field(2, "states") + field(4, "Gather")
    weights = b"".join(field(1, size) for size in table.shape)
    weights += field(2, 1) + field(8, "table") + field(9, table.astype("<f4").tobytes())
    graph = field(1, node) + field(2, "words") + field(5, weights)
    graph += field(11, port("input_ids", 7)) + field(12, port("states", 1))
    return field(1, 8) + field(7, graph) + field(8, field(2, 13))


@pytest.fixture
def encoder(tmp_path):
    rows = {"[UNK]": -1} | {w: row for row, words in enumerate(MEANINGS) for w in words.split()}
    table = np.vstack([np.eye(len(MEANINGS)), np.zeros(len(MEANINGS))])[list(rows.values())]
    tokenizer = {
        "version": "1.0",
        "pre_tokenizer": {"type": "Whitespace"},
        "model": {
            "type": "WordLevel",
            "vocab": {word: number for number, word in enumerate(rows)},
            "unk_token": "[UNK]",
        },
    }
    folder = tmp_path / "encoder"
    (folder / "onnx").mkdir(parents=True)
    (folder / "tokenizer.json").write_text(json.dumps(tokenizer))
    (folder / "onnx/model.onnx").write_bytes(look_up_network(table))
    return folder


@pytest.fixture
def patents():
    texts = {
        "A": "a car with a brake",
        "B": "an automobile with a stopper",
        "C": "a laser with a lens",
        "D": "a pump with a valve",
        "E": "a seed",
    }
    return [
        Document(name, (Paragraph("abstract", "", text),), publication_date=f"{year}-01-01")
        for year, (name, text) in enumerate(texts.items(), 2001)
    ]


@pytest.fixture
def stocked(thesaurus, patents):
    thesaurus.add(patents)
    return thesaurus
