"""The dictionary form of a verb."""

import re
from functools import lru_cache

_IRREGULAR = """
    arise:arose,arisen be:am,is,are,was,were,been,being bear:bore,borne,born become:became
    begin:began,begun bend:bent bind:bound break:broke,broken breed:bred bring:brought build:built
    buy:bought catch:caught choose:chose,chosen come:came deal:dealt die:died,dying,dies
    do:does,did,done,doing draw:drew,drawn drive:drove,driven dye:dyed eat:ate,eaten,eating
    fall:fell,fallen feed:fed feel:felt find:found fly:flew,flown freeze:froze,frozen get:got
    give:gave,given go:goes,went,gone,going grow:grew,grown hang:hung have:has,had hear:heard
    hide:hid,hidden hold:held keep:kept know:knew,known lay:laid lead:led leave:left
    lie:lies,lying lose:lost make:made mean:meant meet:met overcome:overcame pay:paid
    rise:rose,risen run:ran say:said see:saw,seen seek:sought sell:sold send:sent shake:shaken
    show:shown sit:sat speak:spoke,spoken spend:spent spin:spun stand:stood strike:struck
    sweep:swept take:took,taken teach:taught tell:told think:thought throw:threw,thrown tie:tied
    undergo:undergoes,underwent,undergone,undergoing understand:understood undertake:undertaken
    wear:wore,worn weave:woven win:won wind:wound withdraw:withdrawn write:wrote,written
    add:added,adding bias:bias,biases,biased,biasing focus:focuses,focused,focusing embed:embed
    overlay:overlaid prove:proven sew:sewn shrink:shrunk slide:slid rewrite:rewritten owe:owing
    bleed:bled breathe:breathing pipette:pipetted,pipetting degas:degassed
    agree:agreed free:freed guarantee:guaranteed mimic:mimicked,mimicking
"""
_LEMMAS = {
    form: lemma
    for lemma, forms in (entry.split(":") for entry in _IRREGULAR.split())
    for form in forms.split(",")
}
_PAST_OR_GERUND = re.compile(r"(.*[aeiouy].*?)(?:(?<!e)ed|ing)")
_DOUBLED = re.compile(r"(?:([bdgmnprt])\1|(?:tro|[bdnpv]e|gna)ll)$")
# Stems that have lost a silent e.
_LOST_E = re.compile(
    r"(?:[cuv]|[^s]s|[^z]z|[^gn]g|[^aeio]ng|chang|rang|leng|[^aeilorwuy]l|(?:[^aeo]|cre)at|[^aeo][aiou]d"
    r"|[^aeo][aiou][bk]|[^aeo][aiu]m|[^aeo]in|[^aeo][aiu]r|[^aeo]ut|[^aeo]ap|[^aeo][iu]l|[^aeo]ot"
    r"|^[^aeiou]{1,2}[aiouy][lnpt]|(?:st|sc|pl|gn|^b)or|(?:xc|ec|^c|wr|n|v)it|(?:l|p|cr)et|(?:dh|rf)er|[cp]ed"
    r"|sed|(?:sc|h)al|clon|tun|neat|com|ven|tast|wast|past|cach|typ)$"
)


@lru_cache(maxsize=1 << 16)
def lemma(verb: str) -> str:
    """The dictionary form, in lower case.

    >>> [lemma(verb) for verb in ("Stored", "applies", "transmitting", "held")]
    ['store', 'apply', 'transmit', 'hold']
    """
    verb = verb.lower()
    if verb in _LEMMAS or len(verb) > 40:
        return _LEMMAS.get(verb, verb)
    if verb.endswith(("ies", "ied")):
        return verb[:-3] + "y"
    if verb.endswith(("sses", "shes", "ches", "xes")):
        return verb[:-2]
    if verb.endswith("s") and not verb.endswith(("ss", "us")):
        return verb[:-1] or verb
    if not (inflected := _PAST_OR_GERUND.fullmatch(verb)):
        return verb
    stem = inflected[1]
    if _DOUBLED.search(stem):
        return stem[:-1]
    return stem + "e" if _LOST_E.search(stem) else stem
