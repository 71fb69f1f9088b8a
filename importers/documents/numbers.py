"""One number for each spelling of a patent's number. Other ids are left as they are."""

import re
import unicodedata
from functools import lru_cache

from thesaurus.importers.documents.dates import ERAS

# Offices whose code, with a number but no kind code, is unlikely to be anything else.
_OFFICES = frozenset({"US", "EP", "WO", "JP", "CN", "KR", "DE", "GB", "FR", "TW", "AU", "RU"})
_NUMBER = re.compile(r"([A-Z]{2})[ -]?(D|RE|PP|H|T)?[ -]?(\d[\d ,./-]*\d)[ -]?\(?([A-Z]\d?)?\)?")
_DASHES = str.maketrans(dict.fromkeys("‐‑–—―−ー~〜_", "-"))

_JAPANESE_KINDS = {"特開": "A", "特表": "A", "特公": "B", "特許": "B"}
_JAPANESE_KINDS |= {"実開": "U", "実表": "U", "実公": "Y", "実登": "U", "登実": "U"}
_JAPANESE_KINDS |= {"実用新案登録": "U", "登録実用新案": "U"}
_JAPANESE = re.compile(
    rf"(?P<series>{'|'.join(_JAPANESE_KINDS)}|JP-?(?:(?P<lead>[ABUY])\d?-)?)第?"
    r"(?:(?P<era>[昭平令SHR])[和成]?(?P<reign>元|\d\d?(?=-)|\d\d)-?"
    r"|(?P<year>(?:19|20)\d\d)(?:[-/]|(?=\d{6})))?"
    r"(?P<serial>\d{1,7}|0{1,3}\d{7})号?(?:公報)?-?\(?(?P<kind>[ABUY]\d?)?\)?"
)
_REPUBLISHED = re.compile(
    r"(?:再公?表(?:特許)?(?:WO)?|JP-?WO)-?(\d{4}|\d\d)[-/]?(\d{1,6})-?(?:A1?)?"
)


@lru_cache(maxsize=1 << 17)  # `add` asks at each stage
def normal_number(document_id: str) -> str:
    """The key that documents are matched by.

    >>> normal_number("特開2010-68"), normal_number("US 6,837,190 B2"), normal_number("note 07")
    ('JP2010000068A', 'US6837190', 'note 07')
    """
    given = document_id.strip()
    if len(given) > 60 or ":" in given:  # as in the ids of lines; no number has one
        return given
    spelt = " ".join(unicodedata.normalize("NFKC", given).upper().translate(_DASHES).split())
    tight = re.sub(r" |\(P[\d-]+[AB]?\d?\)$", "", spelt)  # gazettes add the number again
    if found := _REPUBLISHED.fullmatch(tight):
        return f"JPWO{_full_year(found[1])}{found[2]:0>6}A1"
    if (found := _JAPANESE.fullmatch(tight)) and (number := _japanese(found)):
        return number
    if found := _NUMBER.fullmatch(spelt):
        office, series, digits, kind = found.groups("")
        if (kind or office in _OFFICES) and len(re.sub(r"\D", "", digits)) >= (3 if series else 6):
            return office + series + _western(office, digits, kind)
    return given


def _japanese(found: re.Match[str]) -> str:
    year, serial = found["year"], int(found["serial"])
    if found["era"]:
        year = str(ERAS[found["era"]] + int(found["reign"].replace("元", "1")))
    kind = _JAPANESE_KINDS.get(found["series"]) or found["kind"] or found["lead"]
    if kind in ("B1", "B2", "U1", "Y1", "Y2"):  # a number has only one of B1 and B2
        kind = kind[0]
    if year:
        return f"JP{year}{serial:06}{kind or 'A'}"
    if found["series"].startswith("JP") and len(found["serial"]) < 6:
        return ""
    return f"JP{serial}{'U' if kind == 'Y' else kind or 'B'}"


def _western(office: str, spelt: str, kind: str) -> str:
    """The digits, with the kind code where one number has several publications."""
    digits = re.sub(r"\D", "", spelt)
    if office == "US":
        if re.fullmatch(r"\d\d/\d{3},?\d{3}", spelt):  # an application, not grant 10,123,456
            return f"{digits[:2]}/{digits[2:]}"
        if len(digits) >= 10 and digits.startswith("20"):  # the EPO drops a zero after the year
            return f"{digits[:4]}{digits[4:]:0>7}{kind if kind not in ('', 'A') else 'A1'}"
        granted = kind in ("A", "B", "B1", "B2", "E", "E1", "S", "S1", "P", "P2", "P3", "H", "H1")
        return digits.lstrip("0") + ("" if granted else kind)
    if office == "WO":
        cut = 4 if len(digits) > 8 else 2
        year, serial = spelt.split("/", 1) if "/" in spelt else (digits[:cut], digits[cut:])
        serial = re.sub(r"\D", "", serial)
        return f"{_full_year(year.strip())}{serial:0>6}{'A' if kind in ('', 'A1', 'A2') else kind}"
    return digits.lstrip("0") + kind


def _full_year(year: str) -> str:
    return year if len(year) != 2 else ("19" if year >= "78" else "20") + year
