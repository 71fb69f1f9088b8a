"""A text as a Boolean query: a group of synonyms for each of its terms."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import pairwise

from thesaurus.errors import ThesaurusError
from thesaurus.keys import language_of, term_key
from thesaurus.release import running_form
from thesaurus.search.dialects import DIALECTS, Alternative, Dialect, System, words_of
from thesaurus.search.links import Link, links_from
from thesaurus.store import Store
from thesaurus.text import analyse
from thesaurus.text.analysis import Tag
from thesaurus.text.cleaning import clean, offsets

_LONGEST_TERM = 8  # tokens
_LONGEST_TEXT = 20_000  # characters
_KANA = re.compile("[ぁ-ゖ]$")  # as written, 送ら would miss 送る and 送り


@dataclass(frozen=True)
class BooleanQuery:
    query: str
    groups: list[list[str]]
    left_out: list[str]  # terms and synonyms for which the query had no room


def boolean_query(
    store: Store, text: str, system: System, most_groups: int, without: Collection[str]
) -> BooleanQuery:
    if len(text) > _LONGEST_TEXT:
        raise ThesaurusError(f"The text is over {_LONGEST_TEXT:,} characters. Give one claim.")
    dialect = DIALECTS[system]
    terms = list(_terms(store, text))
    counts = Counter(term_key(term) for term, _ in terms)
    groups: dict[str, list[Alternative]] = {}
    for term, links in terms:
        key = term_key(term)
        if key not in groups:
            groups[key] = _group(term, [k for k in links if not k.is_among(without)], dialect)
        if not groups[key]:
            raise ThesaurusError(
                f'{system} takes English, and the thesaurus has none for "{term}".'
            )
    if not groups:
        raise ThesaurusError("The text has no word to search for. Give some terms.")

    # The terms that the text repeats, and then the longer ones, say most about it.
    ranked = sorted(groups, key=lambda key: (-counts[key], -len(key)))
    kept = _fitted({key: groups[key] for key in ranked[:most_groups]}, dialect)
    if not kept:
        raise ThesaurusError(f"No term of the text is short enough for {system}.")
    ordered = [kept[key] for key in groups if key in kept]
    return BooleanQuery(
        dialect.write(ordered),
        [[one.term for one in group] for group in ordered],
        [one.term for key in groups for one in groups[key] if one not in kept.get(key, ())],
    )


def _terms(store: Store, text: str) -> Iterator[tuple[str, list[Link]]]:
    """Divide a text into the longest terms that the thesaurus knows, and single words."""
    lang = language_of(text)
    analysis = analyse([text], lang)
    tokens = analysis.tokens.tolist()
    starts, ends = offsets(text, [analysis.words[token] for token in tokens])
    searched = [bool(analysis.stems[token]) for token in tokens]

    def written(first: int, last: int) -> str:
        words = clean(text[starts[first] : ends[last]])
        return " ".join((words.replace("\n", "") if lang == "ja" else words).split())

    spans = {
        (first, last): term_key(written(first, last))
        for start, end in pairwise(analysis.sentence_bounds.tolist())
        for first in range(start, end)
        for last in range(first, min(first + _LONGEST_TERM, end))
        if searched[first] and searched[last]
    }
    links = links_from(store, set(spans.values()))
    nouns = analysis.tags == Tag.NOUN
    first = 0
    while first < len(tokens):
        reach = range(first, first + _LONGEST_TERM)
        last = max((i for i in reach if links.get(spans.get((first, i), ""))), default=first)
        # A lone kanji, such as the 部 of 制御部, belongs to the word in front of it.
        while lang == "ja" and last + 1 < len(tokens) and nouns[last] and nouns[last + 1]:
            if len(analysis.words[tokens[last + 1]]) > 1 < len(written(first, last)):
                break
            last += 1
        inflected = (
            lang == "ja" and analysis.tags[last] == Tag.VERB and _KANA.search(written(first, last))
        )
        if searched[first] and not inflected and words_of(term := written(first, last)):
            yield term, links.get(term_key(term), [])
        first = last + 1


def _group(term: str, links: list[Link], dialect: Dialect) -> list[Alternative]:
    """The term, then its synonyms from the strongest down."""
    group = {term_key(term): Alternative(term, 1.0)}
    for link in sorted(links, key=lambda link: (-link.strength, link.key)):
        label = " ".join(running_form(link.label).split())
        if link.relation in ("synonym", "translation") and words_of(label):
            group.setdefault(link.key, Alternative(label, link.strength))
    return [one for one in group.values() if dialect.japanese or language_of(one.term) == "en"]


def _fitted(groups: dict[str, list[Alternative]], dialect: Dialect) -> dict[str, list[Alternative]]:
    """As much as the system takes: every group's first term before any group's second."""
    kept: dict[str, list[Alternative]] = {}
    for place in range(min(max(map(len, groups.values())), dialect.most_words)):
        for key, group in groups.items():
            if place < len(group) and (place == 0 or key in kept):
                more = kept | {key: [*kept.get(key, ()), group[place]]}
                if dialect.takes(list(more.values())):
                    kept = more
    return kept
