"""Which filtered versions of a corpus a text belongs to."""

from collections.abc import Container

from corpusforge.model.records import Prediction

LEAST_CONFIDENCE = {"precision": 0.7, "balanced": 0.45, "recall": 0.02}
"""0.7 is the lowest at which the calibration wikis of real prose are 98% pure. F1 is best at about half its value."""
TIERS = tuple(LEAST_CONFIDENCE)
LEAST_SHARE = {"precision": 0.7, "balanced": 0.3, "recall": 0}
"""Of a text's characters: most of it, a good part of it, or any."""


def share_of(labels: Container[str], prediction: Prediction) -> float:
    """The part of a text's characters, from first word to last, that is in the language."""
    spans = prediction.spans or []
    total = sum(span.end - span.start for span in spans)
    return round(sum(span.end - span.start for span in spans if span.lang in labels) / total, 3) if total else 0.0


def nested_tiers(confidence: float, share: float, *, is_main: bool) -> list[str]:
    """`is_main` is whether the text as a whole is labelled with the language. That outweighs its words' labels."""
    if is_main:
        share = max(share, LEAST_SHARE["balanced"])
    return [tier for tier in TIERS if confidence >= LEAST_CONFIDENCE[tier] and share >= LEAST_SHARE[tier]]


def paper_tiers(labels: set[str], prediction: Prediction, heli: str, nllb: str) -> list[str]:
    """OcWikiDisc's own versions, which need not nest."""
    one, other = prediction.layers.get(heli, []), prediction.layers.get(nllb, [])
    tops = (one[:1] + other[:1], one, other)
    return [tier for tier, top in zip(TIERS, tops, strict=True) if not labels.isdisjoint(top)]
