"""Sites and outlines from KML, GeoJSON or a table."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import shapely
from lxml import etree

from corpusforge.atlas.geography import Region
from corpusforge.atlas.tables import SITE_NAMES, Floats, check_unique, positions
from corpusforge.model.errors import CorpusforgeError
from corpusforge.support.files import note_input
from corpusforge.support.tables.lines import read_json, suffix_of
from corpusforge.support.tables.read import read_table, renaming
from corpusforge.support.tables.values import position

_COLUMNS = {"site": SITE_NAMES, "lat": ("lat", "latitude", "y"), "lon": ("lon", "lng", "long", "longitude", "x")}
_FAR = 5
"""A site is suspect when it is this many times further from the middle than nine in ten."""


@dataclass
class _Place:
    where: str
    name: str
    lat: Any
    lon: Any


def _kml(path: Path) -> Iterator[Any]:
    def ring(element: Any) -> list[list[float]]:
        return [list(map(float, point.split(",")[:2])) for point in element.findtext(".//{*}coordinates").split()]

    document = etree.fromstring(note_input(path).read_bytes(), etree.XMLParser(resolve_entities=False))
    for mark in document.iter("{*}Placemark"):
        for point in mark.iter("{*}Point"):
            parts = point.findtext("{*}coordinates", "").split(",")
            if len(parts) not in (2, 3):
                raise CorpusforgeError(
                    f"{path}, line {point.sourceline}: a point is longitude,latitude with decimal points."
                )
            yield _Place(f"line {mark.sourceline}", mark.findtext("{*}name", ""), parts[1], parts[0])
        for polygon in mark.iter("{*}Polygon"):
            yield shapely.Polygon(
                ring(polygon.find("{*}outerBoundaryIs")), list(map(ring, polygon.iter("{*}innerBoundaryIs")))
            )


def _geojson(path: Path) -> Iterator[Any]:
    features = (feature for _, value in read_json(path) for feature in value.get("features", [value]))
    for number, feature in enumerate(features, 1):
        geometry, properties = feature.get("geometry", feature), feature.get("properties") or {}
        if geometry["type"] == "Point":
            named = {new: properties[old] for old, new in renaming(properties, _COLUMNS).items()}
            yield _Place(f"feature {number}", str(named.get("site", "")), *geometry["coordinates"][1::-1])
        elif geometry["type"].endswith("Polygon"):
            yield shapely.geometry.shape(geometry)


def _contents(path: Path) -> list[Any]:
    """Places and polygons."""
    if not (reader := {".kml": _kml, ".geojson": _geojson, ".json": _geojson}.get(suffix_of(path))):
        rows = read_table(path, _COLUMNS, list(_COLUMNS))
        return [_Place(f"line {line}", str(row["site"]), row["lat"], row["lon"]) for line, row in rows]
    try:
        return list(reader(path))
    except (etree.XMLSyntaxError, AttributeError, KeyError, TypeError, ValueError) as error:
        raise CorpusforgeError(f"{path}: not valid KML or GeoJSON ({error}). Export it again.") from error


def read_outline(path: Path | None, contents: list[Any] | None = None) -> Any:
    """The polygons of a file as one shape, or None."""
    found = _contents(path) if path else contents or []
    polygons = [shapely.make_valid(item).buffer(0) for item in found if not isinstance(item, _Place)]
    if path and not polygons:
        raise CorpusforgeError(f"{path} has no polygon. Give an outline as KML or GeoJSON.")
    return shapely.union_all(polygons) if polygons else None


def read_region(path: Path, wanted: list[str], outline_file: Path | None = None) -> Region:
    """The wanted sites, in that order."""
    contents = _contents(path)
    places = [item for item in contents if isinstance(item, _Place)]
    check_unique(path, ((place.where, place.name) for place in places))
    places = [places[at] for at in positions(wanted, [place.name for place in places], str(path))]
    points = _degrees(path, places)
    outline = read_outline(outline_file, contents)
    if (swapped := _swapped(points, outline)).any():
        place = places[swapped.argmax()]
        raise CorpusforgeError(
            f'{path}, {place.where}: latitude and longitude of "{place.name}" seem to be swapped. Exchange them.'
        )
    return Region(wanted, points, outline)


def read_places(path: Path) -> Region:
    """All of a file's points, to be named on a map. Two may have one name."""
    places = [item for item in _contents(path) if isinstance(item, _Place)]
    if not places:
        raise CorpusforgeError(f"{path} has no places. Give points as KML or GeoJSON, or a table of site, lat and lon.")
    return Region([place.name for place in places], _degrees(path, places))


def _degrees(path: Path, places: list[_Place]) -> Floats:
    points = np.zeros((len(places), 2))
    for row, place in enumerate(places):
        try:
            lat, lon = position(place.lat, place.lon)
            if lat is None:
                raise ValueError("it has no coordinates. Add them")
            points[row] = lon, lat
        except ValueError as error:
            raise CorpusforgeError(f'{path}, {place.where}, site "{place.name}": {error}.') from error
    return points


def _swapped(points: Floats, outline: Any) -> Any:
    """The points that lie far off, and would not if their coordinates were exchanged."""
    if outline is not None:
        west, south, east, north = outline.bounds
        middle, reach = np.array([west + east, south + north]) / 2, np.hypot(east - west, north - south)
    else:
        middle = np.median(points, axis=0)
        share = 0.9 if len(points) > 30 else 0.6  # Of a few sites, the swapped ones may be more than a tenth.
        reach = _FAR * np.quantile(np.hypot(*(points - middle).T), share, method="lower")
    return (np.hypot(*(points - middle).T) > reach) & (np.hypot(*(points[:, ::-1] - middle).T) <= reach)
