"""Bring the store's tweets up to date with their files."""

from pathlib import Path

from corpusforge.progress import track
from corpusforge.recipe import Tweets
from corpusforge.social.read import read_tweets
from corpusforge.store import Store
from corpusforge.streams import batches


def import_tweets(store: Store, paths: list[Path], options: Tweets) -> None:
    """In one transaction: a bad line leaves the store as it was."""
    with store.db:
        if store.changed("tweets", [store.get("source"), options.columns]):
            store.db.execute("DELETE FROM tweets")
            for batch in batches(track(read_tweets(paths, options.columns), "Reading tweets"), 5000):
                store.insert("tweets", list(map(vars, batch)))
