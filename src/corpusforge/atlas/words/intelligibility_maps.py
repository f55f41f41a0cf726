"""Pictures of who understands whom: the directed table, its tree and its map."""

from pathlib import Path
from typing import Any

import numpy as np
from scipy.cluster import hierarchy

from corpusforge.atlas import figures
from corpusforge.atlas.sites import read_region
from corpusforge.atlas.structure import scaling
from corpusforge.atlas.tables import Distances, Floats
from corpusforge.atlas.words.intelligibility import Intelligibility
from corpusforge.support.tables.write import write_table

_NUMBERED, _NAMED = 25, 40
"""With more varieties, the table's figures and the map's names would not be legible."""


def map_intelligibility(found: Intelligibility, folder: Path, *, clusters: int = 3, sites: Path | None = None) -> None:
    """Write the tables and figures. With `sites` the map is geographic, and without it one of likeness."""
    names, distances = found.varieties, found.distances()
    region = read_region(sites, names) if sites else None
    tree, groups = found.branches(clusters)
    dimensions, _ = scaling(distances.matrix)
    Distances(names, found.matrix()).save(folder / "table.csv", corner="listener")
    distances.save(folder / "distances.csv")
    rows = [{"variety": name, "cluster": group + 1} for name, group in zip(names, groups.tolist(), strict=True)]
    write_table(folder / "clusters.csv", rows)
    key = [f"branch {group + 1}" for group in range(groups.max() + 1)]
    colours = [figures.cluster_colour(group) for group in range(len(key))]
    side = min(max(len(names) / 2.5, 4), 16)  # Inches, so that the names keep their size.
    with figures.figure(folder / "table", size=(side + 1, side)) as [axes]:
        order = hierarchy.leaves_list(tree)
        _draw_table(axes, [names[place] for place in order], found.matrix()[np.ix_(order, order)])
    with figures.figure(folder / "tree", size=(5.5, min(side, 9.5))) as [axes]:
        figures.draw_tree(axes, tree, names, groups, "Varieties by how well they understand each other")
        figures.draw_key(axes, key, colours, "", 3)
    with figures.figure(folder / "map", size=(6, 6)) as [axes]:
        if region:
            figures.draw_continuum(axes, region, dimensions, "Three dimensions of intelligibility, as colours")
        else:
            axes.scatter(*dimensions[:, :2].T, 60, [colours[group] for group in groups])
            figures.draw_names(axes, names, dimensions[:, :2], _NAMED)
            axes.set(title="Near varieties understand each other", xlabel="dimension 1", ylabel="dimension 2")
            axes.set_aspect("equal", "datalim")
            figures.draw_key(axes, key, colours, "", 3)


def _draw_table(axes: Any, names: list[str], shares: Floats) -> None:
    image = axes.imshow(100 * shares, "Blues", vmin=0, vmax=100)
    labels, size = list(map(figures.legible, names)), min(9, 900 / len(names))
    axes.set_xticks(range(len(names)), labels, rotation=90, size=size)
    axes.set_yticks(range(len(names)), labels, size=size)
    axes.set(title="Words understood at the first guess", xlabel="speaker", ylabel="listener")
    axes.figure.colorbar(image, ax=axes, shrink=0.55, label="% of the speaker's words")
    if len(names) <= _NUMBERED:
        for (row, column), share in np.ndenumerate(shares):
            ink = "white" if share > 0.6 else "black"
            axes.text(column, row, f"{100 * share:.0f}", ha="center", va="center", size=7, color=ink)
