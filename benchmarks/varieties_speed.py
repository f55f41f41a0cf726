"""Cognates side by side with LingPy, and word lists at ten times the usual size.

usage: uv run --group bench python benchmarks/varieties_speed.py [cognates] [sizes]
"""

import random
from pathlib import Path

from harness import CORPUSFORGE, SPEED_HEADING, command, main, python, report
from varieties_accuracy import FAMILIES, b_cubed, family, saved, table

# With LingPy's defaults, of which 1,000 permutations take most of LexStat's time.
LINGPY = """
import json, random
from lingpy import LexStat
random.seed(0)
rows = [json.loads(line) for line in open("words.jsonl", encoding="utf-8")]
words = [[row["variety"], row["concept"], row["segments"].split()] for row in rows]
lexicon = LexStat(dict(enumerate([["doculect", "concept", "tokens"], *words])))
if "{method}" == "lexstat":
    lexicon.get_scorer()
lexicon.cluster(method="{method}", threshold={threshold}, ref="found")
open("peer.txt", "w").write(" ".join(str(lexicon[number, "found"]) for number in sorted(lexicon)))
"""


def cognates():
    for name in FAMILIES:
        rows = family(name)
        ours = command(*CORPUSFORGE, "atlas", "cognates", saved(rows, "segments"), "-o", "sets.tsv", repeat=2)
        job = (
            f"`atlas cognates`, {name}, F {b_cubed(rows, [row['cognate_set'] for row in table(Path('sets.tsv'))]):.3f}"
        )
        for peer, threshold in ("LexStat", 0.6), ("SCA", 0.45):
            timing = python(LINGPY.format(method=peer.lower(), threshold=threshold))
            report(job, ours, f"{peer}, F {b_cubed(rows, Path('peer.txt').read_text().split()):.3f}", timing)


def tenfold(rows, column):
    """Ten copies, under other names in that column. Each has its vowels swapped in another way."""
    for copy in range(10):
        swap = str.maketrans("aeiou", "".join(random.Random(copy).sample("aeiou", 5)))
        for row in rows:
            yield row | {column: f"{row[column]} {copy}", "segments": row["segments"].translate(swap)}


def sizes():
    rows = family("slavic")
    for name, column in ("concepts", "concept"), ("varieties", "variety"):
        words = saved(tenfold(rows, column), "segments")
        report(f"`atlas cognates`, Slavic, x10 {name}", command(*CORPUSFORGE, "atlas", "cognates", words))
        report(f"`atlas intelligibility`, Slavic, x10 {name}", command(*CORPUSFORGE, "atlas", "intelligibility", words))
    words = saved(rows, "segments")
    report("`atlas intelligibility`, Slavic", command(*CORPUSFORGE, "atlas", "intelligibility", words))


if __name__ == "__main__":
    main({job.__name__: job for job in [cognates, sizes]}, SPEED_HEADING)
