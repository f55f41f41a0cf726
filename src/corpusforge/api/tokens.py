"""Tweets and tokens straight from files."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from corpusforge.model.languages import language
from corpusforge.model.records import Row
from corpusforge.nlp.tagging.tokenizers import load_tokenizer
from corpusforge.nlp.text.conventions import Habits
from corpusforge.support.files import one_or_several
from corpusforge.support.progress import log_counts, track
from corpusforge.support.tables.texts import Texts, extended, rows_of


def tweets(files: str | Path | Sequence[str | Path], *, columns: Mapping[str, str] | None = None) -> Iterator[Row]:
    """The tweets of some files, unmasked, without retweets and duplicates."""
    from corpusforge.sources.social.read import read_tweets

    paths = list(map(Path, one_or_several(files)))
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
