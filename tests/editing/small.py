"""A small thesaurus with proposals, and ways to look at it."""

from thesaurus.keys import language_of, term_key
from thesaurus.records import Proposal, Term
from thesaurus.store import history, proposals

RELEASE = """\
devices
memory
  UF storage
  BT devices
  SC EG01
ROM
  BT memory
  RT RAM
RAM
  BT memory
batteries
  UF cell
  BT devices
biological cells
  UF cell
"""
MINED = [
    ("store unit", "synonym", "memory", 0.9),
    ("flash", "broader", "ROM", 0.8),
    ("accumulator", "synonym", "cell", 0.7),
    ("devices", "broader", "ROM", 0.6),
    ("bolt", "synonym", "screw", 0.5),
    ("flash", "broader", "storage", 0.45),
    ("flash", "broader", "memory", 0.4),
    ("RAM", "synonym", "ROM", 0.3),
    ("記憶装置", "similar", "メモリ", 0.2),
]


def proposal(a, kind, b, score=0.5, **evidence):
    first, second = (Term(language_of(a), term_key(label), label) for label in (a, b))
    return Proposal(first, second, kind, score, evidence=evidence)


def mine(thesaurus, *found):
    found = found or [proposal(*row) for row in MINED]
    proposals.replace_proposals(thesaurus.store, proposals.PAIRS, found)


def release(thesaurus, folder, text=RELEASE):
    (folder / "small.txt").write_text(text, "utf-8")
    thesaurus.import_(folder / "small.txt", source="small")


def populate(thesaurus, folder):
    release(thesaurus, folder)
    mine(thesaurus)


def state(thesaurus):
    return {table: thesaurus.store.rows(f"SELECT * FROM {table}") for table in history.TABLES}


def links(thesaurus, term):
    """What the thesaurus itself says of a term, without proposals."""
    return {(x.relation, x.term) for x in thesaurus.show(term)[0].links if x.concept}


def labels(thesaurus, term):
    return {x.label for x in thesaurus.show(term)[0].terms}


def waiting(thesaurus):
    return [(item.a, item.b) for item in thesaurus.queue(top=None).items]
