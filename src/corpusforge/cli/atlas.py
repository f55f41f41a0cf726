"""corpusforge atlas ..."""

from pathlib import Path
from typing import Annotated

import typer

from corpusforge.cli import varieties
from corpusforge.cli.common import AsJson, Output, show_json, show_rows, show_table
from corpusforge.model.errors import CorpusforgeError
from corpusforge.model.records import Row

app = typer.Typer(help="Dialect geography: distances, maps, cognates, and where tools fail.", no_args_is_help=True)
app.add_typer(varieties.app)
Folder = Annotated[Path, typer.Option("--output", "-o", help="The folder for tables, figures and GeoJSON.")]
_SITES = "KML, GeoJSON, or a table with site, lat and lon."
Sites = Annotated[Path, typer.Option(help=_SITES)]
Outline = Annotated[
    Path | None, typer.Option(help="Polygons in KML or GeoJSON. Default: those beside the sites, or a margin.")
]
Measure = Annotated[str, typer.Option(help="ipa (vowels never align with consonants), levenshtein or categorical.")]
Recordings = Annotated[
    Path, typer.Argument(help="A table with site, word and audio, or folders laid out as SITE/WORD.wav.")
]
Scores = Annotated[Path, typer.Argument(help="A table with a site and a score in each row.")]
Column = Annotated[str | None, typer.Option(help="The column with the scores. Default: score, chrf, accuracy or f1.")]
_DISTANCES = "A matrix from `atlas distances`, or a table of words."


def _show(figures: Row, folder: Path | None) -> None:
    rows = [[name.replace("_", " "), value] for name, value in figures.items()]
    show_table(f"Wrote {folder}." if folder else "", ["", "value"], rows, aside=True)


@app.command()
def distances(
    words: Annotated[Path, typer.Argument(help="A row for each site and a column for each word.")],
    output: Output = None,
    measure: Measure = "ipa",
    sites: Annotated[Path | None, typer.Option(help="With the sites' places, local incoherence is given too.")] = None,
) -> None:
    """A square matrix of the distances between sites, from transcriptions or categories.

    Example: corpusforge atlas distances words.csv -o distances.csv
    """
    from corpusforge.atlas.distances import compare_words, cronbach_alpha, site_distances
    from corpusforge.atlas.tables import read_words

    table = read_words(words)
    compared = compare_words(table, measure)
    found = site_distances(table.sites, compared)
    figures = {"sites": len(table.sites), "words": len(compared), "Cronbach's alpha": cronbach_alpha(compared)}
    if sites:
        from corpusforge.atlas.sites import read_region

        figures["local incoherence"] = read_region(sites, table.sites).local_incoherence(found.matrix)
    found.save(output)
    _show(figures, output)


@app.command()
def acoustic(
    recordings: Recordings,
    output: Output = None,
    model: Annotated[str | None, typer.Option(help="A wav2vec2 model, by name or folder. Default: MFCCs.")] = None,
    layer: Annotated[int, typer.Option(help="The model's layer.")] = 9,
) -> None:
    """The same matrix from recordings, by dynamic time warping.

    Example: corpusforge atlas acoustic recordings --model facebook/wav2vec2-base-960h -o distances.csv
    """
    from corpusforge.atlas.distances import cronbach_alpha, site_distances
    from corpusforge.atlas.speech import compare_recordings, layer_features, mfcc_features

    sites, words = compare_recordings(recordings, layer_features(model, layer) if model else mfcc_features)
    site_distances(sites, words).save(output)
    _show({"sites": len(sites), "words": len(words), "Cronbach's alpha": cronbach_alpha(words)}, output)


@app.command("map")
def map_(
    table: Annotated[Path, typer.Argument(help=f"{_DISTANCES} Words also give each cluster's markers.")],
    sites: Sites,
    output: Folder,
    outline: Outline = None,
    clusters: Annotated[int, typer.Option(min=2, help="How many dialect areas.")] = 6,
    method: Annotated[str, typer.Option(help="ward, average, weighted, complete or single.")] = "ward",
    rounds: Annotated[int, typer.Option(min=1, help="Resamples for the clusters' stability.")] = 50,
    measure: Measure = "ipa",
    as_json: AsJson = False,
) -> None:
    """Maps of the continuum and of its clusters, with a dendrogram.

    Example: corpusforge atlas map words.csv --sites sites.kml -o maps
    """
    from corpusforge.atlas.dialectometry import map_dialects, read_distances
    from corpusforge.atlas.sites import read_region

    found, words = read_distances(table, measure)
    region = read_region(sites, found.sites, outline)
    result = map_dialects(found, words, region, output, clusters=clusters, method=method, rounds=rounds)
    if as_json:
        return show_json(result)
    show_rows("", result.pop("clusters"))
    return _show(result, output)


