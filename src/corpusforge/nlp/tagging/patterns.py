"""The kinds of token that are alike in all languages, in the order in which they are tried."""

from functools import lru_cache

import regex

from corpusforge.nlp.text.characters import URL
from corpusforge.nlp.text.unspaced import UNSPACED, UNSPACED_RUN

APOSTROPHES = "'’´`‘"
# Unicode counts the Armenian ՞ and the Hebrew ׳ as letters within words. A soft hyphen or a joiner is one here too.
_ANY_LETTER = r"\p{L}\p{M}\p{Word_Break=ALetter}\p{Word_Break=Hebrew_Letter}\xad\u200c\u200d"
_NOT_IN_WORDS = rf"[{UNSPACED}\p{{Extended_Pictographic}}\p{{So}}\p{{Variation_Selector}}\u20e3]"
_L = rf"[[{_ANY_LETTER}]--{_NOT_IN_WORDS}]"
_A = rf"[[{_ANY_LETTER}\d]--{_NOT_IN_WORDS}]"
_PICTURE = r"[\U0001f000-\U0001faff\u2300-\u23ff\u25a0-\u27bf\u2b00-\u2bff\u2190-\u21ff©®‼⁉™ℹ〰〽㊗㊙]"
_MODIFIERS = r"[\ufe0e\ufe0f\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]*+"
_URL_CHARACTER = r"[^\s\u3001-\u303f\uff01-\uff0f()\[\]<>\"“”«»…\u2190-\u2bff\U0001f000-\U0001faff]"
# Besides the usual: f**k, Gascon's des.har, AT&T, Gärtner:innen, Hebrew's ש"ח, and the comma in כ-1,300.
_INSIDE_WORD = (
    rf"[{APOSTROPHES}·_‐‑״֊\-]|\*++|(?<=[ns])\.(?=h[aeèiou])|(?<=[A-Z])[&$](?=[A-Z])|(?<=\p{{Ll}}):(?=in(?:nen)?\b)"
    r'|(?<=\p{Hebrew})["”](?=\p{Hebrew}(?:ים|ית|ות|י)?\b)|(?<=-\d{1,3})[.,](?=\d)'
)
_DOMAINS = "com|org|net|edu|gov|info|io|eu|it|ie|no|fr|de|es|pt|br|uk|cat|ly|tv|fm|me|co|gl|be"

KINDS = {
    # https://example.org/a_(b), example.com/a, Example.no
    "url": rf"{URL}(?:{_URL_CHARACTER}|\({_URL_CHARACTER}*+\))*(?:(?<![.,;:!?'’*])|(?<=www\.))|https?:/?(?=…|$)"
    rf"|(?:[A-Za-z0-9-]{{2,63}}+\.){{1,4}}(?:[Cc]om|org|net|(?:{_DOMAINS})(?=/))(?!{_A})(?:/{_URL_CHARACTER}*(?<![.,;:!?'’]))?"
    rf"|(?:[A-Z][A-Za-z0-9-]{{2,63}}+\.)(?:it|ie|no|fr|de|es|pt|eu)(?!{_A})",
    # kari.n@example.org
    "email": rf"[[\w.+\-]--{UNSPACED}]{{1,64}}+@[\w\-]++(?:\.[\w\-]++)*\.{_L}{{2,}}+",
    # @kari, @kari@example.social
    "handle": rf"[@＠](?:[\w--{UNSPACED}]++|\w++)(?:@[\w-]++(?:\.[\w-]++)++|(?:\.\w++)?\.social)?",
    # #nynorsk, $ACME
    "hashtag": rf"[#＃](?:{_A}|{UNSPACED}|_)++|\$[A-Z]{{1,6}}\d{{0,2}}(?!{_A})|\$[a-z]{{4}}\d\d?",
    # &amp;
    "entity": r"(?:&#39;)++|&(?:[a-z]{2,8}|#\d{2,6});",
    # A flag, a keycap, or pictures with their skin tones and joiners: 🇳🇴, 👍🏽
    "emoji": rf"[\U0001f1e6-\U0001f1ff]{{2}}|[#*\d]\ufe0f?\u20e3"
    rf"|{_PICTURE}{_MODIFIERS}(?:\u200d{_PICTURE}{_MODIFIERS})*+",
    # :-), <3, o_O, ^^
    "emoticon": rf"(?:>?[:;=]['’]?[-^o]?(?:\)++|\(++|(?:D++|[PpOoSsXx3*|@$]|[/\\]++|[\]\[}}])(?!{_A}))|</?3++(?!\d)"
    rf"|(?<!{_A})(?:[\^\-oO0T>*;=uUxX]_++[\^\-oO0T<*;=uUxX]|[\^\-oO>]\.[\^\-oO<]|[xX]D++|8-\)|\\o/)(?!{_A})"
    r"|\^-?\^++|^(?:\(++|[\[D])-?[:;]$)",
    # a.k.a., U.S.A
    "initials": rf"(?:{_L}\.){{2,}}+(?!\.)(?:{_L}(?!{_A}))?+(?!{_A})|(?:{_L}\.){{1,8}}[A-Z](?!{_A})",
    # US$
    "currency": r"(?:R|US|AU|CA|NZ|HK)\$(?![A-Za-z])",
    # 1,300.50, 12:30, '98, 3º
    "number": rf"(?:\d++(?:[.,:/]\d++)*+|(?<![\w.,])[.']\d\d?+)[°ºª]?+(?!{_A}|[\-'’]{_L})",
    # A run that a dictionary then cuts: 北京大学
    "unspaced": UNSPACED_RUN.pattern,
    # l'aiga, e-post, 4x4
    "word": rf"(?:\d++[.,:](?=\d))*+{_A}++(?:(?:{_INSIDE_WORD}){_A}++)*+་?+"
    rf"|\d++(?:[.,:/]\d++)++",
    # -->, <==
    "arrow": r"[-=]{1,20}+>++|<{1,20}+[-=]++>*+",
    # ..., ?!, ***, or any one other character
    "punctuation": r"\.{2,}+|[!?]++|…++|(?P<mark>[\-*_=~<>$/'`+§:&—፡])(?P=mark)++|.\p{M}*+",
}
# The first of those kinds that matches, in a group of its name: @kari as handle
TOKEN = regex.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in KINDS.items()), regex.DOTALL | regex.V1)


@lru_cache(maxsize=50_000)  # The rules, the tagger and the lemmatiser each ask about a batch's words.
def kind_of(form: str) -> str | None:
    """The kind of a whole token."""
    match = TOKEN.match(form)
    kind = match.lastgroup if match and match.end() == len(form) else None
    return "word" if kind == "unspaced" else kind
