"""corpusforge lid ..."""

from pathlib import Path
from typing import Annotated

import typer

from corpusforge.cli.common import AsJson, Base, ModelOutput, Output, Picture, TextsArgument, show_json, show_table

app = typer.Typer(help="Identify languages and dialects.", no_args_is_help=True)
Labelled = Annotated[Path, typer.Argument(help="Lines of label, tab, text; or a table with label and text columns.")]
LabelColumn = Annotated[str | None, typer.Option(help="The column with the labels, if it has another name.")]
ModelOption = Annotated[str | None, typer.Option(help="A model from `lid train`, a fastText model, or a built corpus.")]
Identifiers = Annotated[
    list[str] | None,
    typer.Option(help="heliport, py3langid, glotlid, nllb, a fastText file or owner/name on the hub. Repeatable."),
]
Wikis = Annotated[list[Path] | None, typer.Option(help="Learn this dump's language from its articles. Repeatable.")]
Adapt = Annotated[
    bool | None,
    typer.Option("--adapt/--no-adapt", help="Learn from the texts themselves. Default: with --wiki or a corpus."),
]


@app.command()
def predict(
    texts: TextsArgument,
    model: ModelOption = None,
    identifier: Identifiers = None,
    wiki: Wikis = None,
    adapt: Adapt = None,
    words: Annotated[bool, typer.Option("--words", help="Also find the languages inside each text.")] = False,
    output: Output = None,
) -> None:
    """The language of each text, and what each layer said.

    Example: corpusforge lid predict texts.csv --wiki furwiki.xml.bz2 -o labelled.csv
    """
    from corpusforge.api.lid import lid_predict
    from corpusforge.support.tables.write import write_table

    rows = lid_predict(texts, model=model, identifiers=identifier or (), wikis=wiki or (), adapt=adapt, words=words)
    write_table(output, rows)


@app.command()
def train(
    labelled: Labelled,
    output: ModelOutput,
    engine: Annotated[
        str, typer.Option(help="auto, nb, svm, fasttext, transformer or ensemble. Several, as in auto,svm, vote.")
    ] = "auto",
    label: LabelColumn = None,
    base: Base = None,
    epochs: Annotated[
        int | None, typer.Option(min=1, help="Passes of the transformer over the data. Default: 3 to 10, by its size.")
    ] = None,
) -> None:
    """Train an identifier for any labels.

    Example: corpusforge lid train dialects.tsv -o dialects.model
    """
    from corpusforge.api.lid import lid_train

    model = lid_train(labelled, output, engine=engine, label=label, base=base, epochs=epochs)
    sizes = [[name, sum(words.values()), len(words)] for name, words in model.lexicon.words.items()]
    show_table(
        f"Wrote {output}. `corpusforge lid explain` shows what it learnt.",
        ["label", "words", "different"],
        sizes,
        aside=True,
    )


@app.command()
def explain(
    model: Annotated[Path, typer.Argument(help="A model from `lid train`.")],
    top: Annotated[int, typer.Option(min=1, help="How many to show.")] = 12,
    as_json: AsJson = False,
) -> None:
    """Each label's most telling words and n-grams.

    Example: corpusforge lid explain dialects.model
    """
    from corpusforge.nlp.lid.model import Model

    telling = Model.load(model).lexicon.telling(top)
    if as_json:
        return show_json(telling)
    rows = [[label, " ".join(found["words"]), " ".join(found["ngrams"])] for label, found in telling.items()]
    return show_table("", ["label", "words", "n-grams"], rows)


@app.command()
def evaluate(
    labelled: Annotated[Path, typer.Argument(help="A file as for `lid train`, or a built corpus with gold labels.")],
    model: ModelOption = None,
    identifier: Identifiers = None,
    wiki: Wikis = None,
    adapt: Adapt = None,
    label: LabelColumn = None,
    picture: Picture = None,
    as_json: AsJson = False,
) -> None:
    """Scores and a confusion matrix against gold labels.

    Example: corpusforge lid evaluate test.tsv --model dialects.model --adapt --picture confusion.svg
    """
    from corpusforge.api.lid_scores import lid_evaluate
    from corpusforge.support.rendering import save_confusion

    scores = lid_evaluate(
        labelled, model=model, identifiers=identifier or (), wikis=wiki or (), adapt=adapt, label=label
    )
    if picture:
        save_confusion(picture, scores["confusion"])
    if as_json:
        return show_json(scores)
    if "filters" in scores:
        filters = [["" if value is None else value for value in row.values()] for row in scores["filters"]]
        show_table("Finding the corpus's language", ["", "top", "kept", "precision", "recall", "F1"], filters)
    rows = []
    for name, row in scores["labels"].items():
        errors = sorted(
            ((count, other) for other, count in scores["confusion"][name].items() if other != name), reverse=True
        )
        rows.append([name, *row.values(), ", ".join(f"{other} {count}" for count, other in errors[:3])])
    show_table("", ["label", "precision", "recall", "F1", "texts", "taken for"], rows)
    overall = [
        scores["accuracy"],
        scores["macro_f1"],
        scores["weighted_f1"],
        scores["top_k"]["3"],
        scores["top_k"]["5"],
    ]
    return show_table("", ["accuracy", "macro F1", "weighted F1", "in top 3", "in top 5"], [overall])
