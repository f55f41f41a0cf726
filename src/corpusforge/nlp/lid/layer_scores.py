"""How well each layer, their unions and the tiers find a corpus's language, as in Table 4 of OcWikiDisc."""

from collections.abc import Sequence

from corpusforge.model.records import Row
from corpusforge.nlp.lid.tiers import TIERS
from corpusforge.support.scores import precision_and_recall

_TOPS = (1, 2, 5)
"""Those that OcWikiDisc compares."""


def layer_scores(rows: Sequence[Row], has_language: Sequence[bool], target: set[str]) -> list[Row]:
    """`rows` have the model's `layers` and `tiers`."""
    layers = list(dict.fromkeys(name for row in rows for name in row["layers"]))
    unions = [[layer] for layer in layers]
    if len(layers) > 2:
        unions.append(layers[:2])
    if len(layers) > 1:
        unions.append(layers)
    filters = {
        (" or ".join(union), top): [
            any(not target.isdisjoint(row["layers"].get(layer, [])[:top]) for layer in union) for row in rows
        ]
        for union in unions
        for top in _TOPS
    }
    found = [{"filter": name, "top": top} | _scores(kept, has_language) for (name, top), kept in filters.items()]
    for tier in TIERS:
        found.append({"filter": tier, "top": None} | _scores([tier in row["tiers"] for row in rows], has_language))
    return found


def _scores(kept: list[bool], has_language: Sequence[bool]) -> Row:
    right = sum(is_kept and is_wanted for is_kept, is_wanted in zip(kept, has_language, strict=True))
    return {"kept": sum(kept)} | precision_and_recall(right, sum(kept), sum(has_language))
