"""Numbers, coordinates, times and labels as people and spreadsheets write them. What is ambiguous is an error."""

import logging
import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

_MISSING = {"", "na", "n/a", "nan", "null", "none"}
# 03/04/2021 or 3.4.21
_NUMERIC_DATE = re.compile(r"(\d\d?)([./-])(\d\d?)\2(\d{4}|\d\d)\b")
# A spreadsheet's days, Unix's seconds, or milliseconds: 44259,5 or 1614849300 or 1614849300000
_COUNTED_TIME = re.compile(r"(?P<days>\d{5}(?:[.,]\d+)?)|\d{9,10}(?:\.\d+)?|(?P<milliseconds>\d{13})")
_SPREADSHEET_EPOCH, _DAY = 25569, 86400
"""The number that spreadsheets give to 1 January 1970, and the seconds of a day."""
log = logging.getLogger(__name__)


def is_missing(value: Any) -> bool:
    return value is None or (isinstance(value, str) and value.strip().lower() in _MISSING)


def number(value: Any, name: str) -> float | None:
    """With a decimal point or a decimal comma."""
    if is_missing(value):
        return None
    with suppress(ValueError):
        if math.isfinite(result := float(str(value).replace(",", ".").replace("−", "-"))):
            return result
    raise ValueError(f'{name} "{value}" is no number. Write it like 46.07')


def position(latitude: Any, longitude: Any) -> tuple[float | None, float | None]:
    lat, lon = number(latitude, "latitude"), number(longitude, "longitude")
    if (lat is None) != (lon is None):
        raise ValueError("one of latitude and longitude is missing. Give both or neither")
    if abs(lat or 0) > 90 or abs(lon or 0) > 180:
        raise ValueError(
            f"latitude {lat}, longitude {lon} is no place on Earth. Are the two swapped, or not in degrees"
        )
    return lat, lon


def day_comes_first(value: Any) -> bool | None:
    """What a date such as 25/03/2021 shows about its file; None if nothing."""
    match = _NUMERIC_DATE.match(str(value).strip())
    if not match:
        return None
    if int(match[1]) > 12:
        return True
    if int(match[3]) > 12:
        return False
    return True if match[2] == "." else None  # Those who write 3.4.2021 put the day first.


def is_ambiguous_date(value: Any) -> bool:
    match = _NUMERIC_DATE.match(str(value).strip())
    return bool(match and day_comes_first(value) is None and int(match[1]) != int(match[3]))


def timestamp(value: Any, day_first: bool | None) -> str | None:
    """ISO 8601 in UTC. A time without a zone is taken to be in UTC."""
    if is_missing(value):
        return None
    if day_first is None and is_ambiguous_date(value):
        raise ValueError(f'in "{value}", day and month can be read either way. Write dates like 2021-03-04')
    try:
        moment = _moment(str(value).strip(), day_first)
        in_utc = moment.astimezone(UTC) if moment.tzinfo else moment
        return in_utc.replace(tzinfo=None, microsecond=0).isoformat() + "Z"
    except (ValueError, OverflowError, OSError, Warning) as error:
        raise ValueError(f'"{value}" is no date with a known zone. Write it like 2021-03-04T09:15:00Z') from error


def _moment(text: str, day_first: bool | None) -> datetime:
    if counted := _COUNTED_TIME.fullmatch(text):
        count = float(text.replace(",", "."))
        if counted["days"]:
            return datetime.fromtimestamp(round((count - _SPREADSHEET_EPOCH) * _DAY), UTC)
        return datetime.fromtimestamp(count / 1000 if counted["milliseconds"] else count, UTC)
    with suppress(ValueError):
        return datetime.fromisoformat(text)
    with suppress(ValueError):
        return datetime.strptime(text, "%a %b %d %H:%M:%S %z %Y")
    import warnings

    from dateutil.parser import parse

    with warnings.catch_warnings(action="error"):  # An unknown zone is only a warning there.
        own = day_comes_first(text)
        is_day_first = bool(_NUMERIC_DATE.match(text) and (day_first if own is None else own))
        moment = parse(text, dayfirst=is_day_first, default=datetime(1, 1, 1), tzinfos={"CET": 3600, "CEST": 7200})
    if moment.year < 1970:
        raise ValueError(text)
    return moment


def usual_spellings(names: Iterable[str]) -> dict[str, str]:
    """Typed by hand, noun, NOUN and Noun. are one label. Each spelling with the commonest of its kind."""
    counts = Counter(names)
    keys = {name: unicodedata.normalize("NFKC", name).casefold().removesuffix(".") for name in counts}
    usual = {keys[name]: name for name, _ in reversed(counts.most_common())}
    if variants := sorted(name for name in counts if usual[keys[name]] != name):
        log.warning("These count as other spellings of a commoner name: %s", ", ".join(variants[:10]))
    return {name: usual[keys[name]] for name in counts}
