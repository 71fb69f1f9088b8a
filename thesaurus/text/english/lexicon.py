"""What is known of a word without its context."""

import re
from functools import lru_cache

from Stemmer import Stemmer

# The kinds of word, as bits.
STOP = 1  # not searched for
FILLER = 2  # never part of a term
EMPTY = 4  # no term ends with it
VAGUE = 8  # not a term by itself
UNIT = 16  # after a number, part of a quantity
NUMBER = 32  # a number, a quantity such as 10mm, or a reference sign such as 12a
LABEL = 64  # A, S101, ii: a reference sign when it ends a phrase
LABELLED = 128  # the number or label after it belongs to the term
ABBREVIATION = 256  # the full stop after it ends no sentence
QUANTIFIER = 512  # "of" and the noun that matters come next
MARK = 1024  # punctuation or a symbol
DEVICE = 2048  # an -ing word before it says what it does: "image forming apparatus"
LATIN = 4096  # the word before it belongs to the term: "in vitro"
JOINT = 8192  # a hyphen or slash that ties two words
BROKEN = 16384  # a piece of a formula, a chemical name or a citation, which spoils its phrase

_FUNCTION_WORDS = """
    a about above accordingly across after afterwards again against all almost along already also
    although always am among amongst an and another any anybody anyone anything anywhere are around
    as at be became because become becomes been before behind being below beneath beside besides
    between beyond both but by can cannot could did do does doing done during e.g each eg either
    else elsewhere enough etc even ever every everybody everyone everything everywhere except few
    for from further furthermore had has have having he hence her here hereafter hereby herein
    hereinabove hereinafter hereinbelow hereof hers herself him himself his how however i.e ie if in
    indeed into is it its itself just least less many may me might more moreover most much must my
    myself namely neither nevertheless no nobody none nor not nothing of off often on once one ones
    only onto or other others otherwise our ours ourselves out over own per perhaps quite rather
    respectively said same several shall she should since so some somebody someone something
    sometimes still such than that the their theirs them themselves then there thereafter
    therebetween thereby therefor therefore therefrom therein thereof thereon therethrough thereto
    therewith these they this those though through throughout thus to together too toward towards
    under unless until up upon us versus very via vs was we were what whatever when whenever where
    whereas whereby wherein whether which while who whom whose why will with within without would
    yet you your yours yourself it's don't doesn't can't isn't
"""
_PATENT_FILLER = """
    aforementioned aforesaid comprise comprised comprises comprising embodiment embodiments
    exemplary fig figs plurality preferably
"""
_MODIFIERS = """
    first second third fourth fifth sixth seventh eighth ninth tenth two three four five six seven
    eight nine ten twelve twenty hundred thousand million billion accompanying additional
    advantageous al appended applicable appropriate associated attractive best better certain
    claimed considerable contemplated convenient conventional corresponding described desirable
    desired detailed different disclosed entire et example excellent existing following foregoing
    former given good great greater identical illustrated illustrative important improved
    interesting inventive known last latter mentioned necessary new next novel numerous optional
    overall particular plural possible preceding predefined predetermined preferable preferred
    prescribed present previous prior promising proposed recent related relevant remaining
    representative required respective resultant resulting seq significant similar specified
    subsequent substantial sufficient suitable traditional typical useful usual various like
    obtained determined calculated generated received identified selected provided acquired chosen
    indicated discussed presented performed prepared produced used included including containing
    having using based according multiple available main major preset whole actual acceptable
    alternative designated enormous reported invention inventions disclosure patent provisional
    millions thousands hundreds mr mrs dr pat ser nos pp vol inc ltd corp
"""
_EMPTY_HEADS = """
    inventor applicant aspect claim example figure art drawing description summary patent
    publication paragraph accordance behalf regard spite skill artisan instance kind variety
    multiplicity entirety contrary thing fact january february april june july august september
    october november december jan feb apr jun jul aug sep sept oct nov dec u.s wo ep jp pct
"""
_VAGUE_NOUNS = """
    addition advantage alternative amount application background basis case combination comparison
    conjunction contrast course detail extent field form hand id implementation lot majority manner
    means need number order part place point portion purpose range reason reference respect response
    result scope spirit step table term time total turn type use view way
    context fashion interest limitation specification usa
    absence clause fact half illustration introduction lack nature note possibility presence role
"""
_UNITS = """
    second sec minute min hour hr day week month year time fold percent degree gram liter litre
    meter metre micron inch foot feet mile volt watt bit byte mole unit part bar base bp kb mb gb
    wt vol eq equiv pa da cc gy db ppm ppb psi torr atm
"""
_UNIT_SYMBOLS = """
    mg kg μg ug ng pg ml μl ul nl dl mm cm nm μm um km mol mmol μmol nmol pmol hz khz mhz ghz thz mv
    kv ma μa mw kw ev kev mev kpa mpa gpa kda rpm ms ns μs msec kcal kj mah sccm
"""
_ABBREVIATIONS = """
    fig figs no nos pat ser e.g i.e al u.s vs cf eq eqs ref refs vol pp approx ca mr mrs ms dr prof
    inc ltd co corp jan feb mar apr jun jul aug sep sept oct nov dec wt appl pub proc natl acad sci
"""
_LABELLED = "type class vitamin hepatitis cytochrome histone interleukin influenza cyclin caspase"
QUANTIFIERS = "plurality one more each any some all both variety"
_DEVICES = """
    agent apparatus assembly circuit circuitry component device diode domain element engine enzyme
    equipment factor film layer machine material mean mechanism medium member method module part
    portion process protein region section site surface system unit
"""
_ROMAN = "ii iii iv vi vii viii ix xi xii"

