"""What a word is, out of context: its kind, its dictionary form and its stem.

Kinds are bits, so that a kernel tests for several at once.
"""

import re
import unicodedata
from functools import cache, lru_cache
from typing import NamedTuple
from zlib import crc32

from thesaurus.keys import term_key
from thesaurus.text.analysis import Tag
from thesaurus.text.japanese import lexicon, mecab

NOUN = 1 << 0  # may be part of a compound
VERBAL = 1 << 1  # takes する
ADJECTIVAL = 1 << 2  # takes な
PREFIX = 1 << 3
SUFFIX = 1 << 4
TRAILER = 1 << 5  # 中, 間: inside a term, but never its end
FORMAL = 1 << 6  # a noun by grammar, but no part of a term: こと, これ, 等
UNIT = 1 << 7  # a quantity after a number: 個, 重量
COUNTED = 1 << 8  # a term after a number: 次元, 軸
NUMERAL = 1 << 9  # in digits or kanji
DIGITS = 1 << 10
SMALL = 1 << 11  # one digit
LATIN = 1 << 12
LETTER = 1 << 13  # Latin or Greek, and short enough for a sign: a, S, Tr
FORMULA = 1 << 14  # chemical symbols
JOINER = 1 << 15  # may stand inside a name or a number
HYPHEN = 1 << 16
ORDINAL = 1 << 17
LIGHT = 1 << 18  # makes a verb of a verbal noun: する, できる, 可能
PREDICATE = 1 << 19  # a verb or adjective by itself
COPULA = 1 << 20
ATTRIBUTIVE = 1 << 21  # な, に: makes an adjective of an adjectival noun
ENDING = 1 << 22  # particle or auxiliary
CASE = 1 << 23  # a particle that relates a noun to a predicate
GENITIVE = 1 << 24
AND = 1 << 25
COMMA = 1 << 26
STOP = 1 << 27
OPEN = 1 << 28
CLOSE = 1 << 29
HEADING = 1 << 30  # 【 and 】
SPACED = 1 << 31  # follows a space
EDGE = 1 << 32  # not a word: stands between paragraphs
QUOTE = 1 << 33
ASIDE = 1 << 34  # may stand between a noun and its particle: など, のみ
TOPIC = 1 << 35  # は, も
WITH = 1 << 36  # と
RANGE = 1 << 37
GERUND = 1 << 38  # て
MODAL = 1 << 39  # an auxiliary after ことが or ても: できる, よい
BOUND = 1 << 40  # a suffix or a lone kanji: makes one word with the noun in front
CONTINUATIVE = 1 << 41  # the form of a verb that is also a noun: 押し, 折り曲げ
GRADE = 1 << 42  # a term after an ordinal: 級, 族
PRONOUN = 1 << 43  # これ, and what else only stands in for a noun: the の of 動くのは

_PARTS_OF_SPEECH = {
    "名詞,サ変接続": (NOUN | VERBAL, Tag.NOUN),
    "名詞,形容動詞語幹": (NOUN | ADJECTIVAL, Tag.NOUN),
    "名詞,ナイ形容詞語幹": (NOUN | ADJECTIVAL, Tag.NOUN),
    "名詞,接尾,サ変接続": (NOUN | SUFFIX | VERBAL, Tag.NOUN),
    "名詞,接尾,形容動詞語幹": (NOUN | SUFFIX | ADJECTIVAL, Tag.NOUN),
    "名詞,接尾,助数詞": (NOUN | SUFFIX | UNIT, Tag.NOUN),
    "名詞,接尾,助動詞語幹": (ENDING, Tag.FUNCTION),
    "名詞,接尾": (NOUN | SUFFIX, Tag.NOUN),
    "名詞,数": (NOUN | NUMERAL, Tag.NOUN),
    "名詞,代名詞": (FORMAL | PRONOUN, Tag.FUNCTION),
    "名詞,非自立": (FORMAL, Tag.FUNCTION),
    "名詞,特殊": (ENDING, Tag.FUNCTION),
    "名詞": (NOUN, Tag.NOUN),
    "接頭詞,数接続": (0, Tag.FUNCTION),
    "接頭詞": (NOUN | PREFIX, Tag.NOUN),
    "動詞,自立": (PREDICATE, Tag.VERB),
    "動詞": (ENDING, Tag.FUNCTION),
    "形容詞,自立": (PREDICATE, Tag.ADJECTIVE),
    "形容詞": (ENDING, Tag.FUNCTION),
    "副詞": (0, Tag.ADVERB),
    "助詞,格助詞": (ENDING | CASE, Tag.PARTICLE),
    "助詞,係助詞": (ENDING | CASE | TOPIC, Tag.PARTICLE),
    "助詞,連体化": (ENDING | GENITIVE, Tag.PARTICLE),
    "助詞": (ENDING, Tag.PARTICLE),
    "助動詞": (ENDING, Tag.FUNCTION),
    "接続詞": (0, Tag.CONJUNCTION),
}
_MARKS = {
    **dict.fromkeys("。!?", STOP),
    **dict.fromkeys("、;", COMMA),
    **dict.fromkeys("([{〔▲", OPEN),
    **dict.fromkeys("「『〈《“", OPEN | QUOTE),
    **dict.fromkeys("」』〉》”", CLOSE | QUOTE),
    **dict.fromkeys(")]}〕▼", CLOSE),
    **dict.fromkeys("-‐−", JOINER | HYPHEN),
    **dict.fromkeys(",./'’′_&", JOINER),
    **dict.fromkeys("~〜", RANGE),
    "【": OPEN | HEADING,
    "】": CLOSE | HEADING,
}
_ALPHABETIC = re.compile("[A-Za-zÀ-ÖØ-öø-ɏΑ-ω]+")
_LETTER = re.compile("..?|.(?:ref|th|max|min|out|in|dd|cc|ss)")
_FORMULA = re.compile("(?:[HCNOFS]|Li|Na|Mg|Al|Si|Cl|Ca|Ti|Cr|Mn|Fe|Co|Ni|Cu|Zn|Zr|Sn|Ba|Ce)+")
_WORD = re.compile(r"[^\W_][\w・]*|・[ァ-ー・]*[ァ-ー]")
_KATAKANA = re.compile("[ァ-ヺー々]+")
_CONTENT = re.compile("名詞,(?:サ変|形容|接尾,助数詞)")
# The dictionary cuts a word that it lacks into such stems: 浸漬 starts with a verb.
_BARE_STEM = re.compile(".*,自立,.*(?:ガル接続|体言接続特殊.?)")


