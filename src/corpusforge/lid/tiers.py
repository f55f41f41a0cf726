"""Which filtered versions of a corpus a text belongs to."""

from corpusforge.languages import UNDECIDED
from corpusforge.lid.stack import Stack
from corpusforge.records import Prediction

TIERS = ("precision", "balanced", "recall")
_MOST, _MUCH = 0.7, 0.3


def share_of(language: str, prediction: Prediction) -> float:
    """The part of a text's characters, from first word to last, that is in the language."""
    spans = prediction.spans or []
    total = sum(span.end - span.start for span in spans)
    return round(sum(span.end - span.start for span in spans if span.lang == language) / total, 3) if total else 0.0


def voters(stack: Stack, language: str) -> list[str]:
    """The layers that know the language."""
    if language == UNDECIDED:
        return []
    names = [identifier.name for identifier in stack.identifiers if language in identifier.labels]
    return [*names, "wiki"] if language in stack.wikis else names


def nested_tiers(language: str, prediction: Prediction, layers: list[str]) -> list[str]:
    says = [prediction.layers[name] for name in (*layers, "adapted") if name in prediction.layers]
    if not layers or not says:
        return []
    share, first = share_of(language, prediction), [top[0] == language for top in says]
    if all(first) and share >= _MOST:
        return list(TIERS)
    if any(first) or share >= _MUCH:
        return list(TIERS[1:])
    return list(TIERS[2:]) if share or any(language in top for top in says) else []


def paper_tiers(language: str, prediction: Prediction, heli: str, nllb: str) -> list[str]:
    """OcWikiDisc's own versions, which need not nest."""
    one, other = prediction.layers.get(heli, []), prediction.layers.get(nllb, [])
    members = (language in one[:1] + other[:1], language in one, language in other)
    return [tier for tier, is_member in zip(TIERS, members, strict=True) if is_member]