@app.command()
def variation(
    texts: Annotated[Path, typer.Argument(help="Tweets or a table, with author, text, lat and lon.")],
    variants: Annotated[Path, typer.Option(help="A table with a variety and a word in each row.")],
    output: Folder,
    grid: Annotated[float, typer.Option(min=0.001, max=30, help="The cells' size in degrees.")] = 0.5,
    outline: Outline = None,
    sites: Annotated[Path | None, typer.Option(help=f"Places to name on the maps. {_SITES}")] = None,
) -> None:
    """Maps of variant words in geotagged text, authors' profiles, and the words that go with each variety.

    Example: corpusforge atlas variation tweets.jsonl --variants variants.csv -o maps
    """
    from corpusforge.atlas.sites import read_outline, read_places
    from corpusforge.atlas.variation import count_usage, map_variation, read_variants
    from corpusforge.sources.social.read import read_tweets
    from corpusforge.support.progress import track

    places = read_places(sites) if sites else None
    usage = count_usage(track(read_tweets([texts], {}), "Counting"), read_variants(variants), grid)
    _show(map_variation(usage, read_outline(outline), output, places), output)


@app.command()
def transcribe(
    recordings: Recordings,
    lang: Annotated[str, typer.Option(help="The standard language to transcribe toward.")],
    model: Annotated[str, typer.Option(help="A Whisper model, by name or folder.")] = "openai/whisper-small",
    prompt: Annotated[
        str | None, typer.Option(help="A sentence in the standard language, to set the spelling.")
    ] = None,
    output: Output = None,
) -> None:
    """What Whisper hears in each recording. The table's other columns, such as references, pass through.

    Example: corpusforge atlas transcribe recordings.csv --lang it -o heard.csv
    """
    from corpusforge.atlas.speech import transcribe
    from corpusforge.model.languages import language, two_letters
    from corpusforge.support.tables.write import write_table

    code = two_letters(language(lang))
    write_table(output, transcribe(recordings, model, "no" if code == "nb" else code, prompt))


@app.command()
def score(
    table: Annotated[Path, typer.Argument(help="With site, hypothesis, and reference, reference2 and so on.")],
    output: Output = None,
    metric: Annotated[str, typer.Option(help="chrf, or qa for the answers of `atlas answer`.")] = "chrf",
) -> None:
    """chrF2, BLEU and exact matches for each site; or token F1 and exact matches, with intervals and gaps.

    Example: corpusforge atlas score heard.csv -o scores.csv
    """
    from corpusforge.atlas.performance import score_sites
    from corpusforge.atlas.qa.scores import score_answers
    from corpusforge.support.tables.write import write_table

    scorers = {"chrf": score_sites, "qa": score_answers}
    if metric not in scorers:
        raise CorpusforgeError(f"{metric} is no metric. Use {' or '.join(scorers)}.")
    write_table(output, scorers[metric](table))


@app.command()
def correlate(
    scores: Scores,
    distances: Annotated[Path, typer.Option(help=_DISTANCES)],
    output: Folder,
    column: Column = None,
    as_json: AsJson = False,
) -> None:
    """Pearson's and Spearman's correlation of a score with the linguistic distance to the best site.

    Example: corpusforge atlas correlate scores.csv --distances distances.csv -o maps
    """
    from corpusforge.atlas.dialectometry import read_distances
    from corpusforge.atlas.performance import among, correlate
    from corpusforge.atlas.tables import read_scores

    sites, values = read_scores(scores, column)
    result = correlate(sites, values, among(read_distances(distances)[0], sites), output)
    return show_json(result) if as_json else _show(result, output)


@app.command()
def interpolate(
    scores: Scores,
    sites: Sites,
    output: Folder,
    distances: Annotated[Path | None, typer.Option(help=f"{_DISTANCES} Regression kriging needs it.")] = None,
    column: Column = None,
    splits: Annotated[int, typer.Option(min=1, help="How many random splits to average over.")] = 20,
    outline: Outline = None,
    as_json: AsJson = False,
) -> None:
    """Estimate a score between the sites four ways, compare them, and map the best with its uncertainty.

    Example: corpusforge atlas interpolate scores.csv --sites sites.kml --distances distances.csv -o maps
    """
    from corpusforge.atlas.dialectometry import read_distances
    from corpusforge.atlas.performance import among, interpolate
    from corpusforge.atlas.sites import read_region
    from corpusforge.atlas.tables import read_scores

    names, values = read_scores(scores, column)
    matrix = among(read_distances(distances)[0], names) if distances else None
    errors = interpolate(read_region(sites, names, outline), values, matrix, output, splits)
    return show_json(errors) if as_json else show_rows(f"Wrote {output}.", errors)
