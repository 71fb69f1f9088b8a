"""The terms of a text, and where each is mentioned."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from thesaurus.arrays import owners
from thesaurus.kernels import Bools, Ints
from thesaurus.keys import term_key
from thesaurus.mining.analogies.arrays import numbered, variety
from thesaurus.mining.analogies.forms import written
from thesaurus.mining.analogies.text import CONTINUES, OPENS, OUTSIDE, Text
from thesaurus.records import Term
from thesaurus.text.analysis import Tag
from thesaurus.text.interning import hash_spans, number_hashes

_MOST_KEYED = 120_000  # words; the rest of a large corpus's are too rare to repay the time


@dataclass(frozen=True)
class Mentions:
    """Noun phrases and, in a glossary entry, the headword and the other content words."""

    text: Text
    words: list[str]  # one spelling for each word, in lower case; most frequent first
    stream: Ints  # the text, into `words`
    starts: Ints
    ends: Ints
    sentences: Ints
    terms: Ints  # for each mention, its term
    headwords: Bools

    @cached_property
    def documents(self) -> Ints:
        """For each term, how many documents have it."""
        return variety(self.terms, self.text.sources[self.sentences])

    @cached_property
    def nominal(self) -> Bools:
        return np.asarray(self.text.phrases[self.starts] != OUTSIDE)

    @cached_property
    def usual(self) -> Ints:
        """For each term, a mention in its commonest written form."""
        forms, firsts = number_hashes(_hashes(self.text.tokens, self.starts, self.ends))
        by_count = firsts[np.argsort(-np.bincount(forms), kind="stable")]
        return by_count[np.unique(self.terms[by_count], return_index=True)[1]]

    def spellings(self, terms: Ints) -> list[str]:
        """Each term's words, with a space between them in any language."""
        return _phrases(self.words, self.stream, *self._spans(terms))

    def named(self, terms: Ints) -> list[Term]:
        spaced = _phrases(self.text.words, self.text.tokens, *self._spans(terms))
        labels = [written(label, self.text.lang) for label in spaced]
        return [Term(self.text.lang, term_key(label), label) for label in labels]

    def _spans(self, terms: Ints) -> tuple[Ints, Ints]:
        return self.starts[self.usual[terms]], self.ends[self.usual[terms]]


def find_mentions(text: Text) -> Mentions:
    words, stream = _plain_words(text)
    entries = _glossary_entries(text)
    marks = _with_entry_words(text, entries) if entries.any() else text.phrases
    starts = np.flatnonzero(marks == OPENS)
    ends = np.flatnonzero((marks != OUTSIDE) & (np.append(marks[1:], OUTSIDE) != CONTINUES)) + 1
    sentences = owners(np.searchsorted(starts, text.bounds))
    terms, _ = number_hashes(_hashes(stream, starts, ends))
    headwords = entries[sentences] & (starts == text.bounds[sentences])
    return Mentions(text, words, stream, starts, ends, sentences, terms, headwords)


def _plain_words(text: Text) -> tuple[list[str], Ints]:
    """Make one word of those that share a key, such as "Layers" and "layer"."""
    counts = np.bincount(text.tokens, minlength=len(text.words))
    keyed = [word.lower() for word in text.words]
    for i in np.argsort(-counts, kind="stable")[:_MOST_KEYED].tolist():
        keyed[i] = term_key(text.words[i]) or keyed[i]
    keys, numbers = numbered(keyed)
    order = np.argsort(-np.bincount(numbers, counts, len(keys)), kind="stable")
    inflected = [word.lower() != key for word, key in zip(text.words, keyed, strict=True)]
    preferred = np.lexsort((-counts, np.logical_and(inflected, text.lang == "en")))
    spellings = preferred[np.unique(numbers[preferred], return_index=True)[1]]
    words = [text.words[i].lower().replace("_", " ") for i in spellings[order].tolist()]
    return words, np.argsort(order).astype(np.int32)[numbers][text.tokens]


def _glossary_entries(text: Text) -> Bools:
    """The documents of one sentence and no full stop, if most are such: a word and its meaning."""
    documents = text.sentences[:, 0]
    closed = np.array([word in ".?!" for word in text.words], np.bool_)
    alone = np.bincount(documents)[documents] == 1
    entries = alone & ~closed[text.tokens[text.bounds[1:] - 1]]
    return np.asarray(entries & (text.lang == "en" and 2 * entries.sum() > len(text.documents)))


def _with_entry_words(text: Text, entries: Bools) -> Ints:
    """A headword runs into its definition, and either may be a verb or an adjective."""
    marks = text.phrases.copy()
    inside = np.repeat(entries, np.diff(text.bounds))
    marks[inside & (marks == OUTSIDE) & (text.tags <= Tag.ADVERB)] = OPENS
    firsts = text.bounds[:-1][entries]
    marks[firsts] = OPENS
    hyphen = inside & np.array([word == "-" for word in text.words])[text.tokens]
    hyphen[firsts] = hyphen[text.bounds[1:] - 1] = False
    at = np.flatnonzero(hyphen)
    marks[at - 1] = np.where(marks[at - 1] == OUTSIDE, OPENS, marks[at - 1])
    marks[at] = marks[at + 1] = CONTINUES
    tied = np.append(hyphen | np.roll(hyphen, 1), False)
    untied = np.flatnonzero(~tied)
    after = untied[np.searchsorted(untied, firsts, "right")]
    after = after[after < len(marks)]
    marks[after[marks[after] == CONTINUES]] = OPENS
    return marks


def _hashes(tokens: Ints, starts: Ints, ends: Ints) -> Ints:
    tokens = tokens.view()
    tokens.flags.writeable = False  # the form that the analysers have compiled the kernel for
    return hash_spans(tokens, starts, ends)


def _phrases(words: list[str], tokens: Ints, starts: Ints, ends: Ints) -> list[str]:
    return [
        " ".join([words[token] for token in tokens[start:end].tolist()])
        for start, end in zip(starts.tolist(), ends.tolist(), strict=True)
    ]
