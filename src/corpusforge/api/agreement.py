"""Agreement, from files or from a round."""

from collections.abc import Sequence
from pathlib import Path

from corpusforge.annotation.agreement import measure, round_agreement
from corpusforge.annotation.rating_files import read_ratings
from corpusforge.model.records import Row
from corpusforge.support.files import one_or_several


def agreement(
    files: str | Path | Sequence[str | Path],
    *,
    by: Sequence[str] = (),
    resamples: int = 1000,
    out: str | Path | None = None,
) -> Row:
    """Kappa and alpha for tables or CoNLL-U files; or, given a recipe or a corpus's folder, for its current round."""
    paths = list(map(Path, one_or_several(files)))
    if paths[0].suffix.lower() not in (".toml", ".db") and not paths[0].is_dir():
        return measure(read_ratings(paths, list(by)), list(by), resamples)
    from corpusforge.annotation.plans import current_round
    from corpusforge.api.corpus import opened

    with opened(paths[0], out) as redacted:
        round_ = current_round(redacted)
    return round_agreement(round_, list(by), resamples=resamples)
