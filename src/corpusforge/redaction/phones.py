"""Find phone numbers. Google's libphonenumber says what is one; the rest tells them from dates and amounts."""

import re
from collections.abc import Container, Iterator
from functools import cache, lru_cache

from corpusforge.redaction.hidden import Hidden

PHONE_MASK = "PHONE_NUMBER"
_FEWEST_DIGITS, _MOST_DIGITS = 7, 17
"""With 00 before it, the longest international number has seventeen."""
_LOOK_BACK = 25
"""Characters. Room for the longest word that announces a number, or that makes it a part of something else."""
# A quick look for seven digits close together.
_MAYBE_NUMBER = re.compile(r"\d(?:\D{0,3}\d){6}")
# A space of any width, and the marks of direction that Arabic or Hebrew text has around it: " ", "\u2009", "\u200e "
_SPACE = r"[\u200e\u200f]?[ \xa0\u2000-\u200a\u202f\u3000][\u200e\u200f]?"
# A run of digits in groups, which may hold several numbers: +47 912 34 567, (202) 555-0143, 0432/123456
_RUN = re.compile(rf"(?:\(?[+＋] ?|\()?\d++(?:(?:\)(?:{_SPACE})?\(?|\s?\(|{_SPACE}|[./‐‑–－-]| - )\d++)*+")
# A part of a run after which a number can end: (202), 555-0143, 0432
_PART = re.compile(r"\(?(?:[+＋] ?)?\d++(?:(?:[().‐‑–－-]|\)\()\d++)*+")
# What makes the digits a part of something else: oldid=912345, a/b/912345, ISBN 912345, $912345, 1,912345
# It ends in \z, since $ would also take the last letter of the line above.
_PART_OF_OTHER = re.compile(r"(?:[A-Za-z=#_$€£%]|[./]\S*/|\S{20}/|\d[,:/]|[A-Za-z]-|IS[BS]N[\s:-]{0,3}(?:1[03]:? )?)\z")
# What follows a measure or a code: 912345km, 912345,50, 912345 €, 912345.html
_GOES_ON = re.compile(r"[A-Za-z_]|[,:]\d| ?[$€£%°]|\.(?:s?html?|php|aspx?|pdf|jpe?g|png)\b")
# A word or a sign that announces a number, in many languages: "Tel.: ", "mobil ", "☎️"
_ANNOUNCEMENT = re.compile(
    r"""(?: \b (?: t[eéè]l(?:[eéè](?:f|ph)[oô]n\w{0,9})? | tlf | tfno? | тел(?:ефон\w?)? | τηλ | puh | fax | phone
                 | mob(?:ile?)? | m[oó]vil | cell | handy | whatsapp | call(?:\ me)?(?:\ on|\ at)? | ring )
          | [☎📞📱] | 電話 | 电话
        ) \W{0,4} $""",
    re.VERBOSE | re.IGNORECASE,
)
_YEAR, _DAY = r"(?:1\d|20)\d\d", r"(?:[0-2]?\d|3[01])"
_DATE_OR_FRACTION = re.compile(
    rf"""\(? (?: {_DAY}([ ./-]){_DAY}\1{_YEAR} | {_YEAR}([ ./-]){_DAY}\2{_DAY} ) (?:\D.*)?  # 22.05.2017, 2017-05-22
       | \(? {_DAY}([./]){_DAY}\3\d\d [ –-] .*                                          # 22.05.17 14.30
       | \(? {_DAY}\.[0-5]\d \ ?[–-]\ ? {_DAY}\.[0-5]\d                                 # 22.30-23.45
       | \+? \d{{1,3}}\.\d{{4,}}                                                        # 59.913868
    """,
    re.VERBOSE,
)
_QUANTITY = re.compile(
    rf"""\(? (?: (?:\d\d?\ )? (?:\d{{3}}|{_YEAR}) (?:[ /–()-]++{_YEAR})++ (?:\D\d\d?)?  # 1939-1945, 2019 (2020
               | [1-9]\d*0 \ ?[–-]\ ? \d++(?<=00)                                     # 2550-3000
               | (?:19|20)\d\d[01]\d[0-3]\d                                           # 20170522
               | [1-9]\d*0000 | [1-9]\d{{0,2}} (?:\s\d{{3}})* \s000                   # 25 000 000
               | [1-9]\d? (?:\s\d{{3}}){{2,}} | [1-9]\d{{0,2}} (?:\.\d{{3}})+         # 25 123 456, 612.345.678
               | (?:\d\D++)+\d | 97[89](?:\D?\d){{10}}                                # 2 3 4 5 6 7 8 9, an ISBN
               | [\d.]+\.\d\.[\d.]+                                                   # 76.0.3809.100
             )""",
    re.VERBOSE,
)
# How North America writes a number, which nothing else resembles: (202) 555-0143
_NORTH_AMERICAN = re.compile(r"(?:1[ -])?(?:\(\d{3}\) ?|\d{3}[.-])\d{3}[.-]\d{4}")
# A national number as most countries dial it, and as no amount is written: 06 12 34 56 78, 090-1234-5678
_WITH_TRUNK_PREFIX = re.compile(r"\(?[0０](?:\D{0,3}\d){8,11}(?<!\D\d)")
# Before a country's code: +, (+, 00
_INTERNATIONAL = re.compile(r"\(?(?:[+＋]|00(?=[1-9]))")
_UNPLACED_LANGUAGES = {
    "CN": "cdo cpx mnc", "GH": "gpe", "GP": "gcf", "ID": "btm map-bms nia", "IN": "anp", "IR": "azb",
    "IT": "aae eml lld roa-tara sro", "LV": "liv", "MM": "blk ksw rki", "MX": "nah", "NG": "igl", "PH": "cbk",
    "PT": "mwl", "RU": "gld kjh nog olo rut sjd sty xal", "SS": "din", "TW": "ami pwn szy tay xsy",
}  # fmt: skip
"""By country. MediaWiki has these languages, but langcodes has no country for them, and would say the US."""


