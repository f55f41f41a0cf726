"""Language codes: in as ISO 639-1, ISO 639-3 or a wiki's code; out as ISO 639-3."""

from functools import cache

from corpusforge.errors import CorpusforgeError

UNDECIDED = "und"
# Wikis whose codes are not ISO's, or mean something else there. Three have no ISO code at all.
_WIKI_CODES = {
    "als": "gsw", "bat-smg": "sgs", "be-tarask": "bel", "be-x-old": "bel", "bh": "bho", "eml": "eml",
    "cbk-zam": "cbk", "fiu-vro": "vro", "map-bms": "map-bms", "nds-nl": "nds", "no": "nob", "nrm": "nrf",
    "roa-rup": "rup", "roa-tara": "roa-tara", "simple": "eng", "zh-classical": "lzh", "zh-min-nan": "nan",
    "zh-yue": "yue",
}  # fmt: skip
# Identifiers name a macrolanguage's standard variety in different ways. These count as one.
_SAME = {
    "arb": "ara", "ayr": "aym", "azj": "aze", "cmn": "zho", "dik": "din", "ekk": "est", "fil": "tgl", "fuv": "ful",
    "gaz": "orm", "gug": "grn", "khk": "mon", "kmr": "kur", "knc": "kau", "kpv": "kom", "lvs": "lav", "nhn": "nah",
    "nor": "nob", "npi": "nep", "ory": "ori", "pbt": "pus", "pes": "fas", "plt": "mlg", "quy": "que", "swh": "swa",
    "uzn": "uzb", "ydd": "yid", "zsm": "msa", "zxx": UNDECIDED,
}  # fmt: skip


@cache
def find_language(code: str) -> str | None:
    import langcodes

    code = code.strip().lower().replace("_", "-")
    if code in _WIKI_CODES:
        return _WIKI_CODES[code]
    code = code.partition("-")[0]
    if len(code) not in (2, 3) or not langcodes.tag_is_valid(code):
        return None
    code = code if len(code) == 3 else langcodes.Language.get(code, normalize=False).to_alpha3()
    return _SAME.get(code, code)


def language(code: str) -> str:
    if found := find_language(code):
        return found
    raise CorpusforgeError(f'"{code}" is no language code. Use ISO 639-1 (oc), ISO 639-3 (oci) or a wiki\'s code.')


def identifier_language(label: str) -> str:
    """The language behind an identifier's label, such as __label__oci_Latn. Other labels stay as they are."""
    label = label.removeprefix("__label__")
    if label == "als_Latn":  # Here it is ISO's Tosk Albanian, not the Alemannic wiki.
        return "sqi"
    return find_language(label) or label


def two_letters(language: str) -> str:
    """The code that spaCy, Stanza and Whisper use: ISO 639-1 where there is one."""
    import langcodes

    return langcodes.standardize_tag(language)
