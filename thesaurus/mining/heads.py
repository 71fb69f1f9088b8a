"""Placing a compound under the concept that its head names: "fuel pump" under "pumps"."""

from collections.abc import Iterator
from itertools import pairwise

from thesaurus.corpus.batches import read_batches
from thesaurus.corpus.vocabulary import Vocabulary, build_vocabulary
from thesaurus.keys import term_key
from thesaurus.records import Proposal, Term
from thesaurus.store import Store, documents, lookup
from thesaurus.text import analyse

MIN_DOCUMENTS = 3
# A compound must also be in one document of so many, which bounds the proposals of a large corpus.
RARITY = 5000
CONFIDENCE = 0.85

# A non-metal is no metal.
_NEGATIONS = frozenset(
    {"non", "anti", "pseudo", "quasi", "非", "不", "無", "未", "反", "脱", "擬似"}
)


def head_placements(store: Store, lang: str) -> list[Proposal]:
    """For each recurring compound that the thesaurus lacks, its longest head that it has."""
    known = {term.key for term in lookup.all_terms(store)}
    if not known:
        return []
    floor = max(MIN_DOCUMENTS, documents.count_by_language(store).get(lang, 0) // RARITY)
    nouns = build_vocabulary(lambda: read_batches(store, lang, "Placing compounds"), floor)
    new = [number for number, key in enumerate(nouns.keys) if key not in known]
    proposals = []
    for number, words in zip(new, _words([nouns.labels[n] for n in new], lang), strict=True):
        head = _head(words, known, nouns)
        if head is not None:
            a, b = (Term(lang, nouns.keys[n], nouns.labels[n]) for n in (number, head))
            evidence = {"signals": ["shared head"], "occurrences": int(nouns.occurrences[number])}
            proposals.append(Proposal(a, b, "broader", CONFIDENCE, evidence=dict(evidence)))
    return proposals


def _head(words: list[str], known: set[str], nouns: Vocabulary) -> int | None:
    """A head must be a noun in its own right: 部 and 性 end many compounds but name nothing."""
    for start in range(1, len(words)):
        key = term_key(" ".join(words[start:]))
        if words[start - 1].casefold() in _NEGATIONS:
            return None
        if len(key) > 1 and key in known and key in nouns.numbers:
            return nouns.numbers[key]
    return None


def _words(labels: list[str], lang: str) -> Iterator[list[str]]:
    if lang == "en":
        yield from map(str.split, labels)
        return
    analysis = analyse(labels, lang)
    words = [analysis.words[token] for token in analysis.tokens.tolist()]
    bounds = analysis.paragraph_bounds.tolist()
    yield from (words[start:end] for start, end in pairwise(bounds))
