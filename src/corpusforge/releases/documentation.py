"""What describes a release: datasheet, report, dataset card, citation, Croissant metadata and checksums."""

import json
from functools import partial
from operator import call
from pathlib import Path

import orjson

from corpusforge.model.records import PROSE_TABLES, Row
from corpusforge.releases.croissant import croissant
from corpusforge.releases.licences import hub_name, licence_url, spdx_name
from corpusforge.releases.tables import Table
from corpusforge.support.digests import checksum
from corpusforge.support.rendering import render
from corpusforge.support.running import Runner
from corpusforge.support.tables.formulas import RULE

DOCUMENTS = ("release.json", "datasheet.md", "report.html", "README.md", "CITATION.cff", "croissant.json", "SHA256SUMS")
_SAMPLES = 8
"""Of each table: enough to see what it is like, on half a page."""


def as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, indent=2) + "\n"


def citation(summary: Row, doi: str | None = None) -> str:
    """CITATION.cff, which allows only SPDX's names for a licence."""
    return render("CITATION.cff", doi=doi, spdx=spdx_name(summary["licence"] or ""), **summary)


def checksum_list(files: dict[str, str]) -> str:
    return "".join(f"{files[name]}  {name}\n" for name in sorted(files))


def write_documentation(
    folder: Path, summary: Row, tables: list[Table], checksums: dict[str, str], runner: Runner
) -> None:
    """`checksums` are those of the data files."""
    purest: dict[str, Table] = {}
    for table in tables:
        if table.tally.rows and "text" in table.layout.own and table.kind not in (*PROSE_TABLES, "pairs"):
            purest.setdefault(table.kind, table)
    lines = runner.map(call, [partial(table.files.rows.sample, _SAMPLES) for table in purest.values()])
    samples = {table.name: list(map(orjson.loads, some)) for table, some in zip(purest.values(), lines, strict=True)}
    values = {"translations": None} | summary | {"formula_rule": RULE, "recipe_json": as_json(summary["recipe"])}
    texts = {
        "release.json": as_json(summary),
        "datasheet.md": render("datasheet.md", **values),
        "report.html": render("report.html", samples=samples, files=list(checksums), licence_url=licence_url, **values),
        "README.md": render("card.md", hub_licence=hub_name(summary["licence"]), **values),
        "CITATION.cff": citation(summary),
        "croissant.json": as_json(croissant(summary, tables, checksums)),
    }
    for name, text in texts.items():
        (folder / name).write_text(text, "utf-8", newline="\n")
    all_checksums = checksums | {name: checksum(folder / name) for name in texts}
    (folder / "SHA256SUMS").write_text(checksum_list(all_checksums), "utf-8", newline="\n")
