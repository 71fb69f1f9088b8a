"""Small inputs that many tests share."""

from thesaurus.keys import term_key
from thesaurus.records import Document, Paragraph, Proposal, Term
from thesaurus.store import proposals


def document(id, text="", *, title="", abstract="", **metadata):
    fields = {"title": title, "abstract": abstract, "description": text}
    paragraphs = tuple(Paragraph(field, "", f"{text}\n") for field, text in fields.items() if text)
    return Document(id, paragraphs, **metadata)


def import_text(thesaurus, text, name="sample"):
    """Import JST-style tagged text."""
    file = thesaurus.store.path.with_name(f"{name}.txt")
    file.write_text(text, "utf-8")
    return thesaurus.import_(file)


def propose(thesaurus, *edges, origin=proposals.PAIRS, lang="en"):
    """Store (a, type, b) or (a, type, b, confidence) as mined edges."""

    def proposal(a, type, b, score=0.9):
        return Proposal(Term(lang, term_key(a), a), Term(lang, term_key(b), b), type, score)

    proposals.replace_proposals(thesaurus.store, origin, [proposal(*edge) for edge in edges])