class Word(NamedTuple):
    written: str
    lemma: str
    stem: str
    # Kind, code, shape, tag and width. The code stands for the lemma, and the shape for the part
    # of speech and inflection, and for a function word the lemma too.
    numbers: tuple[int, int, int, int, int]


@lru_cache(maxsize=1 << 17)
def read_word(line: str) -> Word:
    """From a line of `mecab.split`. An empty line stands between paragraphs."""
    if not line:
        return Word("", "", "", (EDGE, 0, 0, Tag.PUNCTUATION.value, 1))
    spaced, context = line.split("\t")
    surface = spaced.lstrip(" ")
    written = unicodedata.normalize("NFKC", surface)
    grammar, lemma = mecab.look_up(surface, context)
    if _BARE_STEM.fullmatch(grammar) or (
        _KATAKANA.fullmatch(written) and not _CONTENT.match(grammar)
    ):
        grammar, lemma = "名詞,一般,*,*", ""
    grammar = lexicon.GRAMMAR.get(written, grammar)
    lemma = lexicon.LEMMAS.get(lemma or written, lemma or written)
    kind, tag = _classify(written, lemma, grammar)
    content = kind & (NOUN | PREDICATE | LATIN | DIGITS) and not kind & (LIGHT | TRAILER)
    searched = content and not kind & DIGITS and lemma.lower() not in lexicon.STOP_WORDS
    code = crc32(lemma.encode())
    shape = crc32(grammar.encode(), 0 if content else code)
    numbers = kind | SPACED * (spaced != surface), code, shape, tag.value, len(spaced)
    return Word(written, lemma, term_key(lemma) if searched else "", numbers)


def _classify(written: str, lemma: str, grammar: str) -> tuple[int, Tag]:
    if not _WORD.fullmatch(written):
        return _MARKS.get(written, UNIT * (written in lexicon.UNITS)), Tag.PUNCTUATION
    if written.isdecimal():
        return NUMERAL | DIGITS | SMALL * (len(written) == 1), Tag.NUMBER
    if _ALPHABETIC.fullmatch(written):
        formula = bool(_FORMULA.fullmatch(written))
        name = written in lexicon.SHORT_NAMES or (formula and len(written) > 1)
        letter = not name and bool(_LETTER.fullmatch(written))
        return LATIN | LETTER * letter | FORMULA * formula, Tag.NOUN
    if written in lexicon.BOILERPLATE or (written in "本同両" and grammar.startswith("接頭詞")):
        return ORDINAL * (written == "第"), Tag.BOILERPLATE
    if written in lexicon.CONJUNCTIONS:
        return AND, Tag.CONJUNCTION
    if written in lexicon.FORMAL_NOUNS and not grammar.startswith("接頭詞"):
        return FORMAL | ASIDE * (written in lexicon.ASIDES), Tag.FUNCTION
    kind, tag = _part_of_speech(grammar)
    if grammar.startswith("名詞,非自立") and written >= "一":  # in kanji, as the 物 of 化合物
        kind, tag = NOUN | SUFFIX, Tag.NOUN
    if kind & FORMAL:
        kind |= PRONOUN * (written in ("の", "ん", "よう"))
    if kind & NOUN:
        kind |= TRAILER * (written in lexicon.TRAILERS)
        kind |= COUNTED * (written in lexicon.COUNTED) | GRADE * (written in lexicon.GRADES)
        kind |= BOUND * (kind & SUFFIX > 0 or len(written) == 1)
    elif tag == Tag.VERB and grammar.endswith("連用形") and len(written) > 1:
        kind |= CONTINUATIVE * (written[-1] != "じ" and not lemma.endswith("する"))
    if kind & ENDING:
        kind |= ATTRIBUTIVE * (written in ("な", "に")) | CASE * (written in ("まで", "でも", "で"))
        kind |= COPULA * (lemma in ("だ", "です")) | (WITH | CASE) * (written == "と")
        kind |= ASIDE * (written in lexicon.ASIDES) | GERUND * (written in ("て", "で"))
        kind &= ~(CASE * (written in lexicon.NOT_CASES))
    kind |= LIGHT * (lemma in lexicon.LIGHT_VERBS) | MODAL * (lemma in lexicon.MODALS)
    return kind | UNIT * (written in lexicon.UNITS), tag


@cache
def _part_of_speech(grammar: str) -> tuple[int, Tag]:
    parts = grammar.split(",")
    classes = (",".join(parts[:depth]) for depth in (3, 2, 1))
    return next(filter(None, map(_PARTS_OF_SPEECH.get, classes)), (0, Tag.FUNCTION))
