"""From words or distances to maps of dialect areas."""

from pathlib import Path

from corpusforge.atlas import figures
from corpusforge.atlas.distances import Word, compare_words, cronbach_alpha, site_distances
from corpusforge.atlas.geography import Region
from corpusforge.atlas.structure import cluster, cophenetic_correlation, markers, scaling, stability
from corpusforge.atlas.tables import Distances, as_distances, read_words
from corpusforge.model.records import Row
from corpusforge.support.tables.write import write_table


def read_distances(path: Path, measure: str = "ipa") -> tuple[Distances, list[Word]]:
    """From a square matrix, or from a table of words, which are then returned too."""
    table = read_words(path)
    if distances := as_distances(table, path):
        return distances, []
    words = compare_words(table, measure)
    return site_distances(table.sites, words), words


def map_dialects(
    distances: Distances,
    words: list[Word],
    region: Region,
    folder: Path,
    *,
    clusters: int = 6,
    method: str = "ward",
    rounds: int = 50,
) -> Row:
    """Write the tables, figures and GeoJSON. Returns the figures that say how far to trust them."""
    matrix = distances.matrix
    dimensions, kept = scaling(matrix)
    tree, groups = cluster(matrix, method, clusters)
    stable = stability(matrix, words, groups, method, rounds)
    colours = figures.dimension_colours(dimensions)
    rows = [
        {"site": site, "lon": lon, "lat": lat, "cluster": group + 1, "colour": colour, "mds1": x, "mds2": y, "mds3": z}
        for site, (lon, lat), group, colour, (x, y, z) in zip(
            distances.sites,
            region.degrees.tolist(),
            groups.tolist(),
            colours,
            dimensions.round(5).tolist(),
            strict=True,
        )
    ]
    marking = markers(words, groups)
    summary: list[Row] = []
    for group, value in enumerate(stable):
        marks = [f"{row['word']} {row['form']}" for row in marking if row["cluster"] == group + 1]
        size = int((groups == group).sum())
        summary.append({"cluster": group + 1, "sites": size, "stability": value, "marked by": ", ".join(marks[:3])})
    write_table(folder / "sites.csv", rows)
    write_table(folder / "clusters.csv", summary)
    if words:
        write_table(folder / "markers.csv", marking)
    region.write_geojson(folder / "sites.geojson", region.cells, rows)
    key = [f"{row['cluster']}: {row['sites']} sites, stability {row['stability']:.2f}" for row in summary]
    key_colours = [figures.cluster_colour(group) for group in range(len(summary))]
    with figures.figure(folder / "mds", size=(5.5, 7)) as [axes]:
        figures.draw_continuum(axes, region, dimensions, "Three dimensions of dialect distance, as colours")
    with figures.figure(folder / "clusters", size=(5.5, 7)) as [axes]:
        fills = [key_colours[group] for group in groups]
        figures.draw_map(axes, region, region.cells, fills, f"Dialect areas by {method} clustering")
        figures.draw_key(axes, key, key_colours, "Areas")
    with figures.figure(folder / "dendrogram", size=(5.5, 9.5)) as [axes]:
        figures.draw_tree(axes, tree, distances.sites, groups, f"How the sites join, by {method} clustering")
        figures.draw_key(axes, key, key_colours, "Areas")
    return {
        "cronbach_alpha": cronbach_alpha(words),
        "local_incoherence": region.local_incoherence(matrix),
        "mds_correlation": kept,
        "cophenetic_correlation": cophenetic_correlation(tree, matrix),
        "clusters": summary,
    }
