"""Find and fetch a wiki's dump from Wikimedia or a mirror."""

import json
import logging
import os
import re
import shutil
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import NamedTuple

import httpx
from filelock import FileLock

from corpusforge.downloads import cache_folder, download, get_text, http_client
from corpusforge.errors import CorpusforgeError
from corpusforge.recipe import Download
from corpusforge.records import Row

_KEPT_DUMPS, _KEPT_DAYS = 2, 90
log = logging.getLogger(__name__)


class Part(NamedTuple):
    name: str
    url: str
    checksum: tuple[str, str]


@dataclass
class _Layout:
    client: httpx.Client
    root: str
    parts_of: Callable[["_Layout", str], list[Part]]
    """The files of one date; none while that dump is unfinished."""

    def dates(self) -> list[str]:
        listing = get_text(self.client, self.root + "/") or ""
        return sorted(set(re.findall(r'href="[^"]*?(\d{4}-\d\d-\d\d|\d{8})/?"', listing)), reverse=True)


def _current_parts(layout: _Layout, date: str) -> list[Part]:
    folder = f"{layout.root}/{date}/xml/bzip2"
    lines = re.findall(
        r"^([0-9a-f]{64})\s+\*?(\S+\.xml\.bz2)\s*$", get_text(layout.client, f"{folder}/SHA256SUMS") or "", re.M
    )
    return [Part(name := PurePosixPath(path).name, f"{folder}/{name}", ("sha256", value)) for value, path in lines]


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
    mirror = options.mirror.rstrip("/")
    with http_client(options.contact) as client:
        date = options.date and options.date.replace("-", "")
        if options.layout == "classic":
            jobs = ["metacurrentdump"] if with_talk else ["articlesmultistreamdump", "articlesdump"]
            layout = _Layout(client, f"{mirror}/{wiki}", _classic_parts(jobs))
        else:
            layout = _Layout(client, f"{mirror}/other/mediawiki_content_current/{wiki}", _current_parts)
            date = date and f"{date[:4]}-{date[4:6]}-{date[6:]}"
        for candidate in [date] if date else layout.dates():
            if parts := layout.parts_of(layout, candidate):
                log.info("Using the dump of %s.", candidate)
                return _cached(client, cache_folder("dumps", wiki, candidate), parts)
        if date and (complete := [other for other in layout.dates() if layout.parts_of(layout, other)]):
            raise CorpusforgeError(f"{wiki} has no complete dump of {date}. There are: {', '.join(complete)}.")
        raise CorpusforgeError(
            f"{layout.root} has no complete dump. Check the wiki's name, or try the other layout under [download]."
        )


def _cached(client: httpx.Client, folder: Path, parts: list[Part]) -> list[Path]:
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.parent / ".lock"):
        os.utime(folder)
        paths = [download(client, part.url, folder / part.name, part.checksum) for part in parts]
    for wiki in folder.parents[1].iterdir():
        by_last_use = sorted(
            (path for path in wiki.glob("2*") if path.is_dir()), key=lambda path: -path.stat().st_mtime
        )
        for rank, old in enumerate(by_last_use):
            if rank >= _KEPT_DUMPS or time.time() - old.stat().st_mtime > _KEPT_DAYS * 86400:
                shutil.rmtree(old, ignore_errors=True)
    return paths