_LONGEST = 60  # characters of a word
_NUMBER = re.compile(r"[\d.,-]+(?:[a-z]{0,2}|st|nd|rd|th|min|[a-z]hz|[a-z]-\d+[a-z])′*")
_LABEL = re.compile(r"(?![hno][23]$|p53)[^\W\d](?:\d+[a-z]?(?:-[a-z]?\d+)?)?′*|[235]d|[345]g|\d+s")
_SEQUENCE = re.compile(r"[acgtu]{10,}|(?:us|wo|ep|jp)-?\d{4}.*|www\..*|_+")


def _known_kinds() -> dict[str, int]:
    def with_plurals(nouns: str) -> str:
        return " ".join(f"{noun} {noun}s" for noun in nouns.split())

    kinds: dict[str, int] = {}
    for kind, words in (
        (STOP | FILLER, _FUNCTION_WORDS + _PATENT_FILLER),
        (FILLER, _MODIFIERS),
        (EMPTY, with_plurals(_EMPTY_HEADS)),
        (VAGUE, with_plurals(_VAGUE_NOUNS)),
        (UNIT, with_plurals(_UNITS)),
        (UNIT | VAGUE, _UNIT_SYMBOLS),
        (ABBREVIATION, _ABBREVIATIONS),
        (LABELLED, _LABELLED),
        (DEVICE, with_plurals(_DEVICES)),
        (LATIN, "vitro vivo situ silico novo"),
        (BROKEN, "et seq"),
        (QUANTIFIER, QUANTIFIERS),
        (LABEL, _ROMAN + " a"),
    ):
        for word in words.split():
            kinds[word] = kinds.get(word, 0) | kind
    return kinds


_KINDS = _known_kinds()
_AMINO_ACIDS = "Ala Arg Asn Asp Cys Gln Glu Gly Ile Leu Lys Phe Ser Thr Trp Tyr Val"
_BY_CASE = {"Al": 0, "CAN": 0} | dict.fromkeys(_AMINO_ACIDS.split(), BROKEN)
_STEMMER = Stemmer("english", 0)


@lru_cache(maxsize=1 << 18)
def look_up(word: str) -> tuple[int, str]:
    """A word's kind, and the stem that search matches."""
    if len(word) > _LONGEST:
        return FILLER, ""
    lower = word.lower().replace("’", "'")
    kind = _BY_CASE.get(word, _KINDS.get(lower) or _kind_by_shape(lower))
    if kind & (STOP | MARK) or (kind & NUMBER and lower.upper() == lower):
        return kind, ""
    return kind, _STEMMER.stemWord(lower.replace("-", ""))  # IL-6 is IL6


def _kind_by_shape(word: str) -> int:
    if 1 < len(word) < 10 and word.isalpha():  # most words, and none of the shapes below
        return 0
    if len(word) == 1 and not word.isalnum():
        return MARK
    if _SEQUENCE.fullmatch(word):
        return FILLER
    if _LABEL.fullmatch(word):
        return LABEL | UNIT if len(word) == 1 else LABEL
    return NUMBER if _NUMBER.fullmatch(word) else 0
