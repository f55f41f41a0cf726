"""Join a release of ids and annotations to the reader's own copy of the tweets."""

import secrets
from collections.abc import Mapping, Sequence
from pathlib import Path

from corpusforge.errors import CorpusforgeError
from corpusforge.privacy import Pseudonyms
from corpusforge.records import Row, Token
from corpusforge.social.masks import mask_tweet
from corpusforge.social.read import read_tweets
from corpusforge.tables.lines import read_json
from corpusforge.tables.read import read_table
from corpusforge.tables.write import write_table
from corpusforge.tagging.apply import blocks_of
from corpusforge.tagging.conllu import write_conllu


def rejoin(
    release: str | Path, tweets: Sequence[str | Path], out: str | Path, *, columns: Mapping[str, str] | None = None
) -> list[Row]:
    """Write the release's tables and CoNLL-U with their texts, masked anew. Returns the counts for each file."""
    files = {path: [row for _, row in read_json(path)] for path in sorted(Path(release).glob("*.jsonl"))}
    files |= {
        path: [row for _, row in read_table(path, {}, ["id"])] for path in sorted(Path(release).glob("gold-*.csv"))
    }
    if not files or any("text" in row for rows in files.values() for row in rows[:1]):
        raise CorpusforgeError(f'{release} is no release of ids. Give the folder of one, made with release = "ids".')
    if Path(out).resolve() == Path(release).resolve():
        raise CorpusforgeError("A release must stay as it is. Choose another --out.")
    wanted, pseudonyms = {row["id"] for rows in files.values() for row in rows}, Pseudonyms(secrets.token_hex(32))
    own = read_tweets(list(map(Path, tweets)), columns or {})
    texts = {tweet.id: mask_tweet(pseudonyms, tweet.text) for tweet in own if tweet.id in wanted}
    counts = []
    for path, rows in files.items():
        found = [row for row in rows if row["id"] in texts]
        joined = [row for row in found if row.get("length", len(texts[row["id"]])) == len(texts[row["id"]])]
        if path.name.endswith(".standoff.jsonl"):
            target = Path(out, path.name.replace(".standoff.jsonl", ".conllu"))
            write_conllu(
                target,
                (
                    block
                    for row in joined
                    for block in blocks_of(row["id"], _sentences(row, texts[row["id"]]), row["meta"])
                ),
            )
        else:
            target = Path(out, path.name)
            write_table(target, (row | {"text": texts[row["id"]]} for row in joined))
        counts.append(
            {
                "file": target.name,
                "joined": len(joined),
                "not in your copy": len(rows) - len(found),
                "text differs": len(found) - len(joined),
            }
        )
    return counts


def _sentences(row: Row, text: str) -> list[list[Token]]:
    return [[Token(text[start:end], start, end, tag) for start, end, tag in sentence] for sentence in row["sentences"]]
