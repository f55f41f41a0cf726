"""Read the date of a signature in any language.

A signature ends in a time zone in brackets. What stands before it is matched against the orders in which
wikis write time, day, month and year, the wiki's own first, with any words between them.
"""

import re
from collections.abc import Iterator, Mapping
from datetime import datetime, timedelta
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

from corpusforge.wikitext.facts import months_of_all_languages
from corpusforge.wikitext.inline import decode_entities
from corpusforge.wikitext.names import Lookup
from corpusforge.wikitext.site import MESSAGE, Site

_ZONES = {
    0: "UTC GMT UT WET",
    60: "CET MEZ MET WEST BST WAT",
    120: "CEST MESZ MEST EET SAST CAT",
    180: "EEST MSK EAT IDT",
    240: "MSD",
    345: "NPT",
    420: "WIB ICT",
    480: "WITA HKT PHT",
    540: "JST KST WIT",
    -180: "BRT ART",
    -120: "BRST",
    -240: "EDT",
    -300: "EST",
    -420: "PDT",
    -600: "HST",
}
"""By minutes ahead of UTC. A name that several zones share, such as CST, is left out, and its dates unread."""
_IST, _INDIA = {"he": 120, "yi": 120, "ga": 60}, 330
"""IST is Israel's or Ireland's on their wikis, and India's on the others."""
# UTC+2 or +05:30
_OFFSET = re.compile(r"(?:UTC|GMT)? ?([+−-])(\d\d?):?(\d\d)?")
_ORDERS = "HDMY DMYH YMDH HYMD HMDY MDYH YDMH HYDM".split()
"""In which wikis write the hour, day, month and year."""
_FORMAT_CODES = {"H": "H", "G": "H", "j": "D", "d": "D", "F": "M", "M": "M", "g": "M", "n": "M", "m": "M", "Y": "Y"}
"""Which of those each letter of a MediaWiki date format stands for."""
_FIELDS = {
    # 09:15, 9.15 or 9h15
    "H": r"(?<!\d)(?P<hour>\d\d?)[:.h時](?P<minute>\d\d)(?:[:.]\d\d)?(?!\d)",
    # 4
    "D": r"(?<!\d)(?P<day>\d\d?)(?!\d)",
    # 2021
    "Y": r"(?<!\d)(?P<year>\d{4})(?!\d)",
    # All between its neighbours: " de març de " or ". 3. "
    "M": r"(?P<month>\D{0,12}\d\d?\D{1,14}|\D{1,50})",
}
# Between two fields: ", " or " a las ", or a weekday with a digit, as in "(T2) "
_FILLER = r"[^\d\[\]<>]{0,45}?(?:[(（]\w?\d[)）] )?"
# A month with no field before it to say where it starts: the "March " of March 4, 2021
_LEADING_MONTH = r"(?<![^\s\]>)-])(?P<month>[^\s\d\[\]<>()-]{2,20} )"
_DAYS = [
    # 22 di zenâr 2007 or 12.3.2006
    re.compile(r"(?<![\d.:/-])(?P<day>\d\d?)(?P<month>\D{3,20}|[./]\d\d?[./])20\d\d\W{0,2}$"),
    # March 4, 2021
    re.compile(r"(?<!\w)(?P<month>[^\W\d]{3,12}\.? )(?P<day>\d\d?),? 20\d\d\W{0,2}$"),
    # 2021-03-04 or 2021年3月4日
    re.compile(r"(?<!\d)20\d\d(?P<month>\D{1,2}\d\d?\D{1,2})(?P<day>\d\d?)\D?\W{0,2}$"),
]
# Digits, then digits again near the end: 9 de l'an 2007,
_ROUGH_DATE = re.compile(r"\d(?:[^\[\]<>|]{0,45}\d)[^\d\[\]<>]{0,6}$")
_MONTH_MESSAGES = ["January", "February", "March", "April", "May long", "June", "July", "August"]
_MONTH_MESSAGES += ["September", "October", "November", "December"]
"""The interface messages in which a wiki can rename the months."""
_YEARS = range(2001, 2100)
"""Wikipedia began in 2001, so an earlier date is part of the text."""
_BUDDHIST_ERA = 543
"""Years by which Thai wikis' dates are ahead."""
_WINDOW = 110
"""Characters before a zone. The longest date that any language writes is shorter."""


class Stamp(NamedTuple):
    start: int
    end: int
    utc: str | None
    """None when there is a date, but not one that can be read with certainty."""


def shapes_dates(message: str) -> bool:
    """Whether a wiki can change with this interface message how dates are written."""
    return message in _MONTH_MESSAGES or message.startswith("Timezone-")


def _pattern(order: str, ending: str) -> re.Pattern[str]:
    pattern = _LEADING_MONTH if order[0] == "M" else _FIELDS[order[0]]
    for previous, field in pairwise(order):
        pattern += ("" if "M" in (previous, field) else _FILLER) + _FIELDS[field]
    # Such as 09:15, 4 March 2021
    return re.compile(pattern + ending)


