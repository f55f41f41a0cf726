"""Time `align` and `translate` beside their peers, each as a whole program.

usage: uv run --group bench python benchmarks/parallel_speed.py [NAME...]     (the names are the functions below)
"""

import random
from pathlib import Path

from harness import CORPUSFORGE, DATA, SPEED_HEADING, command, labelled, main, python, report
from parallel_accuracy import MINING, files_of

# The usual script: ratio margin with four neighbours, for the vectors that the peer gives.
_PEER = """
import numpy
sides = [open(name, encoding="utf-8").read().splitlines() for name in {files}]
{cosines}
usual = [numpy.partition(one, -4)[:, -4:].mean(1) for one in (cosines, cosines.T)]
print((2 * cosines / (usual[0][:, None] + usual[1] + 1e-9)).argmax(1))
"""
PEERS = {
    "TF-IDF": """
from sklearn.feature_extraction.text import TfidfVectorizer
vectors = TfidfVectorizer(analyzer="char", ngram_range=(2, 4), strip_accents="unicode").fit_transform(sum(sides, []))
cosines = (vectors[: len(sides[0])] @ vectors[len(sides[0]) :].T).toarray()
""",
    "LaBSE": """
from sentence_transformers import SentenceTransformer
first, second = map(SentenceTransformer("sentence-transformers/LaBSE").encode, sides)
cosines = first @ second.T
""",
}


def beside(name, peers):
    ours = command(*CORPUSFORGE, "align", *files_of(name), "-o", "pairs.csv", repeat=2)
    for peer in peers:
        program = _PEER.format(files=list(map(str, files_of(name))), cosines=PEERS[peer])
        report(f"`align`, {name}", ours, peer, python(program))


def align():
    beside("hsb-deu-small", ["TF-IDF", "LaBSE"])
    beside("oci-spa", ["TF-IDF"])


def align_large():
    """No public file is so long. Each sentence is two real halves, and a tenth are pairs, in two scripts."""
    rng, texts = random.Random(0), [text.split() for _, text in labelled("itdi-train.tsv.gz")]
    made = [" ".join(rng.choice(texts)[:10] + rng.choice(texts)[-10:]) for _ in range(190_000)]
    cyrillic = str.maketrans("abcdefgilmnoprstuvz", "абкдэфгилмнопрстувз")
    others = [
        " ".join(word for word in text.split() if rng.random() > 0.2).translate(cyrillic) for text in made[90_000:]
    ]
    for name, lines in ("a.txt", made[:100_000]), ("b.txt", others):
        Path(name).write_text("\n".join(rng.sample(lines, len(lines))), "utf-8")
    ours = command(*CORPUSFORGE, "align", "a.txt", "b.txt", "-o", "pairs.jsonl")
    found = len(Path("pairs.jsonl").read_bytes().splitlines())
    report(f"`align`, 100,000 against 100,000; {found:,} pairs found, 10,000 made", ours)


def translate():
    options = "--from", "cmn", "--to", "yue", "-o", "m"
    report(
        "`translate train`, 34,873 pairs",
        command(*CORPUSFORGE, "translate", "train", MINING / "yue-cmn-mined.tsv.gz", *options),
    )
    test = DATA / "dialects/cantonese-mandarin.tsv"
    report("`translate evaluate`, 1,004 pairs", command(*CORPUSFORGE, "translate", "evaluate", test, "--model", "m"))


if __name__ == "__main__":
    main({job.__name__: job for job in (align, align_large, translate)}, SPEED_HEADING)
