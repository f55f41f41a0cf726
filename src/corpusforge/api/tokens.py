"""Tweets and tokens straight from files."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from corpusforge.languages import language
from corpusforge.progress import log_counts, track
from corpusforge.records import Row
from corpusforge.tables.texts import Texts, extended, rows_of
from corpusforge.tagging.tokenizers import load_tokenizer
from corpusforge.text.conventions import Habits


def tweets(files: str | Path | Sequence[str | Path], *, columns: Mapping[str, str] | None = None) -> Iterator[Row]:
    """The tweets of some files, unmasked, without retweets and duplicates."""
    from corpusforge.social.read import read_tweets

    paths = [Path(name) for name in ([files] if isinstance(files, str | Path) else files)]
    reasons: Counter[str | None] = Counter()
    for tweet in track(read_tweets(paths, columns or {}), "Reading tweets"):
        row = vars(tweet)
        extra, dropped = row.pop("extra"), row.pop("dropped")
        reasons[dropped] += 1
        if not dropped:
            yield row | extended(extra, row)
    log_counts("tweets", reasons)


def tokenize(
    texts: Texts,
    lang: str = "und",
    *,
    engine: str = "rules",
    exceptions: Sequence[str] = (),
    habits: Habits | None = None,
) -> Iterator[Row]:
    """One row for each text, with its tokens and their offsets. `habits` are what a wiki taught its corpus."""
    cut = load_tokenizer(engine, language(lang), exceptions, habits)
    for row in track(rows_of(texts), "Tokenising"):
        text = row["text"]
        yield extended(
            row, {"tokens": [{"form": text[start:end], "start": start, "end": end} for start, end in cut(text)]}
        )
