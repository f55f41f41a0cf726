"""Pseudonyms and masks: what keeps people out of a release."""

import hmac
import ipaddress
import re
from collections.abc import Callable

_GROUP, _COLON = "[0-9A-Fa-f]{1,4}", "(?::|%3[Aa])"
_AFTER_ESCAPE = "(?<=%[0-9A-Fa-f]{2})"
_IPV4 = re.compile(
    rf"(?:(?<!\d)(?<!\d\.)(?<!%)|{_AFTER_ESCAPE})(?:[01]?\d?\d|2[0-4]\d|25[0-5])(?:\.\d{{1,3}}){{2}}\.(?:\d{{1,3}}|xxx)"
    r"(?!\.?\d)",
    re.ASCII,
)
_IPV6 = re.compile(
    rf"(?:(?<![0-9A-Za-z%])|{_AFTER_ESCAPE})(?:[23][0-9A-Fa-f]{{3}}|[Ff][0-9A-Fa-f]{{3}})"
    rf"(?:{_COLON}{{1,2}}{_GROUP}){{1,7}}(?:{_COLON}{{2}})?(?![0-9A-Za-z])"
)
_MAYBE_ADDRESS = re.compile(r"[.:%](?:(?<=\d\.)\d{1,3}\.\d|(?<=[0-9A-Fa-f]{4}.)[0-9A-Fa-f:])")
_EMAIL = re.compile(
    r"(?<![\w.+-])[\w.+-]{1,64}(?:@|%40|＠| ?[\[(]at[\])] ?)[\w-]{1,63}(?:\.[\w-]{1,63})*\.[^\W\d_]{2,}"
)
EMAIL_MASK = "hidden@example.invalid"


def is_ip_address(text: str) -> bool:
    try:
        ipaddress.ip_address(text)
    except ValueError:
        return False
    return True


class Pseudonyms:
    """The same name always gets the same pseudonym; without the secret, nobody can work back to it."""

    def __init__(self, secret: str) -> None:
        self._key = secret.encode()

    def __call__(self, prefix: str, name: str, size: int = 5) -> str:
        return prefix + hmac.digest(self._key, name.casefold().encode(), "sha256")[:size].hex()

    def mask(self, text: str) -> str:
        """Replace IP addresses by pseudonyms, and hide e-mail addresses."""
        if "@" in text or "%40" in text or "at]" in text or "at)" in text or "＠" in text:
            text = _EMAIL.sub(EMAIL_MASK, text)
        if (text.count(".") > 2 or ":" in text or "%3" in text) and _MAYBE_ADDRESS.search(text):
            text = _IPV4.sub(self._address(str), _IPV6.sub(self._address(_long_ipv6), text))
        return text

    def _address(self, canonical: Callable[[str], str | None]) -> Callable[[re.Match[str]], str]:
        return lambda match: self("ip-", address) if (address := canonical(match[0])) else match[0]


def _long_ipv6(text: str) -> str | None:
    text = re.sub(_COLON, ":", text)
    return ipaddress.ip_address(text).exploded if is_ip_address(text) else None
