"""Commands for parallel text."""

from pathlib import Path
from typing import Annotated

import typer

from corpusforge.cli.common import AsJson, ModelOutput, Output, TextsArgument, Workers, show_json, show_table
from corpusforge.runners.local import cores

top = typer.Typer()
app = typer.Typer(help="Translate, or normalise spelling.", no_args_is_help=True)
Pairs = Annotated[Path, typer.Argument(help="A table with a text and its translation on each row.")]
Model = Annotated[Path, typer.Option(help="A model from `translate train`.")]


@top.command()
def align(
    source: Annotated[
        Path, typer.Argument(help="A file of sentences, a table with a text column, a dump or a corpus.")
    ],
    target: Annotated[Path, typer.Argument(help="The same, in the other language.")],
    output: Output = None,
    encoder: Annotated[
        str | None, typer.Option(help="Also ask a sentence encoder: LaBSE, a name on huggingface.co, or a folder.")
    ] = None,
    links: Annotated[
        Path | None,
        typer.Option(help="Pair articles by the first wiki's langlinks.sql.gz, or by a table with source and target."),
    ] = None,
    tmx: Annotated[Path | None, typer.Option(help="Also write the pairs to this translation memory.")] = None,
    lexicon: Annotated[Path | None, typer.Option(help="Also write a table of words that translate each other.")] = None,
    languages: Annotated[
        str | None, typer.Option(help="For TMX, as in fur,it. Default: those of the dumps or corpora.")
    ] = None,
    workers: Workers = None,
) -> None:
    """Find sentences that translate each other.

    Example: corpusforge align friulian.txt italian.txt -o pairs.csv --tmx pairs.tmx --lexicon words.csv
    """
    from corpusforge.api.align import align
    from corpusforge.support.files import note_input
    from corpusforge.support.tables.write import check_table_name, write_table

    for path in filter(None, (source, target, links)):
        note_input(path)
    if output:
        check_table_name(output)
    codes = [code.strip() for code in languages.split(",")] if languages else []
    rows = align(
        source,
        target,
        encoder=encoder,
        links=links,
        tmx=tmx,
        lexicon=lexicon,
        languages=codes,
        workers=workers or cores(),
    )
    write_table(output, rows, list(rows[0]) if rows else ["source", "target", "score", "source_line", "target_line"])


@app.command()
def train(
    pairs: Pairs,
    output: ModelOutput,
    source: Annotated[str, typer.Option("--from", help="The column to translate from.")] = "source",
    target: Annotated[str, typer.Option("--to", help="The column to translate into.")] = "target",
    engine: Annotated[str, typer.Option(help="rewriting, for close varieties; or transformer.")] = "rewriting",
    base: Annotated[
        str | None, typer.Option(help="For transformer: the model to start from. Default: google/byt5-small.")
    ] = None,
    epochs: Annotated[int | None, typer.Option(min=1, help="For transformer. Default: 3.")] = None,
) -> None:
    """Learn from pairs of sentences or of words.

    Example: corpusforge translate train pairs.csv --from target --to source -o it-fur.model
    """
    from corpusforge.api.translate import translate_train

    translate_train(pairs, output, source=source, target=target, engine=engine, base=base, epochs=epochs)


@app.command()
def predict(texts: TextsArgument, model: Model, output: Output = None) -> None:
    """Translate texts.

    Example: corpusforge translate predict italian.txt --model it-fur.model -o friulian.csv
    """
    from corpusforge.api.translate import translate_predict
    from corpusforge.support.tables.write import write_table

    write_table(output, translate_predict(texts, model=model))


@app.command()
def evaluate(
    pairs: Pairs,
    model: Model,
    source: Annotated[str | None, typer.Option("--from", help="The column to translate. Default: as trained.")] = None,
    target: Annotated[str | None, typer.Option("--to", help="The right translations. Default: as trained.")] = None,
    as_json: AsJson = False,
) -> None:
    """chrF and BLEU, beside those of copying the input.

    Example: corpusforge translate evaluate held-out.csv --model it-fur.model
    """
    from corpusforge.api.translate import translate_evaluate

    scores = translate_evaluate(pairs, model=model, source=source, target=target)
    if as_json:
        show_json(scores)
        return
    rows = [
        [name, one["chrf"], one["bleu"], one["exact"]] for name, one in (("model", scores), ("copy", scores["copy"]))
    ]
    show_table(
        f"Pairs: {scores['pairs']:,}. BLEU's tokenizer: {scores['tokenizer']}.", ["", "chrF", "BLEU", "Exact"], rows
    )
