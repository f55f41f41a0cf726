"""Maps and plots, each saved as PNG and SVG."""

import warnings
from collections.abc import Iterator, Mapping, Sequence
from colorsys import hsv_to_rgb
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any
from unicodedata import normalize

import matplotlib
import numpy as np
import shapely
from anyascii import anyascii
from matplotlib import font_manager
from matplotlib.cm import ScalarMappable
from matplotlib.collections import PatchCollection
from matplotlib.colors import Normalize, to_hex
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.patheffects import withStroke
from matplotlib.ticker import MaxNLocator
from scipy.cluster import hierarchy
from shapely.plotting import patch_from_polygon

from corpusforge.atlas.geography import Region
from corpusforge.atlas.tables import Floats
from corpusforge.support.files import replacing

# A site's name may hold a $, and the same input should give the same file.
_STYLE: Any = {
    "text.parse_math": False,
    "svg.hashsalt": "",
    "font.size": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
}
_COLOURS = "#4477aa #ee6677 #228833 #ccbb44 #66ccee #aa3377 #ee7733 #009988 #332288 #999999 #882255 #99ddbb".split()
_COLOURS += "#663300 #ffccdd #ccff33 #000000 #bb99ff #cc0000 #ffee99 #00ee66".split()
_GOLDEN_TURN = 0.381966
"""Steps of this share of the colour wheel never meet an earlier hue."""
_NAMED_LEAVES, _NAMED_SITES = 80, 16
"""More names would not be legible."""
_NAME_STYLE = {"ha": "center", "va": "center", "size": 7, "path_effects": [withStroke(linewidth=1.8, foreground="w")]}
_PICTURE_SIZE, _LETTER_WIDTH, _LINE_HEIGHT, _NAME_MARGIN = 280, 4.0, 8.0, 3.0
"""In typographic points, roughly: the layout is settled only when the figure is saved."""
_SIDES = np.array([(0, 1), (0, -1), (1, 0), (-1, 0)])
"""Where a name is tried: above its point, below, to the right and to the left."""


@contextmanager
def figure(path: Path, panels: int = 1, size: tuple[float, float] = (5.5, 6)) -> Iterator[Any]:
    with matplotlib.rc_context(_STYLE):
        drawing = Figure((size[0] * panels, size[1]), layout="constrained")
        yield drawing.subplots(1, panels, squeeze=False)[0]
        for suffix in ("png", "svg"):
            with replacing(path.with_name(f"{path.name}.{suffix}")) as partial:
                drawing.savefig(partial, format=suffix, dpi=200, metadata={"Date": None}, bbox_inches="tight")


def cluster_colour(group: int) -> str:
    return _COLOURS[group] if group < len(_COLOURS) else to_hex(hsv_to_rgb(group * _GOLDEN_TURN % 1, 0.55, 0.85))


def legible(name: str) -> str:
    """A name that the font would show as empty boxes is transliterated."""
    name = " ".join(normalize("NFC", name).split())
    font = font_manager.get_font(font_manager.findfont(font_manager.FontProperties()))
    return name if all(font.get_char_index(ord(letter)) for letter in name) else anyascii(name)


def dimension_colours(dimensions: Floats) -> list[str]:
    """The three dimensions as red, green and blue."""
    return [to_hex(row) for row in (dimensions - dimensions.min(axis=0)) / np.maximum(np.ptp(dimensions, axis=0), 1e-9)]


def draw_map(axes: Any, region: Region, shapes: Sequence[Any], colours: Any, title: str) -> None:
    drawn = [
        (patch_from_polygon(shape), colour) for shape, colour in zip(shapes, colours, strict=True) if not shape.is_empty
    ]
    fills = [colour for _, colour in drawn]
    axes.add_collection(
        PatchCollection([patch for patch, _ in drawn], facecolors=fills, edgecolors=fills, linewidths=0.3)
    )
    for line in shapely.get_parts(region.outline.buffer(0).boundary):
        axes.plot(*line.xy, color="#333333", linewidth=0.6)
    west, south, east, north = region.outline.bounds
    length = float(f"{(east - west) / 5:.1g}")
    axes.plot([east - length, east], [south - (north - south) / 40] * 2, color="black", linewidth=1.5)
    axes.annotate(
        f"{length:g} km",
        (east - length / 2, south - (north - south) / 40),
        (0, -3),
        textcoords="offset points",
        ha="center",
        va="top",
    )
    if region.sites:
        draw_names(axes, region.sites, region.points)
    axes.set(aspect="equal", title=legible(title))
    axes.set_axis_off()


def draw_values(
    panels: Sequence[Any], region: Region, shapes: Sequence[Any], values: Mapping[str, Any], key: str, palette: str
) -> None:
    """A panel for each title in `values`. They share one scale, so that a colour means the same in all."""
    every = np.concatenate(list(values.values()))
    scale = ScalarMappable(Normalize(*((every.min(), every.max()) if len(every) else (0, 1))), palette)
    for axes, (title, own) in zip(panels, values.items(), strict=True):
        draw_map(axes, region, shapes, scale.to_rgba(np.asarray(own, float)), title)
    panels[0].figure.colorbar(scale, ax=list(panels), shrink=0.55, label=key)


