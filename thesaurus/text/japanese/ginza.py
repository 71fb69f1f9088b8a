"""GiNZA's choice of predicate, for the nouns, particles and predicates that the rules find."""

import numpy as np

from thesaurus.kernels import Ints
from thesaurus.text import neural
from thesaurus.text.japanese.phrases import Phrases


def choose_predicates(phrases: Phrases, marked: Ints) -> Ints:
    """For each of the marked phrases, the last token of its predicate's stem, or 0 for none."""
    tokens = phrases.tokens
    lengths = np.array([len(word.written) for word in tokens.words])[tokens.ids]
    token_at = np.repeat(np.arange(len(lengths)), lengths)  # white space does not count
    predicate_of = np.zeros(len(lengths), np.int64)  # by particle
    start = 0
    for document in neural.parse(tokens.text.split("\n"), "ja"):
        for word in document:
            head = word.head.head
            if word.dep_ == "case" and head.i > word.i:
                inside = token_at[start + head.idx : start + head.idx + len(head)]
                found = inside[phrases.predicates[inside]]
                predicate_of[token_at[start + word.idx]] = found.max(initial=0)
        start += len(document.text)
    return predicate_of[phrases.followers[marked]]
