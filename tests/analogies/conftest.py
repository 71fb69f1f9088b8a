import pytest

from thesaurus.records import Document, Paragraph

METALS = ["zinc", "copper", "nickel", "cobalt", "silver", "barium"]
SENSED = ["pressure", "humidity", "torque", "voltage", "vibration"]
PARTS = ["入力", "出力", "制御", "駆動", "検出"]


@pytest.fixture(scope="session")
def as_documents():
    def make(texts):
        return [
            Document(f"D{n}", (Paragraph("description", "", text),)) for n, text in enumerate(texts)
        ]

    return make


@pytest.fixture(scope="session")
def corpus(as_documents):
    texts = []
    for ending in "", " again", " twice":
        texts += [f"The {m} chloride is mixed with the {m} sulfate{ending}." for m in METALS]
        texts += [f"The {s} is measured by the {s} sensor{ending}." for s in SENSED]
    for verb in "送る", "受ける", "変える":
        texts += [f"前記{part}部１２は{part}信号を{verb}。" for part in PARTS]
    return as_documents(texts)


@pytest.fixture
def mined(thesaurus, corpus):
    thesaurus.add(corpus)
    thesaurus.mine("analogies")
    return thesaurus
