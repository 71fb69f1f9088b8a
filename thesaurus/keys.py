"""The normalised keys by which terms and documents are matched.

Keys are stored, so a change here needs a migration that recomputes them.
"""

import re
import unicodedata
from functools import lru_cache

_KANA_OR_KANJI = re.compile("[ぁ-ヿ㐀-鿿ｦ-ﾟ]+")
_LATIN = re.compile("[A-Za-z]+")
_ONLY_KANJI = re.compile("[一-鿿]+")
_WORD_BREAK = re.compile(r"[\s_・]+|-(?=[^\W\d])|(?<=[^\W\d])-")
_DASH = re.compile("[‐‑‒–—―−]")
_DASH_FOR_LONG_VOWEL = re.compile("-(?<=[ァ-ヺ]-)(?![0-9A-Za-z])")


def _rules(*pairs: tuple[str, str]) -> list[tuple[re.Pattern[str], str]]:
    return [(re.compile(pattern), replacement) for pattern, replacement in pairs]


_KATAKANA = re.compile("[ァ-ヺー]{2,}")
_KATAKANA_RULES = _rules(
    *zip(("ヴァ", "ヴィ", "ヴェ", "ヴォ", "ヴ"), "バビベボブ", strict=True),
    ("ディジ", "デジ"),
    ("(?<=[エェケゲセゼテデネヘベペメレ])イ", "ー"),
    ("(?<=[イィキギシジチニヒビピミリ])ヤ", "ア"),
    *zip("ァィゥェォ", "アイウエオ", strict=True),
    # Only the endings -er and -y, and not in a short word: シリコーン and ビール keep their vowels.
    ("(?<=..[アカガサザタダナバパマヤャラワイキギシジチニビピミリ])ー(?!ン)", ""),
)
# Okurigana is safe to drop only from a pair of verbs: 取り付け is 取付, but 生き物 is not 生物.
_HIRAGANA = re.compile("[ぁ-ゖ]")
_FIRST = "取切割繰振貼張折絞盛塗貸組読踏積書引巻吹焼突押差打立待持払吸追受掛投呼埋締申"
_SECOND = "付掛受分込組出返戻外渡越消直通回替換取切上下曲入抜欠引巻合"
_OKURIGANA_RULES = _rules(
    (f"(?<=[{_FIRST}])[りみきしちいけげびめ](?=[{_SECOND}ァ-ヺ])", ""),
    (f"(?<=[{_FIRST}][{_SECOND}])[けみしえりげれき](?![ぁ-ゖ])", ""),
    ("(?<=合)わ(?=せ)|(?<=当)た(?=り)|(?<=[上下曲])が(?=り)", ""),
)

