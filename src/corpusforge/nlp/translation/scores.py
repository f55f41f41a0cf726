"""chrF and BLEU, by sacreBLEU."""

from collections.abc import Callable, Sequence

from sacrebleu.metrics import BLEU, CHRF

from corpusforge.model.records import Row
from corpusforge.nlp.text.unspaced import UNSPACED_RUN
from corpusforge.nlp.translation.surface import IDEOGRAPHIC


def _tokenizer_for(references: Sequence[str]) -> str:
    """BLEU counts words. Where spaces do not mark them, it is usual to count characters."""
    text = "".join("".join(references).split())
    if sum(map(len, UNSPACED_RUN.findall(text))) < len(text) / 2:
        return "13a"
    return "zh" if len(IDEOGRAPHIC.findall(text)) > len(text) / 2 else "char"


def translation_scores(references: Sequence[str]) -> Callable[[Sequence[str]], Row]:
    """Gives what scores translations against these."""
    tokenizer = _tokenizer_for(references)
    chrf, bleu = CHRF(references=[references]), BLEU(tokenize=tokenizer, force=True, references=[references])
    return lambda texts: {
        "chrf": chrf.corpus_score(texts, None).score,
        "bleu": bleu.corpus_score(texts, None).score,
        "exact": 100 * sum(map(str.__eq__, texts, references, strict=True)) / len(references),
        "pairs": len(references),
        "tokenizer": tokenizer,
    }
