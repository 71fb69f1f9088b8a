import pytest

from thesaurus.keys import term_key
from thesaurus.records import Document, Paragraph, Proposal, Term
from thesaurus.store.proposals import PAIRS, replace_proposals


@pytest.fixture
def add(thesaurus):
    """Add a document for each keyword: a text, or a text and its other fields."""

    def run(**texts):
        given = {name: (t, {}) if isinstance(t, str) else t for name, t in texts.items()}
        thesaurus.add(
            [
                Document(name, (Paragraph("abstract", "", text),), **fields)
                for name, (text, fields) in given.items()
            ]
        )

    return run


@pytest.fixture
def teach(thesaurus, tmp_path):
    """Import a thesaurus from its text."""

    def run(text, name="terms.txt"):
        (tmp_path / name).write_text(text, "utf-8")
        thesaurus.import_(tmp_path / name)

    return run


@pytest.fixture
def propose(thesaurus):
    """Store mined edges, each (a, type, b, confidence)."""

    def run(*edges):
        def term(label):
            return Term("en", term_key(label), label)

        proposals = [Proposal(term(a), term(b), kind, score) for a, kind, b, score in edges]
        replace_proposals(thesaurus.store, PAIRS, proposals)

    return run


@pytest.fixture
def found(thesaurus):
    return lambda *text, **options: [hit.id for hit in thesaurus.search(*text, **options)]
