"""Where, by whom and in what company variant words are used in geotagged text (after Kellert and Matlis 2022)."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import shapely

from corpusforge.atlas import figures
from corpusforge.atlas.geography import Region
from corpusforge.model.errors import CorpusforgeError
from corpusforge.model.records import Row, Tweet
from corpusforge.nlp.lid.batch import WORD, readable
from corpusforge.nlp.text.characters import ALPHANUMERIC
from corpusforge.redaction.columns import MIN_AUTHORS
from corpusforge.redaction.masks import Masks
from corpusforge.support.tables.read import read_table
from corpusforge.support.tables.write import write_table

_COMPANIONS, _CONTEXT_WORDS = 25, 1
"""The words listed for each variety, and those on each side that make a context. Wider ones seldom repeat."""
_NEARBY = 300
"""Characters on each side whose words are a variant's company: all of a tweet, but not of a long post."""


def read_variants(path: Path) -> dict[str, str]:
    """Each word or phrase with its variety."""
    variants: dict[str, str] = {}
    for line, row in read_table(
        path, {"variety": ("variety", "dialect", "label"), "word": ("word", "variant", "form")}, ["variety", "word"]
    ):
        word, variety = " ".join(readable(str(row["word"])).lower().split()), str(row["variety"]).strip()
        if not word or not variety or variants.setdefault(word, variety) != variety:
            raise CorpusforgeError(f"{path}, line {line}: each word needs one variety. Fill it in, or remove the line.")
    if len(set(variants.values())) < 2:
        raise CorpusforgeError(f"{path} needs the words of two varieties or more.")
    return variants


@dataclass
class Usage:
    """Counts of variants by variety: in each grid cell, by each author, and the words around them."""

    varieties: list[str]
    grid: float
    cells: defaultdict[tuple[int, int], Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    cell_authors: defaultdict[tuple[int, int], set[str]] = field(default_factory=lambda: defaultdict(set))
    authors: defaultdict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    company: defaultdict[tuple[str, str], Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    """By kind (word or context) and variety."""

    def cell_rows(self) -> list[Row]:
        return [
            {"west": round(x * self.grid, 6), "south": round(y * self.grid, 6), "authors": len(self.cell_authors[x, y])}
            | {f"count {name}": counts[name] for name in self.varieties}
            | {f"share {name}": round(counts[name] / counts.total(), 4) for name in self.varieties}
            for (x, y), counts in sorted(self.cells.items())
            if len(self.cell_authors[x, y]) >= MIN_AUTHORS
        ]

    def author_rows(self) -> list[Row]:
        """Authors are numbered by their counts, so that neither a name nor the order leads to anyone."""
        profiles = sorted(self.authors.values(), key=lambda counts: [-counts.total(), *sorted(counts.items())])
        several = "both" if len(self.varieties) == 2 else "several"
        return [
            {"author": number, "uses": next(iter(counts)) if len(counts) == 1 else several}
            | {f"count {name}": counts[name] for name in self.varieties}
            for number, counts in enumerate(profiles, 1)
        ]

    def companion_rows(self) -> list[Row]:
        """Ranked by the z-score of the log odds against the other varieties."""
        rows: list[Row] = []
        for (kind, variety), own in sorted(self.company.items()):
            rest = sum(
                (counts for key, counts in self.company.items() if key[0] == kind and key[1] != variety), Counter[str]()
            )
            odds = math.log((own.total() + 1) / (rest.total() + 1))
            scores = {
                item: (math.log((count + 0.5) / (rest[item] + 0.5)) - odds)
                / math.sqrt(1 / (count + 0.5) + 1 / (rest[item] + 0.5))
                for item, count in own.items()
                if count > 1
            }
            best = sorted((item for item in scores if scores[item] > 0), key=lambda item: -scores[item])[:_COMPANIONS]
            rows += (
                {"variety": variety, "kind": kind, "item": item, "count": own[item], "z": round(scores[item], 2)}
                for item in best
            )
        return rows


def count_usage(texts: Iterable[Tweet], variants: dict[str, str], grid: float) -> Usage:
    words = "|".join(map(re.escape, sorted(variants, key=len, reverse=True)))
    # Whole words only: ikkje, but not the one in sikkje
    pattern = re.compile(f"(?<!{ALPHANUMERIC})(?:{words})(?!{ALPHANUMERIC})")
    usage = Usage(sorted(set(variants.values())), grid)
    masks = Masks("social")
    for tweet in texts:
        text = "" if tweet.dropped else " ".join(readable(masks(tweet.text)).lower().split())
        for match in pattern.finditer(text):
            variety = variants[match[0]]
            before, after = WORD.findall(text[: match.start()][-_NEARBY:]), WORD.findall(text[match.end() :][:_NEARBY])
            usage.company["word", variety].update({*before, *after} - variants.keys())
            usage.company["context", variety][" ".join([*before[-_CONTEXT_WORDS:], "_", *after[:_CONTEXT_WORDS]])] += 1
            if tweet.author:
                usage.authors[tweet.author.casefold()][variety] += 1
            if tweet.author and tweet.lat is not None and tweet.lon is not None:
                cell = math.floor(tweet.lon / grid + 1e-9), math.floor(tweet.lat / grid + 1e-9)
                usage.cells[cell][variety] += 1
                usage.cell_authors[cell].add(tweet.author.casefold())
    return usage


def map_variation(usage: Usage, outline: Any, folder: Path, places: Region | None = None) -> Row:
    """Write the tables, maps and GeoJSON. Some of the `places` are named on the maps."""
    cells, authors = usage.cell_rows(), usage.author_rows()
    if not cells:
        raise CorpusforgeError(
            f"No cell has {MIN_AUTHORS} authors who use a variant ({len(usage.cells)} have fewer). "
            "The texts need author, lat and lon; try a larger --grid."
        )
    corners = np.array([[row["west"], row["south"]] for row in cells])
    boxes = shapely.box(*corners.T, *(corners + usage.grid).T)
    region = Region([], corners + usage.grid / 2, outline or shapely.union_all(boxes.tolist()).buffer(usage.grid / 100))
    shapes = list(shapely.transform(boxes, region.project))
    write_table(folder / "cells.csv", cells)
    write_table(folder / "authors.csv", authors)
    write_table(folder / "companions.csv", usage.companion_rows(), ["variety", "kind", "item", "count", "z"])
    region.write_geojson(folder / "cells.geojson", shapes, cells)
    for kind, key in ("share", "share of the variants in a cell"), ("count", "variants in a cell"):
        with figures.figure(folder / f"{kind}s", len(usage.varieties), (4.5, 4.5)) as panels:
            values = {name: [row[f"{kind} {name}"] for row in cells] for name in usage.varieties}
            figures.draw_values(panels, region, shapes, values, key, "viridis")
            panels[0].figure.suptitle(f"Where each variety's words are used: {kind}s in cells of {usage.grid:g}°")
            for axes in panels:
                figures.draw_degrees(axes, region)
                if places:
                    figures.draw_places(axes, region, places)
    return {
        "cells": len(cells),
        "cells hidden": len(usage.cells) - len(cells),
        "authors": dict(Counter(row["uses"] for row in authors)),
    }
