"""Dates as offices, databases and spreadsheets write them."""

import re
import unicodedata
from datetime import date, timedelta
from functools import lru_cache
from typing import Literal

Order = Literal["day first", "month first"]
ORDERS: tuple[Order, ...] = ("day first", "month first")
ERAS = {"昭": 1925, "平": 1988, "令": 2018, "S": 1925, "H": 1988, "R": 2018}

_MONTHS = ("JAN", "FEB", "MAR", "APR", "MAY", "JUN", "JUL", "AUG", "SEP", "OCT", "NOV", "DEC")
_UNKNOWN = re.compile(
    r"[-0/. ?]*|[^\d一二三四五六七八九十元]*"
)  # zeros, or a word such as "pending"
_YEAR = r"(?P<year>(?:1[7-9]|20)\d\d)"
# Not 2024.1, which is also what a spreadsheet makes of 2024.10.
_YEAR_MONTH = re.compile(rf"{_YEAR}(?:[-/年] ?|\.(?=\d\d))(?P<month>\d\d?)月?")
_MONTH_YEAR = re.compile(rf"(?P<month>\d\d?|[A-Z]{{3,9}})[-/., ]+{_YEAR}")
_TIME = re.compile(r"[T ,] ?\d\d?:\d\d.*")
_ERA = re.compile(r"([昭平令SHR])[和成]?\.? ?(元|\d\d?)(?=[年./-])")


@lru_cache(maxsize=1 << 16)
def readings(text: str) -> dict[Order, str]:
    """The ISO date under each order of day and month that makes the text a date."""
    text = _TIME.sub("", unicodedata.normalize("NFKC", text[:80]).upper()).strip()
    if _UNKNOWN.fullmatch(text):
        return dict.fromkeys(ORDERS, "")
    found = {}
    for order in ORDERS:
        try:
            found[order] = _read(text, order)
        except (ValueError, OverflowError):
            continue
    return found


def plain_date(text: str) -> str:
    """The ISO date if the text has just one reading, else nothing."""
    dates = set(readings(text).values())
    return dates.pop() if len(dates) == 1 else ""


def _read(text: str, order: Order) -> str:
    text = re.sub(r"\(\d{4}[\d. ]*\)", "", text)  # the western year that follows an era's
    if era := _ERA.match(text):
        text = f"{ERAS[era[1]] + int(era[2].replace('元', '1'))}{text[era.end() :]}"
    if re.fullmatch(_YEAR, text):
        return text
    if found := _YEAR_MONTH.fullmatch(text) or _MONTH_YEAR.fullmatch(text):
        month = found["month"]
        number = int(month) if month.isdigit() else _MONTHS.index(month[:3]) + 1
        return str(date(int(found["year"]), number, 1))[:7]
    if re.fullmatch(r"\d{5}(\.\d+)?", text):  # a spreadsheet's count of days
        return str(date(1899, 12, 30) + timedelta(int(text[:5])))
    if re.fullmatch(r"-?\d{12,13}", text):  # milliseconds, as pandas writes JSON
        return str(date(1970, 1, 1) + timedelta(milliseconds=int(text)))
    parts = re.findall(r"\d+", re.sub(r"^(\d{4})(\d\d)(\d\d)(\.0)?$", r"\1 \2 \3", text))
    named = [str(_MONTHS.index(name) + 1) for name in re.findall("|".join(_MONTHS), text)]
    if named:
        (month,), (day, year) = named, sorted(parts, key=lambda part: len(part) == 4)
    elif parts and len(parts[0]) == 4:
        year, month, day = parts
    elif order == "day first" or "." in text:  # no locale writes month.day.year
        day, month, year = parts
    else:
        month, day, year = parts
    if len(year) == 2:
        year = ("20" if int(year) <= date.today().year % 100 else "19") + year
    if len(year) != 4:
        raise ValueError(text)
    return str(date(int(year), int(month), int(day)))
