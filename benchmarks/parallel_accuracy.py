"""Mining and translation on the public data, for accuracy.py."""

from harness import DATA

import corpusforge

MINING = DATA / "varieties/mining"


def files_of(name):
    return MINING / f"{name}.src.txt", MINING / f"{name}.tgt.txt"


def true_pairs(name):
    return {tuple(map(int, line.split())) for line in (MINING / f"{name}.gold.tsv").read_text().splitlines()}


def mining_f1(name, encoder=None):
    found = {(row["source_line"], row["target_line"]) for row in corpusforge.align(*files_of(name), encoder=encoder)}
    return 2 * len(found & true_pairs(name)) / (len(found) + len(true_pairs(name)))


def mining():
    for name, least in {"fur-ita": 0.955, "oci-spa": 0.94, "hsb-deu": 0.85, "chv-rus": 0.59, "yue-cmn": 0.805}.items():
        yield f"Mining, F1, {name}", mining_f1(name), least
    found = corpusforge.align(files_of("oci-spa")[0], files_of("fur-ita")[1])
    yield "Sentences of unrelated files that stay unpaired", 1 - len(found) / 3000, 0.997


def mining_with_labse():
    for name, least in {"hsb-deu-small": 0.935, "yue-cmn": 0.86}.items():
        yield f"Mining with LaBSE, F1, {name}", mining_f1(name, "LaBSE"), least


def translation():
    corpusforge.translate_train(MINING / "yue-cmn-mined.tsv.gz", "yue.model", source="cmn", target="yue")
    scores = corpusforge.translate_evaluate(DATA / "dialects/cantonese-mandarin.tsv", model="yue.model")
    yield f"Mandarin to Cantonese, chrF / 100 (copying {scores['copy']['chrf']:.1f})", scores["chrf"] / 100, 0.23
