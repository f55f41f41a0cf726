"""corpusforge tokenize, and corpusforge tag ..."""

from pathlib import Path
from typing import Annotated, Any

import typer

from corpusforge.cli.common import (
    AsJson,
    Base,
    ModelOutput,
    Output,
    Picture,
    RecipeOption,
    TextsArgument,
    show_json,
    show_table,
)

app = typer.Typer(help="Parts of speech, lemmas, features and trees.", no_args_is_help=True)
top = typer.Typer()
Lang = Annotated[str | None, typer.Option(help="The language, whose rules cut the tokens.")]
TokenizerOption = Annotated[
    str | None, typer.Option(help="rules (the default), nltk, spacy, spacy:NAME, stanza or stanza:NAME.")
]
_MODEL = "A model from `tag train`, spacy:NAME or stanza:NAME."


def _tokenizer(
    engine: str | None, lang: str | None, recipe: Path | None
) -> tuple[str | None, str, list[str], dict[str, Any] | None]:
    """The language, engine, exceptions and habits. A built corpus's recipe cuts texts as its build does."""
    if recipe is None:
        return lang, engine or "rules", [], None
    from corpusforge.store.database import open_store
    from corpusforge.support.recipe_files import folder_for, load_recipe

    settings, sources, habits = load_recipe(recipe), [], None
    if ((folder := folder_for(settings, None)) / "corpus.db").exists():
        with open_store(folder, lock=False) as store:
            sources, habits = store.sources(), store.get("habits")
    lang = lang or next(iter(settings.languages(sources)), None)
    return lang, engine or settings.tokenizer.engine, settings.tokenizer.exceptions, habits


def _is_conllu(output: Path | None) -> bool:
    return output is not None and output.suffix.lower() == ".conllu"


@top.command()
def tokenize(
    texts: TextsArgument,
    lang: Lang = None,
    engine: TokenizerOption = None,
    recipe: RecipeOption = None,
    output: Output = None,
) -> None:
    """Tokens with their offsets. With -o FILE.conllu, sentences too.

    Example: corpusforge tokenize tweets.csv --lang oc
    """
    from corpusforge.api.tokens import tokenize
    from corpusforge.support.tables.write import write_table

    if _is_conllu(output):
        return predict(texts, None, lang, engine, recipe, output)
    lang, engine, exceptions, habits = _tokenizer(engine, lang, recipe)
    return write_table(output, tokenize(texts, lang or "und", engine=engine, exceptions=exceptions, habits=habits))


@app.command()
def train(
    sources: Annotated[
        list[str], typer.Argument(metavar="CONLLU...", help="Files, or treebanks such as UD_Norwegian-Nynorsk.")
    ],
    output: ModelOutput,
    engine: Annotated[str, typer.Option(help="crf, nltk or transformer.")] = "crf",
    lang: Annotated[str, typer.Option(help="The language; the model then tokenises by its rules.")] = "und",
    full: Annotated[
        bool, typer.Option("--full", help="Also learn multiword tokens, lemmas, features and trees.")
    ] = False,
    unlabelled: Annotated[
        Path | None, typer.Option(help="Untagged texts of the variety that you will tag, to learn from as well.")
    ] = None,
    base: Base = None,
    epochs: Annotated[int, typer.Option(min=1, help="Passes of the transformer over the data.")] = 5,
) -> None:
    """Train a tagger on CoNLL-U.

    Example: corpusforge tag train UD_Norwegian-Bokmaal UD_Norwegian-Nynorsk --lang no -o no.model
    """
    from corpusforge.api.tag import tag_train

    about = tag_train(
        sources, output, engine=engine, lang=lang, full=full, unlabelled=unlabelled, base=base, epochs=epochs
    )
    licences = [[source["name"], source["licence"]] for source in about["sources"] if source["licence"]]
    show_table(f"Wrote {output}.", ["treebank", "licence"], licences, aside=True)


@app.command()
def predict(
    file: Annotated[Path, typer.Argument(help="CoNLL-U, which keeps its tokens; or texts, which are tokenised.")],
    model: Annotated[str | None, typer.Option(help=f"{_MODEL} Without one, only what is certain is tagged.")] = None,
    lang: Lang = None,
    tokenizer: TokenizerOption = None,
    recipe: RecipeOption = None,
    output: Output = None,
) -> None:
    """Tag CoNLL-U or texts.

    Example: corpusforge tag predict tweets.csv --model no.model -o tweets.conllu
    """
    from corpusforge.api.tag import tagged
    from corpusforge.nlp.tagging.conllu import write_conllu
    from corpusforge.support.tables.write import write_table

    results = tagged(file, model, *_tokenizer(tokenizer, lang, recipe))
    if output and _is_conllu(output):
        write_conllu(output, (block for _, blocks in results for block in blocks))
    else:
        write_table(output, (row for row, _ in results))


@app.command()
def evaluate(
    gold: Annotated[list[Path], typer.Argument(metavar="CONLLU...", help="Files with the right tags.")],
    model: Annotated[list[str], typer.Option(help=f"{_MODEL} Repeat it to compare several.")],
    by: Annotated[str, typer.Option(help="The sentence comment to break the accuracy down by.")] = "variety",
    picture: Picture = None,
    as_json: AsJson = False,
) -> None:
    """Accuracy overall, on unseen words and by variety; of lemmas, features and trees too.

    The picture is of the first model's tags.

    Example: corpusforge tag evaluate gold.conllu --model no.model --model spacy:nb_core_news_sm
    """
    from corpusforge.api.tag import tag_evaluate
    from corpusforge.support.rendering import save_confusion

    results = tag_evaluate(gold, model, by=by)
    first = results[model[0]]
    if picture:
        save_confusion(picture, first["confusion"])
    if as_json:
        return show_json(results)
    rows = [
        [label, *(scores[key] for scores in results.values())]
        for label, key in (("all words", "accuracy"), ("unseen words", "unseen_accuracy"))
    ]
    rows += [
        [group, *(scores["by"][group] for scores in results.values())] for group in first["by"] if len(first["by"]) > 1
    ]
    for label, key in (
        ("lemmas", "lemmas"),
        ("features", "features"),
        ("heads (UAS)", "uas"),
        ("relations (LAS)", "las"),
    ):
        if any(figures := [scores[key] for scores in results.values()]):
            rows.append([label, *figures])
    return show_table("", ["accuracy", *(Path(name).name for name in results)], rows)