_ACRONYM_PLURAL = re.compile("[A-Z]{2,}s")
_SINGULAR_IN_S = re.compile(
    r""".{,3} | .*(?:ss|us|is) | .*lens | bias | alias | atlas | canvas | pancreas | .*gas | news
    | means | series | species | bellows | diabetes | [cnp]mos | mems | https | .*physics
    | .*mechanics | .*dynamics | optics | electronics | statistics | economics""",
    re.VERBOSE,
)
_IRREGULAR_PLURALS = dict(
    pair.split(":")
    for pair in """matrices:matrix indices:index vertices:vertex helices:helix apices:apex
    vortices:vortex appendices:appendix axes:axis radii:radius nuclei:nucleus foci:focus
    loci:locus stimuli:stimulus fungi:fungus moduli:modulus annuli:annulus spectra:spectrum
    maxima:maximum minima:minimum strata:stratum bacteria:bacterium criteria:criterion
    phenomena:phenomenon antennae:antenna formulae:formula larvae:larva vertebrae:vertebra
    nebulae:nebula supernovae:supernova teeth:tooth feet:foot mice:mouse men:man women:woman
    children:child leaves:leaf halves:half shelves:shelf knives:knife menus:menu apis:api
    cpus:cpu gpus:gpu ics:ic pcs:pc""".split()  # noqa: SIM905
)
# The first that applies.
_PLURAL_RULES = _rules(
    (r"(^.ie|movie|calorie|cookie|cache|niche|^ache|headache|lanche|fiche)s$", r"\1"),
    (r"(lys|(?:syn|hypo|pros|paren|^)thes|gnos|^cris|stenos|metastas)es$", r"\1is"),
    (
        r"(lens|(?<!li)gas|bias|alias|canvas|^bus|virus|atus|focus|sinus|bonus|campus|radius)es$",
        r"\1",
    ),
    (r"(ss|ch|sh|x|zz|cargo|echo|tomato|potato|volcano|torpedo|zero)es$", r"\1"),
    ("ies$", "y"),
    ("s$", ""),
)
_BRITISH_RULES = _rules(
    (r"(?<=...)([iy])s(?=(?:e|e[dr]|ing|able|ation)$)", r"\1z"),
    (r"(col|vap|behavi|^od|neighb|^lab|^arm|^tum|flav|^harb|^fav)our", r"\1or"),
    (r"(fib|cent|met|lit|calib)re(?=$|less|line|glass|board)", r"\1er"),
    (r"(model|label|signal|channel|tunnel|travel|level|fuel|cancel)l(?=ed|ing|er)", r"\1"),
    (r"(?<=alumin)i(?=um)|(?<=mo)u(?=ld)|(?<=alog)ue$|(?<=program)me$|(?<=h)a(?=em)", ""),
    ("sulph", "sulf"),
    ("^tyre$", "tire"),
    ("^disc$", "disk"),
    ("^grey", "gray"),
)
# Whatever a rule changes has one of these, which are much quicker to look for.
_MAYBE_BRITISH = re.compile(
    "is[eia]|ys[eia]|our|re(?:$|[lgb])|lle|lli|inium|mould|logue|mme$|haem|sulph|tyre|disc$|grey"
)


@lru_cache(maxsize=1 << 17)
def term_key(label: str) -> str:
    """The key that a term shares with its spelling variants.

    >>> term_key("Non-volatile Memories") == term_key("nonvolatile memory")
    True
    >>> term_key("ｺﾝﾋﾟｭｰﾀｰ") == term_key("コンピュータ")
    True
    """
    if label.isascii():
        return _words_key(label)
    if _ONLY_KANJI.fullmatch(label):
        return label
    text = unicodedata.normalize("NFKC", label)
    if not text.isalnum():
        text = _DASH_FOR_LONG_VOWEL.sub("ー", _DASH.sub("-", text).replace("’", "'"))
    text = _words_key(text)
    if _HIRAGANA.search(text):
        text = _rewrite(text, _OKURIGANA_RULES)
    return _KATAKANA.sub(lambda run: _katakana_key(run[0]), text)


@lru_cache(maxsize=1 << 16)
def _katakana_key(run: str) -> str:
    return _rewrite(run, _KATAKANA_RULES)


def _words_key(text: str) -> str:
    return _word_key(text) if text.isalnum() else "".join(map(_word_key, _WORD_BREAK.split(text)))


def _word_key(word: str) -> str:
    return _english_key(word) if word.isascii() else word.casefold()


@lru_cache(maxsize=1 << 17)
def _english_key(word: str) -> str:
    # Only case tells the plural ECUs from a word like "virus".
    word = word[:-1].lower() if _ACRONYM_PLURAL.fullmatch(word) else _singular(word.lower())
    return _rewrite(word, _BRITISH_RULES) if _MAYBE_BRITISH.search(word) else word


def _singular(word: str) -> str:
    if word in _IRREGULAR_PLURALS:
        return _IRREGULAR_PLURALS[word]
    if not word.endswith("s") or _SINGULAR_IN_S.fullmatch(word):
        return word
    return next(rule.sub(ending, word) for rule, ending in _PLURAL_RULES if rule.search(word))


def _rewrite(text: str, rules: list[tuple[re.Pattern[str], str]]) -> str:
    for pattern, replacement in rules:
        text = pattern.sub(replacement, text)
    return text


def language_of(text: str) -> str:
    """The language to analyse a text in: "ja" or "en"."""
    if text.isascii():
        return "en"
    sample = text[:2000]
    japanese = sum(map(len, _KANA_OR_KANJI.findall(sample)))
    return "ja" if japanese > len(_LATIN.findall(sample)) / 2 else "en"
