"""Words that patents use in a way of their own, or that the dictionary does not tell apart."""

import re


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Never part of a term, wherever they stand.
BOILERPLATE = _words("前記 上記 該 当該 各 第 下記 前述 上述 後述 所定 各種")
FORMAL_NOUNS = _words(
    """こと もの 場合 ため 為 とき 際 など 等 毎 ごと 同士 どうし それぞれ 各々 夫々 以上 以下 未満
    以外 以内 以降 以後 以前 ら たち 全て すべて 自体 自身 あたり 当たり 当り 通り とおり いずれ"""
)
ASIDES = _words("など 等 のみ だけ 毎 ごと 同士 どうし それぞれ 各々 夫々 ら たち 自体 自身 全て")
CONJUNCTIONS = _words("及び および 又は または 並びに ならびに 若しくは もしくは 或いは あるいは")
TRAILERS = _words("中 内 間 上 下 外 時 後 前 側 用 的 付近 近傍 全体 程度 済み 向け")
LIGHT_VERBS = _words("する できる 出来る 可能 自在 いたす")
MODALS = _words("できる 出来る よい 良い いい 構う かまう")
ADNOMINAL_PARTICLES = _words(
    """の という といった とかいう における に関する に対する による にあたる っていう ていう"""
)

# After a number.
UNITS = _words("% °C 重量 質量 体積 モル 部 倍 個 本 枚 つ 回 種 種類 番 番目 分 秒 時間 日 度")
COUNTED = _words("次元 次 軸 輪 相 値 価 級 族 元 重 進 極 層 端子 員 方 点 色 眼 液 波長")

# Whole phrases that are about the patent, or too vague to be terms.
NOT_TERMS = re.compile(
    """本?(?:発明|考案|開示|願|出願|明細書)(?:者|人|品|例)? | 本願.* | 本(?:技術|例|形態|態様)
    | [本一同両他]?(?:実施|変形|比較|参考|従来)(?:形態|態様|例|技術)? (?<!変形)(?<!比較)
    | 請求項.* | 請求 | 非?特許(?:文献|請求|公報|出願)? | 特[開願表公].* | 号?公報 | 先行技術(?:文献)?
    | 図 | 同図 | 選択図 | 図面 | 図示.* | 不図示 | 表 | 式 | 化 | 項 | 符号 | 段落 | 要約 | 修正有?
    | 課題 | 解決手段 | 特徴 | 記載 | 形態 | 一?態様 | 一?例 | 具体例 | 参照 | 説明 | ステップ
    | 複数[個本枚]? | 一対 | 一方 | 他方 | 双方 | 両方 | 両者 | 一部 | 他 | 次 | 任意 | 一つ | 多く
    | [ぁ-ゖー] | [ァ-ー] | [ぁ-ゖ]*[っゃゅょ] | [一二三四五六七八九十百千万〇]+""",
    re.VERBOSE,
)

STOP_WORDS = _words(
    """ある いる なる よる おく いう 有る 行う 有する 備える 含む 係る 用いる 示す 得る ない よい
    発明 考案 課題 解決 手段 要約 図 請求 項 記載 特徴 提供 実施 形態 本 複数 修正有
    a an and are as at be by for from in is of on or the to with"""
)
