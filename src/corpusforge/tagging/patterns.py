"""The kinds of token that are alike in all languages, in the order in which they are tried."""

import re

from corpusforge.text.characters import ALPHANUMERIC as _A
from corpusforge.text.characters import LETTER as _L
from corpusforge.text.characters import URL

APOSTROPHES = "'’´`"
_PICTURE = r"[\U0001f000-\U0001faff\u2300-\u23ff\u25a0-\u27bf\u2b00-\u2bff\u2190-\u21ff©®‼⁉™ℹ〰〽㊗㊙]"
_MODIFIERS = r"[\ufe0e\ufe0f\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]*+"
_URL_CHARACTER = r"[^\s()\[\]<>\"“”«»…\u2190-\u2bff\U0001f000-\U0001faff]"
# Besides the usual: f**k, Gascon's des.har, AT&T.
_INSIDE_WORD = rf"[{APOSTROPHES}·_-]|\*++|(?<=[ns])\.(?=h[aeèiou])|(?<=[A-Z])[&$](?=[A-Z])"
_DOMAINS = "com|org|net|edu|gov|info|io|eu|it|ie|no|fr|de|es|pt|br|uk|cat|ly|tv|fm|me|co|gl|be"

KINDS = {
    "url": rf"{URL}(?:{_URL_CHARACTER}|\({_URL_CHARACTER}*+\))*(?:(?<![.,;:!?'’*])|(?<=www\.))|https?:/?(?=…|$)"
    rf"|(?:[A-Za-z0-9-]{{2,63}}+\.){{1,4}}(?:[Cc]om|org|net|(?:{_DOMAINS})(?=/))(?!{_A})(?:/{_URL_CHARACTER}*(?<![.,;:!?'’]))?"
    rf"|(?:[A-Z][A-Za-z0-9-]{{2,63}}+\.)(?:it|ie|no|fr|de|es|pt|eu)(?!{_A})",
    "email": r"[\w.+-]{1,64}+@[\w-]++(?:\.[\w-]++)*\.[^\W\d_]{2,}+",
    "handle": r"[@＠]\w++(?:@[\w-]++(?:\.[\w-]++)++|(?:\.\w++)?\.social)?",
    "hashtag": rf"[#＃](?:{_A}|_)++|\$[A-Z]{{1,6}}\d{{0,2}}(?!{_A})|\$[a-z]{{4}}\d\d?",
    "entity": r"&(?:[a-z]{2,8}|#\d{2,6});",
    "emoji": rf"[\U0001f1e6-\U0001f1ff]{{2}}|[#*\d]\ufe0f?\u20e3"
    rf"|{_PICTURE}{_MODIFIERS}(?:\u200d{_PICTURE}{_MODIFIERS})*+",
    "emoticon": rf"(?:>?[:;=]['’]?[-^o]?(?:\)++|\(++|(?:D++|[PpOoSsXx3*|@$]|[/\\]++|[\]\[}}])(?!{_A}))|</?3++(?!\d)"
    rf"|(?<!{_A})(?:[\^\-oO0T>*;=uUxX]_++[\^\-oO0T<*;=uUxX]|[\^\-oO>]\.[\^\-oO<]|[xX]D++|8-\)|\\o/)(?!{_A})"
    r"|\^-?\^++|^(?:\(++|[\[D])-?[:;]$)",
    "initials": rf"(?:{_L}\.){{2,}}+(?!\.)(?:{_L}(?!{_A}))?+(?!{_A})|(?:{_L}\.){{1,8}}[A-Z](?!{_A})",
    "currency": r"(?:R|US|AU|CA|NZ|HK)\$(?![A-Za-z])",
    "number": rf"(?:\d++(?:[.,:/]\d++)*+|(?<![\w.,])[.']\d\d?+)[°ºª]?+(?!{_A}|-{_L})",
    "word": rf"(?:\d++[.,:](?=\d))*+{_A}++(?:(?:{_INSIDE_WORD}){_A}++)*+"
    rf"|\d++(?:[.,:/]\d++)++",
    "arrow": r"[-=]{1,20}+>++|<{1,20}+[-=]++>*+",
    "punctuation": r"\.{2,}+|[!?]++|…++|(?P<mark>[-*_=~<>$/'+§:&])(?P=mark)++|.[\u0300-\u036f\ufe0f]*+",
}
TOKEN = re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in KINDS.items()), re.DOTALL)


def kind_of(form: str) -> str | None:
    """The kind of a whole token."""
    match = TOKEN.match(form)
    return match.lastgroup if match and match.end() == len(form) else None
