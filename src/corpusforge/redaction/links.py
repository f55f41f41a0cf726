"""Find the links that lead to a person, to a post or to an exact place."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from corpusforge.model.placeholders import LINK_MASK
from corpusforge.nlp.text.characters import ALPHANUMERIC
from corpusforge.redaction.hidden import LATIN, SPACED, Hidden
from corpusforge.redaction.mentions import Handles

PLACE_MASK = "COORDINATES"
# Any link, with or without its https://
_LINK = re.compile(
    rf"""(?: https?:// | (?<![A-Za-z0-9-]) )
         (?: (?:t\.co|pic\.(?:twitter|x)\.com)/[A-Za-z0-9]++                  # t.co/Ab3dEf9
           | (?P<host> (?:[A-Za-z0-9-]{{1,63}}+\.){{1,8}} [A-Za-z]{{2,24}}+ ) (?::\d{{1,5}})?
             (?P<path> [/?]                                                   # example.org/a/b?c=1,2
               (?: [{LATIN}/.~%?=&\#!@:+;*$|°-] | ,(?=[-+\d%]) | (?<=\d)['"](?=[\dNSEW])
                 | (?<=[/=_.-]) {SPACED}++                                    # vk.com/иван
                 | (?<=/@) {ALPHANUMERIC}++                                   # youtube.com/@山田
               )*+ )?
           | (?:at://)?did:(?:plc|web):[A-Za-z0-9./]++                        # did:plc:z72i7hdy
           | geo:-?\d++\.\d++,-?\d++\.\d++                                    # geo:59.91,10.75
         )""",
    re.VERBOSE | re.IGNORECASE,
)
# A quick look, since most texts have no link: the .org/ of example.org/a, or the :plc of did:plc:z72i7hdy
_MAYBE_LINK = re.compile(r"[.:](?:[A-Za-z]{2,24}+[/?:]|(?i:bsky|tumblr)\.|(?<=geo:))")
# A link to a person or a post: x.com/kari, kari.bsky.social, social.example/@kari
_PERSONAL = re.compile(
    r"""(?: twitter | nitter | twittpr | twimg | xcancel | fix[uv]p?x | threadreaderapp | threads | bsky | instagram
          | facebook | tiktok | linkedin | snapchat | telegram | whatsapp | weibo | pinterest | patreon | twitch
          | tumblr | flickr | swarmapp | strava
        ) (?:\.[a-z0-9-]{1,63}){1,3} /[^/]            # A platform or its mirror, even inside an archive's link.
      | (?<![a-z0-9-]) (?: x\.com | t\.co | t\.me | wa\.me | m\.me | fb\.(?:com|me|watch) | instagr\.am | vk\.com
          | ok\.ru | linktr\.ee | paypal\.me | redd\.it | discord\.gg ) /[^/]
      | \.(?:bsky\.social|tumblr\.com)                # kari.bsky.social
      | youtube\.com/(?:c|channel)/ | reddit\.com/.{0,99}/comments/ | git(?:hub|lab)\.com/[^/]++/?$
      | /@[^/] | /(?:users?|u|profile)/[^/] | /status(?:es)?/\d   # As on any Mastodon server, or any other mirror.
    """,
    re.VERBOSE,
)
_PLACE = re.compile(
    r"""\d\.\d{3,} [ns]? (?: [,/;_~ +] {1,2} | &[a-z]{1,9}= | !4d ) -?\d{1,3}\.\d{3}   # 59.913868,10.752245
      | lat(?:itude)?=-?\d | \d°\d | params=\d[\d._]{0,30}_[ns]_
      | goo\.gl/maps | maps\.app\. | osm\.org/go/ | openstreetmap\.org/go/ | w3w\.co/ | what3words\.com/
      | plus\.codes/ | 4sq\.com/
    """,
    re.VERBOSE,
)
# Outside a link, and exact to some ten metres: 59.9138, 10.7522
_COORDINATES = re.compile(r"(?<![\d.])-?\d\d?\.\d{4,}+°? ?[NS]?[,;/ ] ?-?\d{1,3}\.\d{4,}+(?:°? ?[EW]\b)?")
_SHORTEST_HANDLE = 4
"""Shorter ones, such as en or www, are in many links by chance."""


def find_links(text: str, known: Handles) -> Iterator[Hidden]:
    if not _MAYBE_LINK.search(text):
        return
    for link in _LINK.finditer(text):
        address = link[0].rstrip(".,;:!?*|")
        if not link["host"] or _is_personal(unquote(address).lower(), link, known):
            yield Hidden(link.start(), link.start() + len(address), LINK_MASK)


def _is_personal(address: str, link: re.Match[str], known: Handles) -> bool:
    if _PERSONAL.search(address) or _PLACE.search(address):
        return True
    # On a site that we do not know, kari.example.org/ and example.org/kari may well be an author's own.
    names = [*link["host"].split(".")[:-2], re.split("[/?#.]", (link["path"] or "/")[1:])[0]] if link["path"] else []
    return any(len(name) >= _SHORTEST_HANDLE and name in known for name in names)


def find_coordinates(text: str) -> Iterator[Hidden]:
    if text.count(".") > 1:
        yield from (Hidden(*match.span(), PLACE_MASK) for match in _COORDINATES.finditer(text))
