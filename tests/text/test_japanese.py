import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from thesaurus.errors import ThesaurusError
from thesaurus.keys import term_key
from thesaurus.text import PARTICLE_SETS, analyse, neural
from thesaurus.text.analysis import Tag
from thesaurus.text.cleaning import clean, offsets


def terms(text):
    found = analyse([text], "ja")
    return [found.terms[term] for term in found.phrase_terms]


def triples_in(found):
    columns = found.triple_phrases, found.triple_relations, found.triple_predicates
    return [
        (found.terms[found.phrase_terms[noun]], found.relations[relation], found.predicates[verb])
        for noun, relation, verb in zip(*columns, strict=True)
    ]


def triples(text, parser="fast"):
    return triples_in(analyse([text], "ja", parser))


def words_in(found):
    return [found.words[word] for word in found.tokens]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("二酸化炭<BR>素の回収装置", "二酸化炭素 回収装置"),
        ("主制\n御装置と主制\r\n御装置", "主制御装置 主制御装置"),
        ("制御装置　温度センサ", "制御装置 温度センサ"),
        ("(57)【要約】（修正有）【課題】燃料電池【０００１】触媒層", "燃料電池 触媒層"),
        ("前記基板と該溶液と上記触媒と当該車両と各電極", "基板 溶液 触媒 車両 電極"),
        ("第１の電極と第二電極と複数の端子", "電極 電極 端子"),
        ("第３級アミン", "第3級アミン"),
        ("制御部１２ａと軸受（１２）と歯車▲１▼と電圧ＶＬ", "制御部 軸受 歯車 電圧"),
        ("ステップＳ１０１でＥＣＵ１０が動く", "ECU"),
        ("ＣＯ２とＨ２ＯとＡｌ２Ｏ３と排出CO₂", "CO2 H2O Al2O3 排出CO2"),
        ("1,3-ブタジエンと３次元画像と二次電池", "1,3-ブタジエン 3次元画像 二次電池"),
        ("Ｘ線管とＡ／Ｄ変換器と３Ｄプリンタ", "X線管 A/D変換器 3Dプリンタ"),
        ("３個の電極を１００℃で１０重量％", "電極"),
        ("センサ等と溶液中と容器内と端子間と画素毎と部材同士", "センサ 溶液 容器 端子 画素 部材"),
        ("車両用灯具と車間距離", "車両用灯具 車間距離"),
        ("動くことがある場合のためのもの", ""),
        ("本発明の実施形態の請求項１と図１と特許文献２の特徴", ""),
        ("ｺﾝﾋﾟｭｰﾀとコンピュ－タ", "コンピュータ コンピュータ"),
        ("切り欠き部と押しボタンの高さ", "切り欠き部 押しボタン 高さ"),
        ("異方性と嵌合部と再生可能エネルギー", "異方性 嵌合部 再生可能エネルギー"),
        ("基板，電極．触媒", "基板 電極 触媒"),
    ],
)
def test_terms_are_clean(text, expected):
    assert terms(text) == expected.split()


def test_a_latin_name_keeps_its_spaces():
    assert terms("これをmachine learningという。") == ["machine learning"]


@pytest.mark.parametrize("particle", PARTICLE_SETS["A"])
def test_every_particle_of_the_paper_gives_a_triple(particle):
    assert triples(f"お茶{particle}飲む。") == [("お茶", particle, "飲む")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("弁が制御された。", "弁 が 制御する"),
        ("装置を小型化することができる。", "装置 を 小型化する"),
        ("軸１２（図３参照）を係止した。", "軸 を 係止する"),
        ("空気を加圧して送る。", "空気 を 加圧する"),
        ("電極を有し、", "電極 を 有する"),
        ("硬度が高かった。", "硬度 が 高い"),
        ("溶媒は水である。", "溶媒 は 水だ"),
        ("容器内には水がある。", "容器 に ある"),
        ("電極と、を備える。", "電極 を 備える"),
        ("制御部は、センサが検出した温度を記憶する。", "制御部 は 記憶する"),
        ("制御部は、センサが検出した温度を記憶する。", "センサ が 検出する"),
    ],
)
def test_triples(text, expected):
    assert tuple(expected.split()) in triples(text)


def test_listed_nouns_share_their_link():
    found = triples("鉄、銅１及び前記第１の合金を加熱する。")
    assert found == [(noun, "を", "加熱する") for noun in ("鉄", "銅", "合金")]


