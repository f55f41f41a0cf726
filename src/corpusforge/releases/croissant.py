"""A release described in MLCommons' Croissant 1.0, which dataset search engines and loaders read."""

from corpusforge.records import Row
from corpusforge.releases.licences import spdx_name

_TERMS = (
    "citeAs column extract field fileProperty fileObject fileSet format includes isLiveDataset jsonPath key md5 "
    "parentField path recordSet references regex repeated replace separator source subField transform"
)
_CONTEXT = {
    "@language": "en",
    "@vocab": "https://schema.org/",
    "sc": "https://schema.org/",
    "cr": "http://mlcommons.org/croissant/",
    "dct": "http://purl.org/dc/terms/",
    "conformsTo": "dct:conformsTo",
    "dataType": {"@id": "cr:dataType", "@type": "@vocab"},
    **{term: f"cr:{term}" for term in _TERMS.split()},
}
_MEDIA_TYPES = {
    "jsonl": "application/jsonlines",
    "csv": "text/csv",
    "tsv": "text/tab-separated-values",
    "parquet": "application/x-parquet",
}
_TYPES = dict.fromkeys(["page_id", "revision_id", "namespace", "depth"], "sc:Integer") | dict.fromkeys(
    ["share", "lat", "lon"], "sc:Float"
)
_NESTED = {"tiers", "layers", "gaps", "omitted"}


def croissant(summary: Row, checksums: dict[str, str]) -> Row:
    spdx = spdx_name(summary["licence"] or "")
    return {
        "@context": _CONTEXT,
        "@type": "sc:Dataset",
        "conformsTo": "http://mlcommons.org/croissant/1.0",
        "name": summary["name"],
        "description": summary["description"],
        "version": f"{summary['version'][1:]}.0.0",
        "license": f"https://spdx.org/licenses/{spdx}"
        if spdx
        else summary["licence"] or "Restricted; see datasheet.md",
        "inLanguage": summary["language"] or "und",
        "keywords": summary["keywords"],
        "creator": [
            {"@type": "sc:Person" if "," in one["name"] else "sc:Organization", "name": one["name"]}
            for one in summary["creators"]
        ],
        "distribution": [
            {
                "@type": "cr:FileObject",
                "@id": name,
                "name": name,
                "contentUrl": name,
                "encodingFormat": _MEDIA_TYPES.get(name.rpartition(".")[2], "text/plain"),
                "sha256": value,
            }
            for name, value in checksums.items()
        ],
        "recordSet": [
            {
                "@type": "cr:RecordSet",
                "@id": name,
                "name": name,
                "field": [_field(name, c) for c in table["columns"] if c not in _NESTED],
            }
            for name, table in summary["tables"].items()
            if table["messages"]
        ],
    }


def _field(table: str, column: str) -> Row:
    return {
        "@type": "cr:Field",
        "@id": f"{table}/{column}",
        "name": column,
        "dataType": _TYPES.get(column, "sc:Text"),
        "source": {"fileObject": {"@id": f"{table}.jsonl"}, "extract": {"column": column}},
    }
