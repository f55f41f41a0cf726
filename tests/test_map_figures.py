"""What a reader needs in a map: a title, a key, names, and colours that can be told apart."""

from itertools import combinations
from pathlib import Path

import numpy as np
from helpers import run, write
from matplotlib.colors import to_rgb
from scipy.spatial.distance import cdist, pdist

from corpusforge.atlas import figures
from corpusforge.atlas.dialectometry import map_dialects
from corpusforge.atlas.geography import Region
from corpusforge.atlas.structure import cluster
from corpusforge.atlas.tables import Distances


def test_no_two_clusters_share_a_colour():
    colours = [to_rgb(figures.cluster_colour(group)) for group in range(100)]
    assert len(set(colours)) == 100
    assert pdist(colours[:20]).min() > 0.15


def test_a_tree_of_sites_that_do_not_differ_is_drawn_without_a_warning(recwarn):
    tree, groups = cluster(np.zeros((3, 3)), "ward", 2)
    with figures.figure(Path("tree")) as [axes]:
        figures.draw_tree(axes, tree, ["A", "B", "C"], groups, "Alike")
    assert sorted(label.get_text() for label in axes.get_yticklabels()) == ["A", "B", "C"]
    assert [str(one.message) for one in recwarn if one.category is UserWarning] == []


def test_maps_have_titles_keys_and_names():
    degrees = np.random.default_rng(0).uniform((5, 51), (7, 52), (20, 2))
    sites = [f"Village {number}" for number in range(20)]
    distances = Distances(sites, cdist(degrees, degrees))
    map_dialects(distances, [], Region(sites, degrees), Path("m"), clusters=14, method="ward", rounds=1)
    drawn = {name: Path(f"m/{name}.svg").read_text("utf-8") for name in ("mds", "clusters", "dendrogram")}
    assert all(words in drawn["mds"] for words in ("Three dimensions", "red: dimension 1, from Village"))
    assert all(words in drawn["dendrogram"] for words in ("How the sites join", "14: ", "Village 19"))
    assert all(figures.cluster_colour(group) in drawn["clusters"] for group in range(14))


def test_names_do_not_cover_each_other():
    points = np.array([(0, 0), (1, 1), (0.5, 0.5), (0.51, 0.5), (0.5, 0.5)])
    with figures.figure(Path("names")) as [axes]:
        axes.scatter(*points.T)
        figures.draw_names(axes, ["Low", "High", "Middle of the road", "Beside it", "北村"], points)
    boxes = [name.get_window_extent() for name in axes.texts]
    assert {"Low", "High", "Middle of the road", "Beside it"} <= {name.get_text() for name in axes.texts}
    assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))
    assert figures.legible("北村") == "BeiCun"


def test_only_places_on_the_map_are_named():
    region = Region(["A", "B"], np.array([(5.0, 51), (6, 52)]))
    with figures.figure(Path("places")) as [axes]:
        axes.scatter(*region.points.T)
        figures.draw_places(axes, region, Region(["Near", "Far"], np.array([(5.5, 51.5), (10, 10)])))
    assert [name.get_text() for name in axes.texts] == ["Near"]


def test_panels_share_one_scale():
    region = Region(["A", "B"], np.array([(5.0, 51), (6, 52)]))
    with figures.figure(Path("panels"), 2) as panels:
        figures.draw_values(panels, region, region.cells, {"rare": [0, 1], "common": [1, 50]}, "count", "viridis")
    rare, common = (axes.collections[0].get_facecolor() for axes in panels)
    assert rare[1].tolist() == common[0].tolist() != common[1].tolist()


def test_variation_has_a_title_a_key_and_degrees():
    write(
        "t.csv",
        "author,text,lat,lon\n" + "".join(f"a{n},{'vos' if n % 3 else 'tú'},{40 + n % 2},-3.7\n" for n in range(12)),
    )
    write("v.csv", "variety,word\nplata,vos\nspain,tú")
    write("s.csv", "site,lat,lon\nNear,40.3,-3.8\nFar,10,10\n")
    run("atlas", "variation", "t.csv", "--variants", "v.csv", "--sites", "s.csv", "-o", "m")
    drawn = Path("m/shares.svg").read_text("utf-8")
    assert all(words in drawn for words in ("Where each variety", "share of the variants", "41°N"))
