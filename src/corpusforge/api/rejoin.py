"""Join a release of ids and annotations to the reader's own copy of the tweets."""

import secrets
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from corpusforge.model.errors import CorpusforgeError
from corpusforge.model.records import Row, Tweet
from corpusforge.nlp.tagging.apply import conllu_sentences
from corpusforge.nlp.tagging.conllu import ConlluSentence, write_conllu
from corpusforge.redaction.masks import Masks
from corpusforge.redaction.mentions import Handles, handles_of
from corpusforge.redaction.pseudonyms import keyed
from corpusforge.releases.standoff import with_text
from corpusforge.sources.social.read import read_tweets
from corpusforge.support.files import one_or_several, protecting_inputs
from corpusforge.support.tables.lines import read_json
from corpusforge.support.tables.read import read_table
from corpusforge.support.tables.write import write_table


@protecting_inputs()
def rejoin(
    release: str | Path,
    tweets: str | Path | Sequence[str | Path],
    out: str | Path,
    *,
    columns: Mapping[str, str] | None = None,
) -> list[Row]:
    """Write the release's tables and CoNLL-U with their texts, masked anew. Returns the counts for each file."""
    names = ("tweets-*.jsonl", "*.standoff.jsonl")  # Other sources' tables have their texts.
    files = {path: [row for _, row in read_json(path)] for name in names for path in sorted(Path(release).glob(name))}
    has_texts = not files or any("text" in row for rows in files.values() for row in rows[:1])
    for path in sorted(Path(release).glob("gold-*.csv")):
        files[path] = [row for _, row in read_table(path, {}, ["id"]) if not row.get("text")]
    if has_texts:
        raise CorpusforgeError(f'{release} is no release of ids. Give the folder of one, made with release = "ids".')
    if Path(out).resolve() == Path(release).resolve():
        raise CorpusforgeError("A release must stay as it is. Choose another --out.")
    wanted = {row["id"] for rows in files.values() for row in rows}
    own_copy = read_tweets(list(map(Path, one_or_several(tweets))), columns or {})
    texts = _masked_texts(Path(release), own_copy, wanted)
    counts = []
    for path, rows in files.items():
        found = [row for row in rows if row["id"] in texts]
        joined = [row for row in found if row.get("length", len(texts[row["id"]])) == len(texts[row["id"]])]
        if path.name.endswith(".standoff.jsonl"):
            target = Path(out, path.name.replace(".standoff.jsonl", ".conllu"))
            write_conllu(target, (one for row in joined for one in _sentences(row, texts[row["id"]])))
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


def _masked_texts(release: Path, tweets: Iterable[Tweet], wanted: set[str]) -> dict[str, str]:
    """By the same rules as the release's, so that its offsets fit, but with other pseudonyms."""
    about = release / "release.json"
    summary = next(read_json(about))[1] if about.exists() else {}
    texts, handles = {}, set()
    for tweet in tweets:
        handles.update(handles_of(tweet.author, tweet.extra.get("mentions")))
        if tweet.id in wanted and tweet.text:
            texts[tweet.id] = tweet.text
    masks = Masks("social", keyed(secrets.token_hex(32)), summary.get("phone_country"), Handles(handles))
    return {tweet_id: masks(text) for tweet_id, text in texts.items()}


def _sentences(row: Row, text: str) -> Iterable[ConlluSentence]:
    sentences = [[with_text(word, text) for word in sentence] for sentence in row["sentences"]]
    return conllu_sentences(row["id"], sentences, row["meta"])
