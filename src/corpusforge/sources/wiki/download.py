"""Find and fetch a wiki's dump from Wikimedia or a mirror."""

import json
import logging
import os
import re
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import NamedTuple

import httpx
from filelock import FileLock

from corpusforge.model.errors import CorpusforgeError
from corpusforge.model.recipe import Download
from corpusforge.model.records import Row
from corpusforge.support.cache import cache_folder
from corpusforge.support.downloads import RefusedError, download, get_text, http_client
from corpusforge.support.files import write_text

_KEPT_DUMPS, _KEPT_DAYS = 2, 90
"""This month's and the last; and a wiki that has missed three months is no longer followed."""
_FETCHED = ".fetched"
"""In a cached dump's folder: the names of its parts. Its time is that of the last use."""
_GIVE_CONTACT = "Give your e-mail or web address with --contact, or as contact under [download]."
log = logging.getLogger(__name__)


class Part(NamedTuple):
    name: str
    url: str
    checksum: tuple[str, str]


@dataclass
class _Layout:
    client: httpx.Client
    root: str
    parts_of: Callable[[_Layout, str], list[Part]]
    """The files of one date; none while that dump is unfinished."""

    def dates(self) -> list[str]:
        listing = get_text(self.client, self.root + "/") or ""
        # href="2027-01-01/" or href="20270101/"
        return sorted(set(re.findall(r'href="[^"]*?(\d{4}-\d\d-\d\d|\d{8})/?"', listing)), reverse=True)


def _exported_parts(layout: _Layout, date: str) -> list[Part]:
    """Newer exports of the history are packed with 7z."""
    for packing in "bzip2", "7z":
        folder = f"{layout.root}/{date}/xml/{packing}"
        listing = get_text(layout.client, f"{folder}/SHA256SUMS") or ""
        # 9f86d0…0a08  ocwiki-2027-01-01-p1p900.xml.bz2
        if lines := re.findall(r"^([0-9a-f]{64})\s+\*?(\S+\.xml\.(?:bz2|7z))\s*$", listing, re.M):
            return [Part(name := PurePosixPath(path).name, f"{folder}/{name}", ("sha256", one)) for one, path in lines]
    return []


def _classic_parts(jobs: list[str]) -> Callable[[_Layout, str], list[Part]]:
    def parts_of(layout: _Layout, date: str) -> list[Part]:
        url = f"{layout.root}/{date}/dumpstatus.json"
        try:
            status = json.loads(get_text(layout.client, url) or '{"jobs": {}}')["jobs"]
            # A large wiki's joined file comes from another job, so these are the parts or the whole, never both.
            files: Row = next((status[job]["files"] for job in jobs if status.get(job, {}).get("status") == "done"), {})
            return [
                Part(name := PurePosixPath(path).name, f"{layout.root}/{date}/{name}", ("sha1", file["sha1"]))
                for path, file in files.items()
                if "index" not in path
            ]
        except (KeyError, TypeError, ValueError) as error:
            raise CorpusforgeError(f"{url} is not a dump's status file. Check the mirror's address.") from error

    return parts_of


def fetch_dump(wiki: str, options: Download, *, with_talk: bool) -> list[Path]:
    """The parts of the dump, from the cache where they are in it. One connection at a time, as Wikimedia asks."""
    contact = options.contact or os.environ.get("CORPUSFORGE_CONTACT")
    if not contact:
        log.warning("Wikimedia asks for a way to reach whoever downloads, and may refuse others. %s", _GIVE_CONTACT)
    try:
        return _fetch(wiki, options, contact, with_talk)
    except RefusedError as error:
        remedy = f"It was given {contact}; check that, or use a --mirror." if contact else _GIVE_CONTACT
        raise CorpusforgeError(f"{error} Wikimedia's User-Agent policy asks for a contact. {remedy}") from error


def _fetch(wiki: str, options: Download, contact: str | None, with_talk: bool) -> list[Path]:
    mirror = options.mirror.rstrip("/")
    with http_client(contact) as client:
        date = options.date and options.date.replace("-", "")
        if options.layout == "classic":
            jobs = ["metacurrentdump"] if with_talk else ["articlesmultistreamdump", "articlesdump"]
            jobs = ["metahistory7zdump", "metahistorybz2dump"] if options.history else jobs
            layout = _Layout(client, f"{mirror}/{wiki}", _classic_parts(jobs))
        else:
            export = "history" if options.history else "current"
            layout = _Layout(client, f"{mirror}/other/mediawiki_content_{export}/{wiki}", _exported_parts)
            date = date and f"{date[:4]}-{date[4:6]}-{date[6:]}"
        for candidate in [date] if date else layout.dates():
            if parts := layout.parts_of(layout, candidate):
                log.info("Using the dump of %s.", candidate)
                name = f"{wiki}-history" if options.history else wiki
                return _cached(client, cache_folder("dumps", name, candidate), parts)
        if date and (complete := [other for other in layout.dates() if layout.parts_of(layout, other)]):
            raise CorpusforgeError(f"{wiki} has no complete dump of {date}. There are: {', '.join(complete)}.")
        raise CorpusforgeError(
            f"{layout.root} has no complete dump. Check the wiki's name, or try the other layout under [download]."
        )


def _cached(client: httpx.Client, folder: Path, parts: list[Part]) -> list[Path]:
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.parent / ".lock"):
        write_text(folder / _FETCHED, "".join(f"{part.name}\n" for part in parts))
        paths = [download(client, part.url, folder / part.name, part.checksum) for part in parts]
    for wiki in folder.parents[1].iterdir():
        by_last_use = sorted(wiki.glob(f"*/{_FETCHED}"), key=lambda path: -path.stat().st_mtime)
        for rank, listing in enumerate(by_last_use):
            if rank >= _KEPT_DUMPS or time.time() - listing.stat().st_mtime > _KEPT_DAYS * 86400:
                _forget(listing)
    return paths


def _forget(listing: Path) -> None:
    """The cache may be a folder that the user fills too, so only what was fetched is deleted."""
    with suppress(OSError):
        for name in listing.read_text("utf-8").splitlines():
            listing.with_name(name).unlink(missing_ok=True)
            listing.with_name(f"{name}.part").unlink(missing_ok=True)
        listing.unlink()
        listing.parent.rmdir()
