import sys
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from thesaurus.errors import ThesaurusError
from thesaurus.keys import term_key
from thesaurus.text import analyse, english, neural
from thesaurus.text.analysis import Tag
from thesaurus.text.cleaning import clean
from thesaurus.text.english import tagger
from thesaurus.text.english.tokens import tokenise
from thesaurus.text.english.verbs import lemma

PIECES = """the a said first pump valve sensors holds is stored in of and , . ; ( ) - / ' 12a 3.5 mg
    FIG. E. coli vitro type A forming unit plurality <BR> ² ﬁ é μm | \\ _ 制御 😀""".split()  # noqa: SIM905
GAPS = [" ", " ", " ", "", "\n", "\0", "\ud800"]
PARAGRAPHS = st.lists(
    st.lists(
        st.tuples(st.sampled_from(PIECES), st.sampled_from(GAPS)).map("".join), max_size=40
    ).map("".join),
    max_size=4,
)


def words(text):
    analysis = analyse([text], "en")
    return [analysis.words[token] for token in analysis.tokens]


def stems(text):
    analysis = analyse([text], "en")
    return [analysis.stems[token] for token in analysis.tokens if analysis.stems[token]]


def terms(*paragraphs):
    analysis = analyse(paragraphs, "en")
    return [analysis.terms[term] for term in analysis.phrase_terms]


def triples(*paragraphs, parser="fast"):
    found = analyse(paragraphs, "en", parser)
    rows = zip(found.triple_phrases, found.triple_relations, found.triple_predicates, strict=True)
    return [
        (found.terms[found.phrase_terms[phrase]], found.relations[r], found.predicates[p])
        for phrase, r, p in rows
    ]


@pytest.mark.parametrize("word", ["arc_tangent", "1,3-butadiene", "CO2", "H.264", "IL-6", "3.5"])
def test_technical_words_stay_whole(word):
    assert words(f"Use {word}.") == ["Use", word, "."]


def test_search_matches_across_hyphens_case_and_inflection():
    assert stems("Boundary-Layers") == stems("boundary layer") == ["boundari", "layer"]
    assert stems("IL-6") == stems("il6")
    assert stems("wherein said 12 (thereof), of the 3.5") == []


def test_sentences_end_at_full_stops_but_not_at_abbreviations():
    text = "See FIG. 2, e.g. the pump. It runs at 37° C. The E. coli grow . then stop"
    starts = analyse([text], "en").sentence_bounds[:-1]
    assert [words(text)[start] for start in starts] == ["See", "It", "The", "then"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Said first housing 12a holds a plurality of pins (102).", ["housing", "pins"]),
        ("At least one suitable control valve V1 is open.", ["control valve"]),
        ("FIG. 1 shows an exemplary embodiment of the present invention.", []),
        ("The method of claim 1, as in U.S. Pat. No. 5,123,456 and US20090246809.", ["method"]),
        ("The peptide of SEQ ID NO: 4 (Smith et al., J. Biol. Chem. 12).", ["peptide"]),
        ("Add 10 mg of CO2 and 5 ml of 1,3-butadiene for 30 minutes.", ["CO2", "1,3-butadiene"]),
        ("Vitamin D prevents type 2 diabetes.", ["Vitamin D", "type 2 diabetes"]),
        ("An in vitro assay of E. coli.", ["in vitro assay", "E. coli"]),
        (
            "An image forming apparatus with an A/D converter.",
            ["image forming apparatus", "A/D converter"],
        ),
        (
            "A boundary-\nlayer sensor in the heat<BR>  exchanger.",
            ["boundary-layer sensor", "heat exchanger"],
        ),
        (
            "SEMICONDUCTOR MEMORY WITH A SENSE AMPLIFIER",
            ["SEMICONDUCTOR MEMORY", "SENSE AMPLIFIER"],
        ),
        ("A solution of 2-(4-chlorophenyl)ethanol.", ["solution"]),
        ("Met Ala Gly Ser Leu Val Lys Pro Thr Gly Ala Ser", []),
        ("The primer acgtacgtacgtacgt.", ["primer"]),
    ],
)
def test_phrases_are_clean_terms(text, expected):
    assert terms(text) == expected


def test_signs_and_boilerplate_are_tagged():
    tags = analyse(["The first housing 12a rotates."], "en").tags.tolist()
    assert tags == [Tag.FUNCTION, Tag.BOILERPLATE, Tag.NOUN, Tag.SIGN, Tag.VERB, Tag.PUNCTUATION]


def test_a_verb_after_a_reference_sign_is_not_a_counted_noun():
    assert terms("The controller 10 stores data.") == ["controller", "data"]