@cache
def country_of(language: str | None) -> str | None:
    """Where most of a language's writers live."""
    import langcodes

    for country, languages in _UNPLACED_LANGUAGES.items():
        if language in languages.split():
            return country
    if not language or language == "und" or not langcodes.tag_is_valid(language):
        return None
    return langcodes.Language.get(language).maximize().territory


def announced_at_start(sentence: str, previous: str) -> str | None:
    """The digits that a sentence opens with, if the one before it ends in "Tel." or the like."""
    run = _RUN.search(sentence)
    return run[0] if run and _ANNOUNCEMENT.search(previous[-_LOOK_BACK:] + sentence[: run.start()]) else None


def find_phones(text: str, country: str | None, announced: Container[str], *, national: bool) -> Iterator[Hidden]:
    """`announced` are those that another text calls phone numbers. Without `national`, only those with a + count."""
    if not (national or "+" in text or "＋" in text) or not _MAYBE_NUMBER.search(text):
        return
    for run in _RUN.finditer(text):
        if len(run[0]) < _FEWEST_DIGITS:
            continue
        before = text[max(run.start() - _LOOK_BACK, 0) : run.start()]
        is_announced = national and (run[0] in announced or _ANNOUNCEMENT.search(before) is not None)
        is_likely = is_announced or "+" in run[0][:2] or "＋" in run[0][:2]
        if not is_likely and (not national or _PART_OF_OTHER.search(before)):
            continue
        parts = [part.span() for part in _PART.finditer(text, *run.span())]
        if not is_likely and _GOES_ON.match(text, run.end()):
            parts.pop()
        # One other number may stand beside them, as in "912 34 567 2 times". More make it a row of figures.
        for skipped in (0, 1):
            found, left = _numbers_from(text, parts[skipped:], country, is_announced)
            if found and (is_likely or skipped + left <= 1):
                yield from found
                break
            if len(parts) < 2 or _QUANTITY.fullmatch(run[0]):
                break


def _numbers_from(
    text: str, parts: list[tuple[int, int]], country: str | None, is_announced: bool
) -> tuple[list[Hidden], int]:
    """The phone numbers that follow one another from the first part on, and how many parts are left."""
    found, first = [], 0
    while first < len(parts):
        start = parts[first][0]
        for last in reversed(range(first, min(first + _MOST_DIGITS, len(parts)))):
            number = text[start : parts[last][1]]
            if _is_phone(number, country, is_announced):
                is_in_brackets = number[0] == "(" and ")" not in number
                found.append(Hidden(start + is_in_brackets, parts[last][1], PHONE_MASK))
                first = last + 1
                break
        else:
            break
    if is_announced and not found and parts and _could_be_phone(text[parts[0][0] : parts[-1][1]]):
        return [Hidden(parts[0][0], parts[-1][1], PHONE_MASK)], 0  # A local number, or another country's.
    return found, len(parts) - first


def _could_be_phone(number: str) -> bool:
    return _FEWEST_DIGITS <= sum(map(str.isdigit, number)) <= _MOST_DIGITS and not _DATE_OR_FRACTION.fullmatch(number)


@lru_cache(maxsize=10_000)
def _is_phone(number: str, country: str | None, is_announced: bool) -> bool:
    if not _could_be_phone(number):
        return False
    import phonenumbers

    if prefix := _INTERNATIONAL.match(number):
        try:
            parsed = phonenumbers.parse(f"+{phonenumbers.normalize_digits_only(number[prefix.end() :])}")
        except phonenumbers.NumberParseException:
            return False
        # After a country's code, the right length is enough: new ranges are given out all the time.
        return phonenumbers.is_possible_number_with_reason(parsed) == phonenumbers.ValidationResult.IS_POSSIBLE
    if _NORTH_AMERICAN.fullmatch(number) or _WITH_TRUNK_PREFIX.fullmatch(number):
        return True
    if not country or (_QUANTITY.fullmatch(number) and not is_announced):
        return False
    digits = phonenumbers.normalize_digits_only(number)
    return any(match.raw_string == digits for match in phonenumbers.PhoneNumberMatcher(digits, country))