def draw_names(axes: Any, names: Sequence[str], points: Floats, most: int = _NAMED_SITES) -> None:
    """Name some points of a picture that is otherwise drawn. A name that finds no room is left out."""
    unit = max(axes.dataLim.size) / _PICTURE_SIZE  # A typographic point, in the units of the data.
    taken: list[Any] = []
    for chosen in islice(_spread_out(points), most):
        name = legible(names[chosen])
        half = np.array([_LETTER_WIDTH * len(name), _LINE_HEIGHT]) / 2
        for side in _SIDES:
            offset = side * (half + _NAME_MARGIN)
            middle = points[chosen] + unit * offset
            box = shapely.box(*(middle - unit * half), *(middle + unit * half))
            if not shapely.intersects(box, taken).any():
                taken.append(box)
                axes.plot(*points[chosen], "o", color="black", markersize=2.5, markeredgecolor="white", mew=0.4)
                axes.annotate(name, points[chosen], offset, textcoords="offset points", **_NAME_STYLE)
                break


def _spread_out(points: Floats) -> Iterator[int]:
    """The points' numbers. Each next is the furthest from those before it."""
    room = np.hypot(*(points - points.mean(axis=0)).T) + 2 * np.ptp(points)
    for _ in points:
        chosen = int(room.argmax())
        room = np.minimum(room, np.hypot(*(points - points[chosen]).T))
        room[chosen] = -1
        yield chosen


def draw_places(axes: Any, region: Region, places: Region) -> None:
    """Only those on the map: a gazetteer may cover the world."""
    points = region.project(places.degrees)
    shown = np.flatnonzero(shapely.intersects_xy(region.outline.envelope, points))
    if len(shown):
        draw_names(axes, [places.sites[place] for place in shown], points[shown])


def draw_degrees(axes: Any, region: Region) -> None:
    """Lines of longitude and latitude, which place a map that has no coast and no names."""
    outline = shapely.transform(region.outline, region.unproject)
    west, south, east, north = outline.buffer(np.sqrt(outline.area) / 20).bounds
    ticks = MaxNLocator(5, steps=[1, 2, 5, 10]).tick_values
    meridians = {
        f"{abs(x):g}°{'WE'[int(x >= 0)]}": [(x, south), (x, north)] for x in ticks(west, east) if west < x < east
    }
    parallels = {
        f"{abs(y):g}°{'SN'[int(y >= 0)]}": [(west, y), (east, y)] for y in ticks(south, north) if south < y < north
    }
    for name, (start, end) in (meridians | parallels).items():
        line = region.project(np.linspace(start, end))
        axes.plot(*line.T, color="#bbbbbb", linewidth=0.4, zorder=0)
        place, sides = (line[-1], ("center", "bottom")) if name in meridians else (line[0], ("right", "center"))
        axes.annotate(name, place, ha=sides[0], va=sides[1], size=7, color="#555555", annotation_clip=False)


def draw_key(axes: Any, labels: Sequence[str], colours: Sequence[str], title: str, columns: int = 2) -> None:
    """Under the whole picture."""
    handles = [Patch(color=colour, label=label) for label, colour in zip(labels, colours, strict=True)]
    axes.figure.legend(handles=handles, title=title, frameon=False, loc="outside lower center", ncols=columns)


def draw_continuum(axes: Any, region: Region, dimensions: Floats, title: str) -> None:
    """The sites' cells in the colours of their three dimensions, with the sites at each dimension's ends."""
    draw_map(axes, region, region.cells, dimension_colours(dimensions), title)
    labels = [
        f"{colour}: dimension {number}, from {legible(region.sites[values.argmin()])} (none) "
        f"to {legible(region.sites[values.argmax()])} (full)"
        for number, (colour, values) in enumerate(zip(("red", "green", "blue"), dimensions.T, strict=True), 1)
    ]
    draw_key(axes, labels, ["#ff0000", "#00ff00", "#0000ff"], "The more alike two colours, the nearer the varieties", 1)


def draw_tree(axes: Any, tree: Floats, sites: list[str], groups: Any, title: str) -> None:
    """Branches within one cluster have its colour. Of a large tree, only the top is drawn."""
    colours, examples, sizes = [cluster_colour(group) for group in groups], list(sites), [1] * len(sites)
    for left, right in tree[:, :2].astype(int):
        colours.append(colours[left] if colours[left] == colours[right] else "#333333")
        examples.append(examples[left if sizes[left] >= sizes[right] else right])
        sizes.append(sizes[left] + sizes[right])

    def leaf_name(node: int) -> str:
        name = legible(examples[node])
        return f"{name} and {sizes[node] - 1} more" if sizes[node] > 1 else name

    with warnings.catch_warnings():
        # Where all distances are 0, SciPy asks for an axis of no length, and Matplotlib widens it.
        warnings.filterwarnings("ignore", "Attempting to set identical low and high xlims")
        drawn = hierarchy.dendrogram(
            tree,
            _NAMED_LEAVES,
            "lastp",
            orientation="right",
            link_color_func=colours.__getitem__,
            leaf_label_func=leaf_name,
            leaf_font_size=6 if len(sites) > _NAMED_LEAVES / 2 else 9,
            ax=axes,
        )
    # A cluster of one leaf has no branch of its own to show its colour.
    places, leaf_colours = axes.get_yticks(), [colours[leaf] for leaf in drawn["leaves"]]
    axes.scatter(np.zeros(len(places)), places, 12, leaf_colours, marker="s", clip_on=False, zorder=3)
    axes.set(title=title, xlabel="distance at which branches join")
