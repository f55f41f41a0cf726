"""How a tool's score varies across a dialect continuum (after Shim and Plank)."""

from collections import Counter
from pathlib import Path

import numpy as np
import shapely
from scipy import stats

from corpusforge.atlas import figures
from corpusforge.atlas.geography import Region
from corpusforge.atlas.interpolation import (
    METHODS,
    MIN_SITES,
    Sample,
    kriging,
    trial,
    weighted_by_distance,
    with_covariate,
)
from corpusforge.atlas.tables import SITE_NAMES, Distances, Floats, positions
from corpusforge.model.errors import CorpusforgeError
from corpusforge.model.records import Row
from corpusforge.support.progress import track
from corpusforge.support.tables.read import read_table
from corpusforge.support.tables.texts import as_text
from corpusforge.support.tables.write import write_table

_CURVE = (0.1, 0.25, 0.5, 1.0)
"""The shares of the training sites at which the learning curve is drawn."""
_GRID = 70
"""Cells along the map's longer side: smooth to the eye, and quick to krige."""


def score_sites(path: Path) -> list[Row]:
    """chrF2, BLEU and the share of exact matches, from a table with site, hypothesis and reference columns."""
    import sacrebleu

    by_site: dict[str, list[tuple[str, list[str]]]] = {}
    columns = {"site": SITE_NAMES, "hypothesis": ("hypothesis", "prediction", "transcript", "output")}
    for line, row in read_table(path, columns, list(columns)):
        cells = [cell for name, cell in row.items() if name.lower().startswith(("ref", "gold"))]
        references = [
            text
            for cell in cells
            for one in (cell if isinstance(cell, list) else [cell])
            if (text := as_text(one).strip())
        ]
        if not references:
            raise CorpusforgeError(
                f"{path}, line {line}: no reference. Give columns named reference, reference2 and so on."
            )
        by_site.setdefault(as_text(row["site"]).strip(), []).append((as_text(row["hypothesis"]).strip(), references))
    rows = []
    for site, pairs in by_site.items():
        said = [hypothesis for hypothesis, _ in pairs]
        # sacrebleu wants equally many references for each text. A repeated one changes no score.
        most = max(len(refs) for _, refs in pairs)
        streams = [[refs[n] if n < len(refs) else refs[0] for _, refs in pairs] for n in range(most)]
        scores = {
            "chrf": sacrebleu.corpus_chrf(said, streams).score,
            "bleu": sacrebleu.corpus_bleu(said, streams).score,
        }
        scores["exact"] = 100 * sum(hypothesis in refs for hypothesis, refs in pairs) / len(pairs)
        rows.append({"site": site, "texts": len(pairs)} | {name: round(score, 2) for name, score in scores.items()})
    return rows


def among(distances: Distances, sites: list[str]) -> Floats:
    rows = positions(sites, distances.sites, "the distances")
    return distances.matrix[np.ix_(rows, rows)]


def correlate(sites: list[str], scores: Floats, matrix: Floats, folder: Path) -> Row:
    """The score against the linguistic distance to the best site, which itself is left out."""
    best = int(scores.argmax())
    distance, others = np.delete(matrix[best], best), np.delete(scores, best)
    if len(others) < 3 or not np.ptp(distance) or not np.ptp(others):
        raise CorpusforgeError(
            "A correlation needs four sites or more, whose scores and distances are not all the same."
        )
    pearson, spearman = stats.pearsonr(distance, others), stats.spearmanr(distance, others)
    rows = zip(sites, scores.tolist(), matrix[best].round(6).tolist(), strict=True)
    write_table(
        folder / "correlation.csv", ({"site": site, "score": score, "distance": far} for site, score, far in rows)
    )
    with figures.figure(folder / "correlation", size=(4.5, 3.5)) as [axes]:
        axes.scatter(distance, others, s=10, alpha=0.6, linewidths=0, color=figures.cluster_colour(0))
        ends = np.array([distance.min(), distance.max()])
        axes.plot(ends, np.polyval(np.polyfit(distance, others, 1), ends), color="#333333", linewidth=1)
        axes.set(
            xlabel=f"linguistic distance to {figures.legible(sites[best])}",
            ylabel="score",
            title=f"r = {pearson[0]:.2f}, ρ = {spearman[0]:.2f}",
        )
    return {
        "best site": sites[best],
        "pearson": float(pearson[0]),
        "p": float(pearson[1]),
        "spearman": float(spearman[0]),
    }