def test_a_copula_is_no_particle_and_quantities_share_a_predicate():
    assert triples("溶媒は水であり、温度は２０度である。") == [
        ("溶媒", "は", "水だ"),
        ("温度", "は", "数値だ"),
    ]


def test_no_link_crosses_a_sentence():
    assert triples("水を。加熱する。") == []


def test_stems_are_dictionary_forms_of_content_words():
    found = analyse(["前記コンピューターがLEDsを動かした。"], "ja")
    stems = [found.stems[word] for word in found.tokens if found.stems[word]]
    assert stems == [term_key("コンピュータ"), "led", "動かす"]


def test_tags_sentences_and_offsets():
    text = "㍿の弁１２を開<BR>放する．次に閉じる"
    found = analyse(["", text, " "], "ja")
    starts, ends = offsets(text, words_in(found))
    verb = found.triple_tokens[0]
    assert text[starts[verb] : ends[verb]] == "開<BR>放"
    assert found.tags[verb - 3 : verb + 1].tolist() == [Tag.NOUN, Tag.SIGN, Tag.PARTICLE, Tag.VERB]
    assert found.paragraph_bounds.tolist() == [0, 0, len(starts), len(starts)]
    assert found.sentence_bounds.tolist() == [0, verb + 3, len(starts)]


@pytest.mark.parametrize("unit", ["ア", "a", "1", "(", "該", "atgc ", "弁を", "漢", "【", "1,"])
def test_a_long_run_of_anything_is_analysed(unit):
    found = analyse([unit * 20_000 + "。弁を開く"], "ja")
    assert triples_in(found)[-1] == ("弁", "を", "開く")
    assert max(map(len, found.terms)) < 400


def test_a_long_claim_keeps_its_links():
    found = triples("信号を送信する送信部と、" * 300 + "を備える装置")
    assert found.count(("信号", "を", "送信する")) == 300


PIECES = [
    *"弁をがはとの、。，．()【】「」 \n\0\ud800-ー・²㍿Ðｶﾞ該第1aN,'\u3099\u200b\u2028\x1c😀",
    *("<BR>", "制御", "する", "押し", "及び", "CO", "センサ", "高い", "である", "な", "等", "中"),
]
paragraphs = st.lists(st.lists(st.sampled_from(PIECES)).map("".join) | st.text(), max_size=4)


@given(paragraphs)
def test_the_arrays_agree_with_the_text(texts):
    found = analyse(texts, "ja")
    words = words_in(found)
    for text, (start, end) in zip(texts, pairwise(found.paragraph_bounds), strict=True):
        assert len("".join(words[start:end])) == len("".join(clean(text).split()))
    assert set(found.paragraph_bounds) <= set(found.sentence_bounds)
    assert (np.diff(found.sentence_bounds) > 0).all()
    assert (found.phrase_ends[:-1] <= found.phrase_starts[1:]).all()
    spans = zip(found.phrase_terms, found.phrase_starts, found.phrase_ends, strict=True)
    for term, start, end in spans:
        assert found.terms[term].replace(" ", "") == "".join(words[start:end])


@given(paragraphs)
def test_a_paragraph_does_not_depend_on_its_neighbours(texts):
    together = analyse(texts, "ja")
    apart = [analyse([text], "ja") for text in texts]
    assert triples_in(together) == [triple for found in apart for triple in triples_in(found)]
    assert together.tags.tolist() == [tag for found in apart for tag in found.tags]


def test_threads_do_not_disturb_each_other():
    texts = [f"弁{number}を開き、ポンプを止める。" * number for number in range(40)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(triples, texts)) == list(map(triples, texts))


def test_the_neural_parser_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "spacy", None)
    neural._model.cache_clear()
    with pytest.raises(ThesaurusError, match="install"):
        triples("弁を開く。", "neural")


def test_the_neural_parser_gives_the_same_forms():
    pytest.importorskip("ja_ginza")
    found = analyse(["", "水 を 流す。", "制御部１２は、装置を小型化する。"], "ja", "neural")
    assert triples_in(found)[1:] == [("制御部", "は", "小型化する"), ("装置", "を", "小型化する")]


def test_an_unknown_symbol_does_not_change_how_later_words_are_read():
    script = (
        "from thesaurus.text import analyse; analyse(['㊙☃ ⊕'], 'ja'); "
        "assert analyse(['制御'], 'ja').stems == ['制御']"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