class Timestamps:
    def __init__(self, site: Site, lookup: Lookup, more_months: Mapping[str, int]) -> None:
        facts = site.facts
        # Without what is quoted or escaped, such as the "de" of j "de" F
        codes = re.sub(r'"[^"]*"|\\.', "", facts.date_format)
        self._own_order = "".join(dict.fromkeys(_FORMAT_CODES[code] for code in codes if code in _FORMAT_CODES))
        self._buddhist = "xkY" in facts.date_format
        # int() reads every script's decimal digits; the numerals of Literary Chinese are not such.
        self._numerals = {
            ord(own): digit for digit, own in facts.digits.items() if digit.isdigit() and not own.isdecimal()
        }

        local: Mapping[Any, int] = {lookup(MESSAGE, name): n for n, name in enumerate(_MONTH_MESSAGES, 1)}
        layers: list[Mapping[Any, int]] = [
            {name: n for n, names in enumerate(months, 1) for name in names} for months in facts.months
        ]
        self._months = [
            {" ".join(name.lower().split()).strip("."): number for name, number in layer.items() if name}
            for layer in [more_months, local, *layers]
        ]
        self._month = lru_cache(maxsize=4096)(self._find_month)

        self._zones = {name: offset for offset, names in _ZONES.items() for name in names.split()}
        self._zones |= {"IST": _IST.get(site.code, _INDIA), "नेपाली समय": 345}
        own = {name.strip(): 0 for name in facts.utc}
        for name, offset in self._zones.items():
            if message := lookup(MESSAGE, f"Timezone-{name.lower()}"):
                own[message.strip()] = offset
        self._zones |= own
        known = "|".join(re.escape(name).replace(r"\ ", r"(?:\s|&nbsp;)") for name in sorted(own))
        known += r"|(?:UTC|GMT)? ?[+−-]\d\d?(?::?\d\d)?|[A-Z]{2,4}T|[A-Z]{3,4}"
        # (CET), (UTC+2) or the wiki's own name for a zone
        self.zone = re.compile(rf"\( ?({known})\)")
        # After a whole date, even a zone that we do not know marks a signature.
        self._possible_zone = re.compile(rf"\( ?({known}|(?<=\d \()[^()\[\]\d]{{2,25}})\)")

    @cached_property
    def _patterns(self) -> list[tuple[str, re.Pattern[str]]]:
        orders = sorted(_ORDERS, key=lambda order: order != self._own_order)
        return [(order, _pattern(order, r"[^\d\[\]<>]{0,12}$")) for order in orders]

    def find(self, line: str) -> Iterator[Stamp]:
        floor = 0
        for zone in self._possible_zone.finditer(line):
            end = zone.start()
            start = max(floor, end - _WINDOW, line.rfind("]]", max(end - _WINDOW, 0), end) + 1)
            start += line[start] == "]"
            offset = self._offset(zone[1])
            if found := self._date(line[start:end]):
                place, local = found
                utc = local - offset if local and offset is not None else None
                yield Stamp(start + place, zone.end(), utc.isoformat() + "Z" if utc else None)
            elif offset is not None and (rough := _ROUGH_DATE.search(line, start, end)):
                yield Stamp(rough.start(), zone.end(), None)
            else:
                continue
            floor = zone.end()

    def date_start(self, text: str) -> int | None:
        """Where the date starts that ends a text, if one does."""
        start = max(len(text) - _WINDOW, 0)
        found = self._date(text[start:])
        return found and start + found[0]

    def day_start(self, text: str) -> int | None:
        """The same for a date that may have no time."""
        if (start := self.date_start(text)) is not None:
            return start
        for pattern in _DAYS:
            if (day := pattern.search(text)) and int(day["day"]) < 32 and self._month(day["month"], "DMY", True):
                return day.start()
        return None

    def _offset(self, zone: str) -> timedelta | None:
        minutes = self._zones.get(zone)
        if minutes is None:
            minutes = self._zones.get(" ".join(decode_entities(zone).split()))
        if minutes is None and (match := _OFFSET.fullmatch(zone)):
            minutes = (int(match[2]) * 60 + int(match[3] or 0)) * (1 if match[1] == "+" else -1)
        return None if minutes is None else timedelta(minutes=minutes)

    def _date(self, text: str) -> tuple[int, datetime | None] | None:
        if self._numerals:
            text = text.translate(self._numerals)
        unread = None
        for order, pattern in self._patterns:
            if match := pattern.search(text):
                year, day = int(match["year"]), int(match["day"])
                if self._buddhist and year - _BUDDHIST_ERA in _YEARS:
                    year -= _BUDDHIST_ERA
                month = self._month(match["month"], order, day > 12)
                if month and year in _YEARS:
                    try:
                        return match.start(), datetime(year, month, day, int(match["hour"]), int(match["minute"]))
                    except ValueError:
                        pass
                unread = unread or (match.start(), None)
        return unread

    def _find_month(self, text: str, order: str, day_is_certain: bool) -> int | None:
        text = " ".join(decode_entities(text).lower().split())
        if number := re.search(r"\d+", text):
            # 3/4/2010 may be March or April, unless the wiki itself writes months as numbers.
            certain = (
                day_is_certain or "YMD" in order or (order == self._own_order and "/" not in text) or text[0] == "."
            )
            return int(number[0]) if certain else None
        # de and març in "de març,"
        words = [word for word in re.split(r"[\s.,/،'’-]+", text) if word]
        named = [(len(name), -rank, month) for rank, names in enumerate(self._months)
                 for name, month in names.items() if _names(name, text)]  # fmt: skip
        if named:
            return max(named)[2]
        for names in self._months:
            if found := {month for name, month in names.items() for word in words if _is_form_of(name, word)}:
                return found.pop() if len(found) == 1 else None
        return months_of_all_languages().get(words[0]) if len(words) == 1 and len(words[0]) > 2 else None


def _is_form_of(name: str, word: str) -> bool:
    """An abbreviation, or the name with a short ending, as in Finnish elokuuta."""
    if len(word) < len(name):
        return len(word) > 2 and name.startswith(word)
    return len(name) > 3 and len(word) - len(name) <= 3 and word.startswith(name)


def _names(name: str, text: str) -> bool:
    """Whether the text holds the name as a word. Scripts without case often write no spaces either."""
    if name not in text:
        return False
    # As a whole word: mai, but not the one in maig
    return name.upper() == name or re.search(rf"(?<![^\W\d]){re.escape(name)}(?![^\W\d])", text) is not None
