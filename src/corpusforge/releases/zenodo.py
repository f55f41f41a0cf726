"""Put a release on Zenodo. Each step first looks at what is there, so any may be interrupted and run again."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

from corpusforge.digests import checksum, digest
from corpusforge.downloads import with_retries
from corpusforge.errors import CorpusforgeError, TemporaryError
from corpusforge.files import write_text
from corpusforge.progress import track
from corpusforge.recipe import Zenodo
from corpusforge.records import Row
from corpusforge.releases.papers import checksum_list, citation
from corpusforge.releases.release import Released
from corpusforge.releases.zenodo_client import ZenodoClient, problems_in
from corpusforge.releases.zenodo_metadata import record_of
from corpusforge.store import Store

_MAX_FILES, _MAX_BYTES = 100, 50 * 10**9


@dataclass(frozen=True)
class Deposit:
    version: str
    doi: str
    link: str
    is_published: bool


def deposit(store: Store, released: Released, options: Zenodo, *, publish: bool) -> Deposit:
    summary = released.summary
    wanted = record_of(summary, f"corpusforge-{digest(store.get('secret'))}")
    files = _checked_files(released.path)
    client = ZenodoClient(options)
    record = with_retries(client.api, lambda: _record_for(store, client, wanted))
    if not record.get("is_published"):
        path = f"/records/{record['id']}/draft"
        record = client.call("PUT", path, json=wanted)
        # Zenodo saves an invalid draft and only lists what is wrong. That it has no files yet is expected.
        if problems := problems_in(
            {"errors": [e for e in record.get("errors") or [] if not e["field"].startswith(("files", "pids"))]}
        ):
            raise CorpusforgeError(f"Zenodo does not accept the metadata ({problems}). Correct the recipe's [release].")
        doi = with_retries(client.api, lambda: _reserve_doi(client, path))
        with TemporaryDirectory() as folder:  # The release itself never changes, so the cited copy is made apart.
            files["CITATION.cff"], sums = Path(folder, "CITATION.cff"), Path(folder, "SHA256SUMS")
            write_text(files["CITATION.cff"], citation(summary, doi))
            write_text(sums, checksum_list({name: checksum(file) for name, file in files.items()}))
            _mirror(client, path, files | {"SHA256SUMS": sums})
        record["pids"] = {"doi": {"identifier": doi}}
        if publish:
            record = with_retries(client.api, lambda: _publish(client, record["id"]))
    doi = record["pids"]["doi"]["identifier"]
    write_text(store.folder / "CITATION.cff", citation(summary, doi))
    return Deposit(
        summary["version"], doi, record.get("links", {}).get("self_html", client.api), bool(record.get("is_published"))
    )


def _checked_files(folder: Path) -> dict[str, Path]:
    """The release's files, less the empty ones, which Zenodo refuses."""
    files = {}
    for line in (folder / "SHA256SUMS").read_text("utf-8").splitlines():
        expected, name = line.split("  ", 1)
        if checksum(folder / name) != expected:
            raise CorpusforgeError(
                f"{folder / name} was changed after its release. Restore it, or delete the folder and release again."
            )
        if (folder / name).stat().st_size:
            files[name] = folder / name
    if len(files) >= _MAX_FILES or sum(file.stat().st_size for file in files.values()) > _MAX_BYTES:
        raise CorpusforgeError("Zenodo takes 100 files and 50 GB at most. Name fewer formats under [release].")
    return files


def _record_for(store: Store, client: ZenodoClient, wanted: Row) -> Row:
    """The published record of this version, or a draft for it: the pending one, a new version's, or the first."""
    key = f"zenodo {client.api}"
    known: list[str] | None = store.get(key)

    def remember(record: Row) -> Row:
        with store.db:
            store.set(key, list(dict.fromkeys([*(known or []), *([record["id"]] if record else [])])))
        return record

    for record_id in reversed(known or []):  # A draft may have been published or discarded on the website.
        if published := _published(client, record_id):
            is_this = published["metadata"].get("version") == wanted["metadata"]["version"]
            return published if is_this else remember(client.send("POST", f"/records/{record_id}/versions"))
        if draft := client.send("GET", f"/records/{record_id}/draft"):
            return draft
    if known is not None:  # An earlier try may have made a draft without hearing of it.
        for draft in client.send("GET", "/user/records?sort=newest&size=100").get("hits", {}).get("hits", []):
            if draft["metadata"].get("identifiers") == wanted["metadata"]["identifiers"] and draft["id"] not in known:
                return remember(draft)
    remember({})
    return remember(client.send("POST", "/records", json=wanted))


def _published(client: ZenodoClient, record_id: str) -> Row:
    record = client.send("GET", f"/records/{record_id}")
    return record if record.get("is_published") else {}


def _reserve_doi(client: ZenodoClient, draft: str) -> str:
    record = client.send("GET", draft)
    if "doi" not in record.get("pids", {}):
        record = client.send("POST", f"{draft}/pids/doi")
    return str(record["pids"]["doi"]["identifier"])


def _publish(client: ZenodoClient, record_id: str) -> Row:
    return _published(client, record_id) or client.send("POST", f"/records/{record_id}/draft/actions/publish")


def _mirror(client: ZenodoClient, draft: str, files: dict[str, Path]) -> None:
    """Make the draft's files these, sending only what differs."""
    present = {entry["key"]: entry.get("checksum") for entry in client.call("GET", f"{draft}/files").get("entries", [])}
    for name in present.keys() - files.keys():
        client.call("DELETE", f"{draft}/files/{quote(name)}")
    for name, file in track(files.items(), "Uploading", len(files)):
        expected = f"md5:{checksum(file, 'md5')}"
        if (
            present.get(name) != expected
            and with_retries(client.api, partial(_upload, client, draft, name, file)) != expected
        ):
            raise TemporaryError(f"{name} arrived at Zenodo with a wrong checksum. Run this again to send it anew.")


def _upload(client: ZenodoClient, draft: str, name: str, file: Path) -> str | None:
    path = f"{draft}/files/{quote(name)}"
    client.send("DELETE", path)
    client.send("POST", f"{draft}/files", json=[{"key": name}])
    client.send("PUT", f"{path}/content", file=file)
    return client.send("POST", f"{path}/commit").get("checksum")
