"""Finding the compounds, the particle that follows each, and the words that can be predicates."""

from dataclasses import dataclass

import numpy as np

from thesaurus.kernels import Bools, Ints, kernel
from thesaurus.text.analysis import Tag
from thesaurus.text.japanese import lexicon
from thesaurus.text.japanese import words as w
from thesaurus.text.japanese.tagging import tag_in_context
from thesaurus.text.japanese.tokens import Tokens

_NOUN, _VERB, _ADJECTIVE = Tag.NOUN.value, Tag.VERB.value, Tag.ADJECTIVE.value
_NUMBER, _SIGN, _BOILERPLATE = Tag.NUMBER.value, Tag.SIGN.value, Tag.BOILERPLATE.value
_LONGEST_TERM = 14  # tokens; longer runs are tables and sequence listings
_LONGEST_ASIDE = 60
_ASIDES = w.TRAILER | w.ASIDE | w.CLOSE | w.RANGE


@dataclass(frozen=True)
class Phrases:
    tokens: Tokens
    terms: list[str]
    ids: Ints  # into `terms`
    starts: Ints
    ends: Ints
    is_term: Bools
    followers: Ints  # the token that gives a phrase its role, past any signs and asides
    predicates: Bools  # for each token, whether it ends the stem of a predicate

    def marked(self) -> Ints:
        """The phrases that a case particle follows. The で of である is none."""
        kinds, after = (self.tokens.kinds.take(self.followers + n, mode="clip") for n in (0, 1))
        copula = (kinds & w.COPULA > 0) & (after & (w.ENDING | w.TOPIC) == w.ENDING)
        return np.flatnonzero((kinds & w.CASE > 0) & ~copula)


def find_phrases(tokens: Tokens) -> Phrases:
    kinds, tags = tokens.kinds, tokens.tags
    tag_in_context(kinds, tags)
    starts, ends = _compounds(kinds, tags)
    followers = _followers(kinds, tags, starts, ends)
    predicates = _predicates(kinds, tags)
    nominal = kinds[followers] & (w.COPULA | w.STOP | w.EDGE) > 0
    predicates[ends[nominal] - 1] = True
    others = _other_nouns(tokens, ends, followers)
    compound = np.arange(len(starts) + len(others)) < len(starts)
    order = np.argsort(np.append(starts, others), kind="stable")
    starts, ends, followers = (
        np.append(places, others + step)[order]
        for places, step in ((starts, 0), (ends, 1), (followers, 1))
    )
    texts, ids = tokens.texts(starts, ends)
    good = np.array([not lexicon.NOT_TERMS.fullmatch(text) for text in texts], bool)
    is_term = good[ids] & compound[order]
    return Phrases(tokens, texts, ids, starts, ends, is_term, followers, predicates)


def _other_nouns(tokens: Tokens, ends: Ints, followers: Ints) -> Ints:
    """The nouns outside compounds that have a particle to themselves: ことが, 5年に, 後で."""
    free = tokens.kinds & w.CASE > 0
    free[ends] = free[followers] = False
    found = np.flatnonzero(free) - 1
    kinds = tokens.kinds[found]
    noun = (kinds & (w.NOUN | w.FORMAL | w.UNIT) > 0) & (kinds & (w.PRONOUN | w.ASIDE) == 0)
    return found.compress(noun & ~np.isin(tokens.tags[found], (_VERB, _ADJECTIVE)))


@kernel
def _compounds(kinds: Ints, tags: Ints) -> tuple[Ints, Ints]:
    """The starts and ends of the runs of nouns, less what cannot start or end a term."""
    starts, ends = np.empty(len(kinds), np.int64), np.empty(len(kinds), np.int64)
    count, i = 0, 1
    while i < len(kinds):
        start, i = i, i + 1
        if tags[start] != _NOUN:
            continue
        while tags[i] == _NOUN and (not kinds[i] & w.SPACED or kinds[i] & kinds[i - 1] & w.LATIN):
            i += 1
        end = i
        while end > start and kinds[end - 1] & (w.TRAILER | w.JOINER):
            end -= 1
        if start < end and kinds[start] & w.SUFFIX and _NUMBER <= tags[start - 1] <= _SIGN:
            start += 1
        if start < end <= start + _LONGEST_TERM:
            starts[count], ends[count] = start, end
            count += 1
    return starts[:count], ends[:count]


@kernel
def _followers(kinds: Ints, tags: Ints, starts: Ints, ends: Ints) -> Ints:
    """In A、B(1)及びC2等を, all three get the を."""
    followers = np.empty(len(ends), np.int64)
    listed = False  # whether the phrase to the right is in a list, and not its last
    for phrase in range(len(ends) - 1, -1, -1):
        i, depth = ends[phrase], 0
        while i < ends[phrase] + _LONGEST_ASIDE and not kinds[i] & w.EDGE:
            kind = kinds[i]
            if kind & (w.OPEN | w.CLOSE) and not kind & w.QUOTE:
                depth += 1 if kind & w.OPEN else -1
                aside = depth >= 0
            elif kind & w.WITH:  # the last と of AとBとを and of Aと、Bと、を
                after = kinds[i + 1 + (kinds[i + 1] & w.COMMA > 0)]
                aside = after & (w.CASE | w.GENITIVE) > 0 and not after & w.TOPIC
            elif kind & w.COMMA:
                between_signs = tags[i - 1] == _SIGN and _NUMBER <= tags[i + 1] <= _SIGN
                aside = between_signs or kinds[i + 1] & w.CASE > 0
            else:
                aside = kind & _ASIDES > 0 or _NUMBER <= tags[i] <= _SIGN
            if not (aside or depth > 0):
                break
            i += 1
        after = i + (not kinds[i] & w.EDGE)
        while tags[after] == _BOILERPLATE or (after > i + 1 and kinds[after] & w.GENITIVE):
            after += 1
        joins = kinds[i] & w.AND > 0 or (listed and kinds[i] & w.COMMA > 0)
        listed = joins and phrase + 1 < len(ends) and starts[phrase + 1] == after
        followers[phrase] = followers[phrase + 1] if listed else i
    return followers


@kernel
def _predicates(kinds: Ints, tags: Ints) -> Bools:
    """Verbs and adjectives that are no mere auxiliaries, and nouns that act as they do."""
    found = np.empty(len(kinds), np.bool_)
    found[0] = found[-1] = False
    for i in range(1, len(kinds) - 1):
        kind, before, after = kinds[i], kinds[i - 1], kinds[i + 1]
        if tags[i] == _VERB or tags[i] == _ADJECTIVE:
            auxiliary = kind & w.MODAL and before & w.CASE and kinds[i - 2] & (w.FORMAL | w.GERUND)
            inner = not kind & w.PREDICATE and tags[i + 1] == tags[i]
            found[i] = not (auxiliary or inner)
        elif kind & (w.VERBAL | w.ADJECTIVAL) and after & (w.COMMA | w.TRAILER):
            found[i] = True
        else:
            pauses = after & w.GERUND > 0 and kinds[i + 2] & w.COMMA > 0  # で、 may be a copula
            nominal = kind & (w.NOUN | w.FORMAL | w.UNIT | w.NUMERAL) > 0
            found[i] = nominal and (pauses or after & (w.COPULA | w.STOP) > 0)
    return found
