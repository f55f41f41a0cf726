"""Places on a plane, in kilometres, and back again as GeoJSON."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import orjson
import shapely
from scipy.spatial.distance import cdist

from corpusforge.atlas.tables import Floats
from corpusforge.model.records import Row
from corpusforge.support.files import write_text

_EARTH = 6371.0088
"""Its mean radius, in kilometres."""
_NEIGHBOURS = 8
"""As in Gabmap's local incoherence."""


@dataclass
class Region:
    sites: list[str]
    degrees: Floats
    """Longitude and latitude."""
    outline_in_degrees: Any = None

    @cached_property
    def _axes(self) -> Floats:
        """East, north and up at the sites' middle."""
        up = _on_sphere(self.degrees).mean(axis=0)
        up /= np.linalg.norm(up)
        east = np.cross([0, 0, 1], up)
        east /= np.linalg.norm(east)
        return np.array([east, np.cross(up, east), up])

    def project(self, degrees: Floats) -> Floats:
        """Azimuthal equidistant: within 1,000 km of the middle, distances are off by under half a percent."""
        local = _on_sphere(degrees) @ self._axes.T
        angle = np.arccos(local[:, 2].clip(-1, 1))
        return _EARTH * local[:, :2] / np.sinc(angle / np.pi)[:, None]

    def unproject(self, kilometres: Floats) -> Floats:
        angle = np.hypot(*kilometres.T) / _EARTH
        local = np.column_stack([kilometres / _EARTH * np.sinc(angle / np.pi)[:, None], np.cos(angle)])
        x, y, z = (local @ self._axes).T
        return np.degrees(np.column_stack([np.arctan2(y, x), np.arcsin(z)])).round(5)

    @cached_property
    def points(self) -> Floats:
        return self.project(self.degrees)

    @cached_property
    def outline(self) -> Any:
        """The given one, or a margin around the sites."""
        if self.outline_in_degrees is not None:
            return shapely.make_valid(shapely.transform(self.outline_in_degrees, self.project))
        return shapely.multipoints(self.points).convex_hull.buffer(max(np.ptp(self.points, axis=0).max() / 20, 1))

    @cached_property
    def cells(self) -> list[Any]:
        """Each site's Voronoi cell within the outline. Sites at one spot share theirs; one outside gets a dot."""
        spots, owner = np.unique(self.points.round(4), axis=0, return_inverse=True)
        cells = shapely.get_parts(
            shapely.voronoi_polygons(shapely.multipoints(spots), extend_to=self.outline, ordered=True)
        )
        dots = shapely.buffer(shapely.points(spots), np.sqrt(self.outline.area / len(spots)) / 4)
        land = shapely.union_all([self.outline, *dots[~shapely.intersects_xy(self.outline, spots)]])
        return list(shapely.buffer(shapely.intersection(cells, land), 0)[owner])

    def write_geojson(self, path: Path, shapes: Iterable[Any], rows: Sequence[Row]) -> None:
        geometries = (shapely.orient_polygons(shapely.transform(shape, self.unproject)) for shape in shapes)
        features = [
            {"type": "Feature", "geometry": shapely.geometry.mapping(geometry), "properties": row}
            for geometry, row in zip(geometries, rows, strict=True)
        ]
        collection = {"type": "FeatureCollection", "features": features}
        write_text(path, orjson.dumps(collection, option=orjson.OPT_SERIALIZE_NUMPY).decode())

    def local_incoherence(self, distances: Floats) -> float:
        """How much further away a site's eight most similar sites are than its eight nearest; 0 is the least."""
        apart, count = cdist(self.points, self.points), min(_NEIGHBOURS, len(distances) - 1)
        weights = 2 ** (-0.5 * np.arange(count))

        def reach(by: Floats) -> Floats:
            nearest = np.argsort(by + np.diag(np.full(len(by), np.inf)), axis=1, kind="stable")[:, :count]
            return np.take_along_axis(apart, nearest, axis=1) @ weights

        return float(np.mean(reach(distances) / np.maximum(reach(apart), 1e-9) - 1))


def _on_sphere(degrees: Floats) -> Floats:
    lon, lat = np.radians(degrees).T
    return np.column_stack([np.cos(lat) * np.cos(lon), np.cos(lat) * np.sin(lon), np.sin(lat)])
