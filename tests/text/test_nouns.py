import pytest
from hypothesis import given
from hypothesis import strategies as st

from thesaurus.text import analyse_nouns

PIECES = {
    "en": "the |pump |embodiment |holds |in |vitro |amount |5 |mg |and |of |first |-|. ",
    "ja": "弁|手段|こと|場合|図|5|年|中|これ|と|、|を|が|に|及び|開く|。",
}


def links(found):
    columns = found.triple_phrases, found.triple_relations, found.triple_predicates
    return [
        (found.phrase_starts[p], found.terms[found.phrase_terms[p]], found.relations[r], verb)
        for p, r, verb in zip(*columns[:2], [found.predicates[v] for v in columns[2]], strict=True)
    ]


@pytest.mark.parametrize("lang", PIECES)
@given(data=st.data())
def test_terms_keep_their_links_when_the_other_nouns_go(lang, data):
    text = "".join(data.draw(st.lists(st.sampled_from(PIECES[lang].split("|")), max_size=30)))
    nouns = analyse_nouns([text], lang)
    every, terms = nouns.analysis, nouns.terms_only()
    assert (every.phrase_ends[:-1] <= every.phrase_starts[1:]).all()
    starts = every.phrase_starts[nouns.is_term].tolist()
    assert terms.phrase_starts.tolist() == starts
    assert links(terms) == [link for link in links(every) if link[0] in starts]
    assert set(terms.phrase_terms.tolist()) == set(range(len(terms.terms)))