def interpolate(region: Region, scores: Floats, matrix: Floats | None, folder: Path, splits: int = 20) -> list[Row]:
    """Compare the methods, and map the best. Returns each one's error."""
    if len(scores) < MIN_SITES:
        raise CorpusforgeError(f"There are scores for {len(scores)} sites; an 80/10/10 split needs {MIN_SITES}.")
    trials = [
        row
        for seed in track(range(splits), "Comparing methods", splits)
        for row in trial(region.points, scores, matrix, seed, _CURVE)
    ]
    curve = []
    for method, size in dict.fromkeys((row["method"], row["sites"]) for row in trials):
        errors = [row["rmse"] for row in trials if (row["method"], row["sites"]) == (method, size)]
        curve.append(
            {
                "method": method,
                "sites": size,
                "rmse": round(float(np.mean(errors)), 4),
                "sd": round(float(np.std(errors)), 4),
            }
        )
    full = list({row["method"]: row for row in curve}.values())
    write_table(folder / "methods.csv", full)
    write_table(folder / "learning-curve.csv", curve)
    with figures.figure(folder / "learning-curve", size=(4.5, 3.5)) as [axes]:
        for number, name in enumerate(row["method"] for row in full):
            line = [(row["sites"], row["rmse"]) for row in curve if row["method"] == name]
            axes.plot(
                *zip(*line, strict=True), marker="o", markersize=3, label=name, color=figures.cluster_colour(number)
            )
        axes.set(xlabel="sites with a known score", ylabel="RMSE on held-out sites")
        axes.legend(frameon=False, loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2)
    best = min(full, key=lambda row: row["rmse"])["method"]
    setting = Counter(row["setting"] for row in trials if row["method"] == best).most_common(1)[0][0]
    _map_estimates(region, with_covariate(region.points, scores, matrix, np.arange(len(scores))), best, setting, folder)
    return full


def _map_estimates(region: Region, known: Sample, method: str, setting: object, folder: Path) -> None:
    west, south, east, north = region.outline.bounds
    step = max(east - west, north - south) / _GRID
    corners = np.mgrid[west:east:step, south:north:step].reshape(2, -1).T
    cells = shapely.buffer(shapely.intersection(shapely.box(*corners.T, *(corners + step).T), region.outline), 0)
    points, cells = corners[shapely.area(cells) > 0] + step / 2, cells[shapely.area(cells) > 0]
    wanted = Sample(points, np.zeros(len(points)), np.zeros(len(points)))
    # Between the sites the covariate is not known either.
    wanted.covariate = weighted_by_distance(Sample(known.points, known.covariate, known.covariate), wanted, (2, 8))[0]
    values = METHODS[method][0](known, wanted, setting)[0]
    # So the uncertainty is that of ordinary kriging, which does not count on knowing it.
    errors = kriging(known, wanted, setting if isinstance(setting, str) else "exponential")[1]
    assert errors is not None
    columns = np.column_stack([region.unproject(points), values, errors]).round(5).tolist()
    rows = [dict(zip(("lon", "lat", "estimate", "standard_error"), row, strict=True)) for row in columns]
    write_table(folder / "estimates.csv", rows)
    region.write_geojson(folder / "estimates.geojson", cells, rows)
    with figures.figure(folder / "estimates", 2, (4.5, 5)) as [left, right]:
        figures.draw_values([left], region, cells, {f"Score, by {method}": values}, "score", "viridis")
        figures.draw_values(
            [right], region, cells, {"Uncertainty, by ordinary kriging": errors}, "standard error", "magma_r"
        )
        right.scatter(*region.points.T, s=1.5, color="black", linewidths=0)