@pytest.mark.parametrize("case", [str, str.lower])
def test_links_give_subjects_objects_and_prepositions(case):
    text = "The controller 10 receives a plurality of images and videos from the memory."
    assert triples(case(text), "The signal is transmitted by an antenna.") == [
        ("controller", "subject", "receive"),
        ("images", "object", "receive"),
        ("videos", "object", "receive"),
        ("memory", "from", "receive"),
        ("signal", "subject", "transmit"),
        ("antenna", "by", "transmit"),
    ]


@pytest.mark.parametrize(
    "pair",
    ["Stored store", "applies apply", "passes pass", "transmitting transmit", "held hold",
     "heated heat", "rotating rotate", "controlled control", "filled fill", "bring bring",
     "coupled couple", "used use", "opened open", "exceed exceed", "limited limit"],
)  # fmt: skip
def test_lemmas(pair):
    form, expected = pair.split()
    assert lemma(form) == expected


@given(PARAGRAPHS)
def test_any_text_gives_a_consistent_analysis(paragraphs):
    found = analyse(paragraphs, "en")
    bounds = found.paragraph_bounds
    for paragraph, start, end in zip(paragraphs, bounds[:-1], bounds[1:], strict=True):
        covered = "".join(found.words[token] for token in found.tokens[start:end])
        assert covered == "".join(clean(paragraph).split())
    assert set(bounds) <= set(found.sentence_bounds)
    assert (np.diff(found.sentence_bounds) > 0).all()
    assert len(found.tags) == len(found.tokens)
    assert found.keys == [term_key(term) for term in found.terms]
    assert (found.phrase_starts[1:] >= found.phrase_ends[:-1]).all()
    for term, start, end in zip(
        found.phrase_terms, found.phrase_starts, found.phrase_ends, strict=True
    ):
        covered = "".join(found.words[token] for token in found.tokens[start:end])
        assert covered == found.terms[term].replace(" ", "")
    assert (found.tags[found.triple_tokens] == Tag.VERB).all()


@given(PARAGRAPHS)
def test_a_paragraph_does_not_depend_on_its_neighbours(paragraphs):
    assert terms(*paragraphs) == [term for text in paragraphs for term in terms(text)]
    assert triples(*paragraphs) == [triple for text in paragraphs for triple in triples(text)]


def test_packed_sums_choose_the_tag_that_plain_sums_do():
    model, _ = english._model()
    tokens = tokenise(["Light guides guide light, and the control means controls heated flows."])
    text, past = tagger.lay_out(tokens, model), 0
    for i in range(len(text.tags)):
        if text.tags[i] == tagger.UNDECIDED:
            features = tagger.describe(text.traits, text.words, i, past)
            scores = model.weights[[tagger.row_of(*pair) for pair in enumerate(features)]].sum(0)
            text.tags[i] = np.flatnonzero(scores == scores.max())[-1]
        past = tagger.remember(past, int(text.tags[i]))
    assert tagger.tag(tokens, model).tags.tolist() == text.tags.tolist()


@pytest.mark.parametrize("piece", ["pump ", "a-", "(", "x", "the pump holds water and ", "1,"])
def test_one_huge_sentence_gives_no_huge_term(piece):
    found = analyse([piece * (1_000_000 // len(piece))], "en")
    assert len(found.sentence_bounds) == 2
    assert all(len(term) < 30 for term in found.terms)


def test_the_neural_parser_replaces_the_links(monkeypatch):
    rows = [
        ("Water", "NOUN", "dobj", 4),
        ("and", "CCONJ", "cc", 0),
        ("oil", "NOUN", "conj", 0),
        ("we", "PRON", "nsubj", 4),
        ("heated", "VERB", "ROOT", 4),
    ]
    parsed = [
        SimpleNamespace(i=i, text=text, lower_=text.lower(), pos_=pos, dep_=dep)
        for i, (text, pos, dep, _) in enumerate(rows)
    ]
    for token, row in zip(parsed, rows, strict=True):
        token.head = parsed[row[3]]
    monkeypatch.setattr(neural, "parse", lambda *_: [parsed, parsed])
    found = triples("Water and oil we heated", "", "Water and\noil we heated", parser="neural")
    assert found == [("Water", "object", "heat"), ("oil", "object", "heat")] * 2


def test_a_missing_neural_parser_names_the_install_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "spacy", None)
    neural._model.cache_clear()
    with pytest.raises(ThesaurusError, match="spacy download en_core_web_sm"):
        analyse(["A pump."], "en", "neural")
