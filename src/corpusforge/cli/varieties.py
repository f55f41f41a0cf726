"""corpusforge atlas cognates, intelligibility and answer."""

from pathlib import Path
from typing import Annotated

import typer

from corpusforge.cli.common import Output, show_table
from corpusforge.model.errors import CorpusforgeError

app = typer.Typer()
Words = Annotated[Path, typer.Argument(help="A table with variety, concept, and segments or form.")]
Column = Annotated[str | None, typer.Option(help="The column with the words. Default: segments, ipa or form.")]
Wide = Annotated[
    bool, typer.Option("--wide", help="The table has a row for each variety and a column for each concept.")
]


@app.command()
def cognates(
    words: Words,
    output: Output = None,
    correspondences: Annotated[Path | None, typer.Option(help="Write the sound correspondences to this table.")] = None,
    labelled: Annotated[
        Path | None,
        typer.Option(help="Pairs to learn from: variety1, form1, variety2, form2, and cognate (yes or no)."),
    ] = None,
    threshold: Annotated[float, typer.Option(help="The probability from which words join. Higher splits more.")] = 0.5,
    column: Column = None,
    wide: Wide = False,
) -> None:
    """The table's rows, each with its cognate set and its alignment in that set.

    Example: corpusforge atlas cognates words.csv -o cognates.csv --correspondences sounds.csv
    """
    from corpusforge.atlas.words.cognates import CORRESPONDENCE_COLUMNS, find_cognates
    from corpusforge.support.tables.write import write_table

    if output and correspondences and output.resolve() == correspondences.resolve():
        raise CorpusforgeError(f"{output} is named for both tables. Give the correspondences another name.")
    found = find_cognates(words, labelled=labelled, threshold=threshold, column=column, wide=wide)
    write_table(output, found.rows)
    if correspondences:
        write_table(correspondences, found.correspondences(), CORRESPONDENCE_COLUMNS)
    figures = {
        "words": sum(map(len, found.sets)),
        "cognate sets": len(found.sets),
        "words without a cognate": sum(len(members) == 1 for members in found.sets),
        "rows without a word": sum(row["cognate_set"] is None for row in found.rows),
    }
    show_table(f"Wrote {output}." if output else "", ["", "value"], figures.items(), aside=True)


@app.command()
def intelligibility(
    words: Words,
    output: Output = None,
    maps: Annotated[Path | None, typer.Option(help="A folder for the square table, its tree and its map.")] = None,
    sites: Annotated[Path | None, typer.Option(help="With the varieties' places, the map is geographic.")] = None,
    clusters: Annotated[int, typer.Option(min=2, help="How many branches the tree shows.")] = 3,
    engine: Annotated[str, typer.Option(help="alignment, edits, or lstm with the transformer extra.")] = "alignment",
    vectors: Annotated[Path | None, typer.Option(help="For lstm: the concepts' meanings, as a .vec file.")] = None,
    column: Column = None,
    wide: Wide = False,
) -> None:
    """For each listener and speaker, how often a word calls up the right meaning.

    Example: corpusforge atlas intelligibility words.csv -o understood.csv --maps maps
    """
    from corpusforge.atlas.words.intelligibility import measure_intelligibility
    from corpusforge.support.tables.write import write_table

    if sites and not maps:
        raise CorpusforgeError("The sites are for the map. Name its folder with --maps.")
    found = measure_intelligibility(words, engine=engine, vectors=vectors, column=column, wide=wide)
    write_table(output, found.rows)
    if maps:
        from corpusforge.atlas.words.intelligibility_maps import map_intelligibility

        map_intelligibility(found, maps, clusters=clusters, sites=sites)


@app.command()
def answer(
    questions: Annotated[
        list[Path], typer.Argument(help="SQuAD's JSON, or tables with variety, question and context.")
    ],
    output: Output = None,
    model: Annotated[
        str | None, typer.Option(help="An extractive model, by name or folder. Default: DistilBERT, for English.")
    ] = None,
) -> None:
    """A model's answer to each variety's questions, typed or from `atlas transcribe`.

    Example: corpusforge atlas answer questions.jsonl -o answers.jsonl
    """
    from corpusforge.atlas.qa.questions import DEFAULT_MODEL, answer_questions
    from corpusforge.support.tables.write import write_table

    write_table(output, answer_questions(*questions, model=model or DEFAULT_MODEL))
