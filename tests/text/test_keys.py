import pytest

from thesaurus.keys import language_of, term_key

SAME = """コンピュータ/コンピューター/ｺﾝﾋﾟｭｰﾀｰ/コンピュ－タ,
    ユーザーデータ/ユーザデータ/ユーザ・データ,
    ヴァルブ/バルブ, ソフトウェア/ソフトウエア, インターフェース/インタフェイス, ワイヤー/ワイア,
    ディジタル/デジタル, フィルム/フイルム, メモリー/メモリ, 取り付け部/取付け部/取付部,
    組み合わせ/組合せ, 大当たり/大当り, 押しボタン/押ボタン, ＬＥＤ素子/led素子,
    Non-volatile Memories/nonvolatile memory/NONVOLATILE MEMORIES, matrices/matrix,
    analyses/analysis, lenses/lens, gases/gas, LEDs/LED/leds, ICs/IC/ics, CPUs/cpu, ECUs/ECU,
    caches/cache, switches/switch, dies/die, buses/bus, fuses/fuse, ligases/ligase, lathes/lathe,
    colour filters/color filter, optical fibres/optical fiber, polarisers/polarizer,
    aluminium sulphate/aluminum sulfate, signalling/signaling"""
DIFFERENT = """ビール/ビル, シリコーン/シリコン, ディスク/デスク, カバー/カバ, 生き物/生物,
    立ち上げ/立ち上がり, 組合せ/組合, 1-2/12, CMOS/CMO, HTTPS/HTTP, means/mean, news/new,
    optics/optic, bases/basis, prise/prize, four/for"""


@pytest.mark.parametrize("variants", SAME.split(","))
def test_variants_share_a_key(variants):
    assert len(set(map(term_key, variants.strip().split("/")))) == 1


@pytest.mark.parametrize("pair", DIFFERENT.split(","))
def test_different_words_keep_their_keys(pair):
    assert len(set(map(term_key, pair.strip().split("/")))) == 2


@pytest.mark.parametrize(
    ("text", "lang"),
    [("LED素子", "ja"), ("a 10 µm gap", "en"), ("the word 弁 means a valve", "en")],
)
def test_language(text, lang):
    assert language_of(text) == lang
