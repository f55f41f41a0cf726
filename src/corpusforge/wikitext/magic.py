"""Magic words, and the parser functions that need all their arguments."""

import re
from calendar import isleap, monthrange, timegm
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from typing import Any
from urllib.parse import quote_plus

from dateutil.relativedelta import relativedelta

from corpusforge.wikitext.expr import evaluate
from corpusforge.wikitext.page import Page
from corpusforge.wikitext.site import Site
from corpusforge.wikitext.tags import EXTENSION_TAGS

ERROR = '<strong class="error"></strong>'
# 1234.5, as its whole part and the rest
_NUMBER = re.compile(r"(\d+)(\.\d*)?", re.ASCII)
# One piece of a format for #time: j, xg, \h or "at"
_TIME_CODE = re.compile(r'"[^"]*"|\\.|x?[a-zA-Z]')
# A step from a date: + 2 days, -1 year
_STEP = re.compile(r"([+-]) ?(\d{1,6}) ?(hour|day|week|month|year)s?\b")
_DATE_FORMATS = ("%Y-%m-%d", "%d %B %Y", "%B %d, %Y", "%B %Y", "%Y-%m", "%d-%m-%Y", "%d.%m.%Y", "%Y/%m/%d", "%Y")


def _page_name(page: Page) -> str:
    return page.title.partition(":")[2] if page.namespace else page.title


def _format_time(site: Site, moment: datetime, pattern: str) -> str | None:
    month = site.facts.month
    values = {"Y": moment.year, "n": moment.month, "j": moment.day, "G": moment.hour, "xn": "", "xN": ""}
    values |= {"F": month(moment.month), "xg": month(moment.month, 1), "M": month(moment.month, 2)}
    values |= {code: moment.strftime(f"%{field}") for code, field in zip("ymdHisw", "ymdHMSw", strict=True)}
    values |= {"L": int(isleap(moment.year)), "t": monthrange(moment.year, moment.month)[1], "N": moment.isoweekday()}
    values |= {"z": moment.timetuple().tm_yday - 1, "U": timegm(moment.timetuple())}
    codes = {code for code in _TIME_CODE.findall(pattern) if code[0] not in '"\\'}
    if not codes <= values.keys():
        return None
    return _TIME_CODE.sub(lambda code: str(values.get(code[0], code[0].strip('"\\'))), pattern)


def time(site: Site, page: Page, pattern: str, date: str = "", *_: str) -> str | None:
    """The present is the page's last edit, so that the same dump always gives the same text."""
    steps = _STEP.findall(date)
    start = _STEP.sub("", date).strip()
    moment = _moment({"": page.timestamp, "now": page.timestamp, "today": page.timestamp[:10]}.get(start, start))
    if not moment:
        return ERROR
    for sign, count, unit in steps:
        step: dict[str, Any] = {f"{unit}s": int(sign + count)}
        try:
            moment += relativedelta(**step)
        except OverflowError, ValueError:
            return ERROR
    return _format_time(site, moment, pattern)


def _moment(date: str) -> datetime | None:
    with suppress(ValueError):
        return datetime.fromisoformat(date)
    for date_format in _DATE_FORMATS:
        with suppress(ValueError):
            return datetime.strptime(date, date_format)
    return None


def _now(pattern: str) -> Callable[[Site, Page], str | None]:
    return lambda site, page: time(site, page, pattern)


_CLOCK = {"year": "Y", "month": "m", "month1": "n", "monthname": "F", "day": "j", "day2": "d"}
VARIABLES: dict[str, Callable[[Site, Page], str | None]] = {
    "pagename": lambda site, page: _page_name(page),
    "fullpagename": lambda site, page: page.title,
    "basepagename": lambda site, page: _page_name(page).rsplit("/", 1)[0],
    "rootpagename": lambda site, page: _page_name(page).split("/")[0],
    "subpagename": lambda site, page: _page_name(page).split("/")[-1],
    "namespace": lambda site, page: page.title.partition(":")[0] if page.namespace else "",
    "namespacenumber": lambda site, page: str(page.namespace),
    "sitename": lambda site, page: site.title,
    "contentlanguage": lambda site, page: site.language_tag,
    **{clock + field: _now(code) for clock in ("current", "local") for field, code in _CLOCK.items()},
}


def _format_number(site: Site, text: str, option: str = "", *_: str) -> str:
    facts = site.facts
    if option == "R":
        text = text.replace(facts.separators.get(",", ","), "").replace(facts.separators.get(".", "."), ".")
        return text.replace("−", "-")

    def localised(number: re.Match[str]) -> str:
        whole = number[1]
        if 3 + facts.grouping_from <= len(whole) < 40 and option != "NOSEP":
            whole = f"{int(whole):,}"
        return (whole + (number[2] or "")).translate(facts.number_table)

    return _NUMBER.sub(localised, "−" + text[1:] if text[:1] == "-" and text[1:2].isdigit() else text)


def _padding(text: str, length: str = "0", filler: str = "0", *_: str) -> str:
    missing = max(min(_integer(length), 500) - len(text), 0)
    return (filler * missing)[:missing]


def _integer(text: str) -> int:
    # 12 or -1
    return int(text) if re.fullmatch(r"-?\d{1,9}", text) else 0


def _expression(site: Site, expression: str, *_: str) -> str:
    value = evaluate(expression)
    if value is None:
        return ERROR if expression else ""
    digits, _e, exponent = f"{value:.14g}".partition("e")
    # Templates look for PHP's way of writing it: 4.0E-5
    return f"{digits if '.' in digits else digits + '.0'}E{int(exponent):+}" if exponent else digits


def _title_parts(site: Site, title: str, count: str = "0", first: str = "0", *_: str) -> str:
    start = _integer(first)
    return "/".join(title.split("/")[start - (start > 0) :][: _integer(count) or None])


def _plural(site: Site, number: str, *forms: str) -> str | None:
    """Which of three or more forms fits differs from language to language."""
    return None if len(forms) > 2 else (forms[0 if number == "1" else -1] if forms else "")


def _tag(site: Site, name: str, content: str = "", *_: str) -> str:
    render = EXTENSION_TAGS.get(name.lower())
    return render(content) if render else content


def _namespace(site: Site, name: str, *_: str) -> str:
    return site.namespaces.get(_integer(name) or site.split_title(name + ":")[0], "")


# None means that the result is not known.
FUNCTIONS: dict[str, Callable[..., str | None]] = {
    "lc": lambda site, text, *_: text.lower(),
    "uc": lambda site, text, *_: text.upper(),
    "lcfirst": lambda site, text, *_: text[:1].lower() + text[1:],
    "ucfirst": lambda site, text, *_: text[:1].upper() + text[1:],
    "padleft": lambda site, text, *rest: _padding(text, *rest) + text,
    "padright": lambda site, text, *rest: text + _padding(text, *rest),
    "urlencode": lambda site, text, *_: quote_plus(text),
    "anchorencode": lambda site, text, *_: text.replace(" ", "_"),
    "fullurl": lambda site, title, *_: site.url(title),
    "localurl": lambda site, title, *_: site.url(title),
    "formatdate": lambda site, date, *_: date,
    "gender": lambda site, user, *forms: forms[2 if len(forms) > 2 else 0] if forms else "",
    "pagename": lambda site, title, *_: site.split_title(title)[1],
    "defaultsort": lambda site, *_: "",
    "displaytitle": lambda site, *_: "",
    "formatnum": _format_number,
    "expr": _expression,
    "titleparts": _title_parts,
    "plural": _plural,
    "tag": _tag,
    "ns": _namespace,
}
