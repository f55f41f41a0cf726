"""Prepare a talk page's wikitext, so that its signatures stand in the open and only its own count."""

import re
from collections.abc import Callable
from functools import partial

from corpusforge.wikitext.boxes import drop_tables
from corpusforge.wikitext.braces import replace_spans, split_arguments
from corpusforge.wikitext.marks import BOILERPLATE, GAP, MASS_MESSAGE, NO_TEMPLATE, UNDATED
from corpusforge.wikitext.page import Page
from corpusforge.wikitext.prose import Cleaner
from corpusforge.wikitext.signatures import visible
from corpusforge.wikitext.site import USER_TALK
from corpusforge.wikitext.timestamps import Timestamps

# The names of templates that restart the indentation: od, Outdent
_OUTDENT = re.compile(r"od2?|outdent2?|unindent|deindent|rientro|retour indentation|ausrück\w*|Выступ|cofnij", re.I)
# Of those that sign for someone: Unsigned IP, Non signé
_UNSIGNED = re.compile(
    r"un-?sign.*|nosig|non[ -]sign.*|pas signé|non firmato|firma|no firmado|sin firma|sense signar|não assinou"
    r"|nicht unterschrieben|niepodpis.*|bez podpisu|nepodeps.*|osignerad|usignert|afzender|allekirjoittamaton"
    r"|aláíratlan|imzasız|nesemnat|не ?подписано|без підпису|неподписано|ανυπόγραφο"
    r"|غير موقع.*|بی‌امضا|אלמוני|未簽名|未签名",
    re.IGNORECASE,
)
# Of those that quote: Talk quote, Zitat
_QUOTE = re.compile(r".*quot.*|tq\w?|zitat|cita\w*|cytat|цитата|اقتباس", re.IGNORECASE)
# How those that greet begin: Welcome, Benvignût
_WELCOME = re.compile(r"w[ei]l+[ck]om|b(?:i?en?|em-?)[nm]?v[ei]|hallo|witaj|привет", re.IGNORECASE)
# <blockquote>so</blockquote>, innermost first
_BLOCKQUOTE = re.compile(r"<blockquote(?:[^<]++|<(?!/?blockquote))*+</blockquote>")
# <table or </table
_HTML_TABLE = re.compile(r"<(/?)table\b", re.IGNORECASE)
# [[m:Global message delivery|Sent by a bot]]
_DELIVERY_LINK = re.compile(
    r"\[\[:?m:(?:Special:MyLanguage/)?(?:Global[ _]message[ _]delivery|MassMessage)\|[^\[\]]*\]\]"
)
# What can be a user's name: Garriga Blava
_NAME = re.compile(r"[^\[\]{}<>|#/\n]{1,60}")
# A signature that is kept on a page of its own: User:Quill/sig
_USER_PAGE = re.compile(r"[^:]+:([^/]+)/(?:sig|firma|podpis|unterschrift)", re.IGNORECASE)
_MESSAGE_LENGTH = 120
"""A template that adds more characters than this to its arguments is a ready-made message."""


def _inert(wikitext: str) -> str:
    """Without a bracket before its zone, a date is no signature."""
    return wikitext.replace("(", "&#40;")


class TalkMarkup:
    def __init__(self, cleaner: Cleaner, timestamps: Timestamps) -> None:
        self.cleaner = cleaner
        self.timestamps = timestamps

    def __call__(self, page: Page) -> str:
        text = self.cleaner.expand(page, partial(self._rewrite, page.namespace == USER_TALK))
        text = text.replace("&#160;", "&nbsp;")  # Its digits would be taken for a date's.
        text = drop_tables(text, keep=self.timestamps.zone)
        text = _DELIVERY_LINK.sub(lambda link: link[0] + MASS_MESSAGE, text)
        return _BLOCKQUOTE.sub(lambda quote: _inert(quote[0]), _HTML_TABLE.sub(r"<\1div", text))

    def _rewrite(self, to_user: bool, call: str, expand: Callable[[], str]) -> str:
        name = self.cleaner.site.split_title(call[:100].partition("|")[0].removeprefix("subst:"))[1]
        if _OUTDENT.fullmatch(name):
            return ""
        if signer := _USER_PAGE.match(call[:100]):
            return f"[[User:{signer[1]}]]"
        is_dated = self.timestamps.zone.search(call) and not _QUOTE.fullmatch(name)
        if is_dated or _UNSIGNED.fullmatch(name):
            values = [text[equals + 1 :].strip() for text, equals in split_arguments(call)[1:]]
            if signature := self._as_signature(values, bool(_UNSIGNED.fullmatch(name))):
                return signature
            if is_dated:  # A frame around signed text, such as a closing statement.
                signed = "\n".join(value for value in values if self.timestamps.zone.search(value) or " " in value)
                return replace_spans(signed, lambda span: "")
        shown = expand()
        if not shown.strip():
            return BOILERPLATE
        if GAP.fullmatch(shown) or len(visible(shown)) > len(call) + _MESSAGE_LENGTH:
            return BOILERPLATE + NO_TEMPLATE
        is_greeting = to_user and (_WELCOME.match(name) or ("|" not in call and shown.strip().count(" ") > 1))
        return BOILERPLATE if is_greeting else _inert(shown)

    def _as_signature(self, values: list[str], is_named_so: bool) -> str | None:
        """Whatever it is called, a template with just a name and a date signs for someone."""
        dates = [value for value in values[:2] if self.timestamps.date_start(value.rpartition("(")[0] or value) == 0]
        names = [value for value in values[:2] if value not in dates and _NAME.fullmatch(value)]
        if not names or not (is_named_so or (dates and len(names[0].split()) < 4)):
            return None
        return f" [[User:{names[0]}]] {''.join(dates[:1])}{UNDATED}"
