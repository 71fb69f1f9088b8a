"""Words that patents use in a way of their own, or that the dictionary does not tell apart."""

import re


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Never part of a term, wherever they stand.
BOILERPLATE = _words(
    "前記 上記 該 当該 各 第 下記 前述 上述 後述 所定 各種 第一 第二 第三 複数 複数個"
)
FORMAL_NOUNS = _words(
    """こと もの 場合 ため 為 とき 際 など 等 毎 ごと 同士 どうし それぞれ 各々 夫々 以上 以下 未満
    以外 以内 以降 以後 以前 ら たち 全て すべて 自体 自身 あたり 当たり 当り 通り とおり いずれ
    等々 何れ その他 その後 ほか 旨 否 虞 おそれ 事 様 訳 筈 限り"""
)
ASIDES = _words("など 等 のみ だけ 毎 ごと 同士 どうし それぞれ 各々 夫々 ら たち 自体 自身 全て")
CONJUNCTIONS = _words("及び および 又は または 並びに ならびに 若しくは もしくは 或いは あるいは")
TRAILERS = _words("中 内 間 上 下 外 時 後 前 側 用 的 付近 近傍 全体 程度 済み 向け")
LIGHT_VERBS = _words("する できる 出来る 可能 自在 いたす")
MODALS = _words("できる 出来る よい 良い いい 構う かまう")
NOT_CASES = _words(
    """の という といった とかいう における に関する に対する による にあたる っていう ていう"""
)

# After a number.
UNITS = _words(
    "% ° 重量 質量 体積 モル 部 倍 個 本 枚 つ 回 種 種類 番 番目 分 秒 時間 日 月 年 度"
)
COUNTED = _words("次元 次 軸 輪 相 値 価 級 族 元 重 進 極 層 端子 員 方 点 色 眼 液 波長")
GRADES = _words("級 族 種")

# Two letters after a noun are a sign (電圧VL), unless they are one of these.
SHORT_NAMES = _words("ID IC PC AI TV OS DB UI AC DC EL LD IF CD VR AR IP RF UV EV CT QR pH")

# The dictionary reads 有し and 介し as forms of 有す and 介す.
LEMMAS = {f"{kanji}す": f"{kanji}する" for kanji in "有介要接関対適達属呈供付称発面奏配抗止冷"}
LEMMAS |= {"圧し": "圧する", "行なう": "行う", "出来る": "できる", "良い": "よい", "無い": "ない"}
# It reads 加圧して and 減圧して as two nouns and a case particle, and 同じ as a determiner.
GRAMMAR = {"圧し": "動詞,自立,*,連用形", "て": "助詞,接続助詞,*,*", "同じ": "形容詞,自立,*,基本形"}

# Whole phrases that are about the patent, or too vague to be terms.
NOT_TERMS = re.compile(
    """
    # The patent and its parts
    本?(?:発明|考案|開示|願|出願|明細書)[者人品例]? | 本願.* | 本(?:技術|例|形態|態様)
    | [本一同両他]?(?:実施|変形|比較|参考|従来)(?:形態|態様|例|技術)? (?<!変形)(?<!比較)
    | 請求項.* | 請求 | 非?特許(?:文献|請求|公報|出願)? | 特[開願表公].* | 号?公報
    | 先行技術(?:文献)? | 要約 | 修正有? | 課題 | 解決手段 | 特徴 | 記載 | 目的 | 問題点?
    | 一?形態 | 一?態様 | 一?例 | 具体例 | 例示 | 参照 | 説明 | 詳細 | 概略 | 概要 | 段落
    # Drawings and formulae
    | 図 | 同図 | 選択図 | 図面 | 図示.* | 不図示 | 符号 | 表 | [一般下上]*式 | 化 | 項
    | .*(?:斜視|断面|[平正側背底上]面|模式|説明|ブロック)図 | フローチャート図?
    | ステップ(?:[A-Z].*)? | YES | Yes | No
    # Words of amount, order and manner
    | 一対 | 一方 | 他方 | 双方 | 両方 | 両者 | 一部 | 一つ | 一連 | 多く | 他 | 次 | 任意
    | 不?可能 | 必要 | 同様 | 同一 | 同等 | 所望 | 適宜 | 通常 | 一般 | 特定 | 一定 | 直接
    | 別 | 逆 | 順 | 実際 | 今回 | 前回 | 近年 | 現在 | 最初 | 最後 | 事前 | .々
    | [一二三四五六七八九十百千万〇]+[本個枚つ回倍度種類]*
    # Signs and scraps
    | (?![HNO][23]) [A-Za-z][0-9]? | [0-9a-z][a-z] | [α-ω] | i{3} | I{2,3}
    | [ぁ-ー略更当同本最不可性的部方分個号自各]
    | (?!ねじ|ばね|ろう|ふた|すず|のり|つば|ごみ|しわ|ひも|さび) [ぁ-ゖ]{2}
    """,
    re.VERBOSE,
)

STOP_WORDS = _words(
    """ある いる なる よる おく いう 有る 行う 有する 備える 含む 係る 用いる 示す 得る ない よい
    発明 考案 課題 解決 手段 要約 図 請求 項 記載 特徴 提供 実施 形態 本 複数 修正有
    a an and are as at be by for from in is of on or the to with"""
)
