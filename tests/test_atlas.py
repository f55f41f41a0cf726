import json
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pandas
import pytest
from helpers import rows, run, shared, write
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist
from scipy.spatial.distance import cdist as apart

from corpusforge import CorpusforgeError
from corpusforge.atlas.alignment import edit_distances, segments, warping_distance
from corpusforge.atlas.dialectometry import read_distances
from corpusforge.atlas.distances import cronbach_alpha
from corpusforge.atlas.geography import Region
from corpusforge.atlas.interpolation import Sample, fit_kriging, kriging
from corpusforge.atlas.performance import score_sites
from corpusforge.atlas.sites import read_region
from corpusforge.atlas.structure import cluster


def alignments(a, b, keep_apart):
    """The cost and length of every alignment."""
    if not a or not b:
        return [(len(a + b), len(a + b))]
    steps = [(a[1:], b, 1), (a, b[1:], 1)]
    if not keep_apart or (a[0] in "aə") == (b[0] in "aə"):
        steps.append((a[1:], b[1:], a[0] != b[0]))
    return [(cost + step, length + 1) for x, y, step in steps for cost, length in alignments(x, y, keep_apart)]


@given(st.text("aətk", max_size=5), st.text("aətk", max_size=5), st.booleans())
def test_edit_distance_equals_brute_force(a, b, keep_apart):
    cost, length = min(alignments(a, b, keep_apart), key=lambda found: (found[0], -found[1]))
    assert edit_distances([a, b], keep_apart=keep_apart)[0, 1] == cost / max(length, 1)


def test_segments():
    assert segments("ˈt͡ʃa:.tʰẽ") == ("t͡ʃ", "aː", "tʰ", "e\u0303")


@pytest.mark.parametrize(
    "content",
    [
        "site,one,two\nA,pa,ti / to\nB,pa,to\nC,ka,\n",
        "one,Site,two,Remarks\nPa,A,ti / to,x\npa,B,to,y\nka,C,,z\n",
        "# Gabmap\none\ttwo\nA\tpa\tti / to\nB\tpa\tto\nC\tka\t\n",
        "Title;;\n;one;two\nA;pa;to|ti\n;;\nB;pa;to\nC;ka;NA",
    ],
)
def test_several_answers_and_missing_words(content):
    found, _ = read_distances(write("words.csv", content))
    assert found.matrix == pytest.approx(np.array([[0, 1 / 12, 0.5], [1 / 12, 0, 0.5], [0.5, 0.5, 0]]))
    assert read_distances(Path("words.csv"), "categorical")[0].matrix[0].tolist() == pytest.approx([0, 1 / 6, 1])


def continuum(count=40):
    """Sites from west to east, whose words change one by one, and most of them in the middle."""
    rng = np.random.default_rng(0)
    lon, lat = np.linspace(5, 7, count), rng.uniform(51, 52, count)
    borders = [*rng.uniform(5, 7, 10), *[6] * 10]
    words = [["pata" if x < border else "foto" for border in borders] for x in lon]
    write(
        "sites.csv",
        "Name;Latitude;Longitude\n" + "".join(f"S{n};{lat[n]};{lon[n]}\n".replace(".", ",") for n in range(count)),
    )
    write(
        "words.csv",
        "site,"
        + ",".join(f"w{n}" for n in range(20))
        + "\n"
        + "".join(f"S{n},{','.join(words[n])}\n" for n in range(count)),
    )
    return lon, lat


def test_cronbachs_alpha_equals_the_textbook_formula():
    continuum()
    _, words = read_distances(Path("words.csv"))
    items = np.array([word.between[np.ix_(word.at_site, word.at_site)][np.tril_indices(40, -1)] for word in words])
    mean = np.corrcoef(items)[np.tril_indices(20, -1)].mean()
    assert cronbach_alpha(words) == pytest.approx(20 * mean / (1 + 19 * mean))


@pytest.mark.parametrize("table", ["words.csv", "d.csv"])
def test_a_map_finds_the_border(table):
    continuum()
    run("atlas", "distances", "words.csv", "-o", "d.csv", "--sites", "sites.csv")
    result = json.loads(run("atlas", "map", table, "--sites", "sites.csv", "-o", "m", "--clusters", 2, "--json").stdout)
    assert [(row["sites"], row["stability"] > 0.9) for row in result["clusters"]] == [(20, True)] * 2
    assert {path.name for path in Path("m").iterdir()} >= {
        f"{name}.{kind}" for name in ("mds", "clusters", "dendrogram") for kind in ("png", "svg")
    }
    features = json.loads(Path("m/sites.geojson").read_text())["features"]
    assert all(4.7 < x < 7.3 and 50.7 < y < 52.3 for x, y in features[0]["geometry"]["coordinates"][0])
    if table == "words.csv":
        assert set(pandas.read_csv("m/markers.csv").query("word == 'w15'").form) <= {"pata", "foto"}
        assert set(pandas.read_csv("m/markers.csv").word) <= {f"w{n}" for n in range(20)}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (
            lambda lines: [*lines[:3], "S2;5,1;51,5", *lines[4:]],
            'line 4: latitude and longitude of "S2" seem to be swapped',
        ),
        (lambda lines: [*lines, "s2;51;5"], 'line 42: site "s2" is also at line 4'),
        (lambda lines: lines[:-1], '"S39" .row 40'),
        (lambda lines: [*lines[:3], "S2;north;5", *lines[4:]], 'line 4, site "S2": latitude "north" is no number'),
    ],
)
def test_wrong_sites_name_their_row(change, message):
    continuum()
    write("sites.csv", "\n".join(change(Path("sites.csv").read_text().splitlines())))
    with pytest.raises(CorpusforgeError, match=message):
        read_region(Path("sites.csv"), [f"S{n}" for n in range(40)])


def test_geojson_sites_and_kilometres():
    points = [
        {"type": "Feature", "properties": {"Name": n}, "geometry": {"type": "Point", "coordinates": [5, y]}}
        for n, y in (("A", 52), ("B", 53))
    ]
    region = read_region(write("s.geojson", json.dumps({"features": points}, indent=1)), ["b", "A"])
    assert np.linalg.norm(region.points[0] - region.points[1]) == pytest.approx(111.2, abs=0.05)
    assert Region([], region.degrees).unproject(region.points) == pytest.approx(np.array([[5, 53], [5, 52]]))


def test_kriging_equals_a_direct_solution_of_its_equations():
    rng = np.random.default_rng(0)
    points, targets = rng.uniform(0, 100, (40, 2)).round(3), rng.uniform(0, 100, (5, 2))
    scores = np.sin(points[:, 0] / 20) + rng.normal(0, 0.1, 40)
    sill, reach, nugget = fit_kriging(points, scores, "exponential").variogram_model_parameters

    def variogram(h):
        return np.where(h > 0, nugget + sill * (1 - np.exp(-3 * h / reach)), 0)

    system = np.pad(variogram(apart(points, points)), (0, 1), constant_values=1)
    system[-1, -1] = 0
    sides = np.vstack([variogram(apart(points, targets)), np.ones(5)])
    weights = np.linalg.solve(system, sides)
    values, errors = kriging(Sample(points, scores, scores), Sample(targets, targets, targets), "exponential")
    assert values == pytest.approx(scores @ weights[:-1])
    assert errors**2 == pytest.approx((weights * sides).sum(axis=0))


def test_a_score_that_follows_the_dialects_is_best_found_by_regression_kriging():
    continuum()
    matrix = read_distances(Path("words.csv"))[0].matrix
    write("scores.csv", "site,score\n" + "".join(f"S{n},{90 - 50 * far}\n" for n, far in enumerate(matrix[0])))
    common = ["scores.csv", "--distances", "words.csv", "-o", "m", "--json"]
    assert json.loads(run("atlas", "correlate", *common).stdout)["pearson"] == pytest.approx(-1)
    errors = json.loads(run("atlas", "interpolate", *common, "--sites", "sites.csv", "--splits", 3).stdout)
    assert (len(errors), min(errors, key=lambda row: row["rmse"])["method"]) == (4, "regression kriging")
    assert pandas.read_csv("m/estimates.csv").estimate.between(45, 95).all()


def test_variation_hides_cells_with_few_authors():
    lines = [f"a{n},Che vos sabés mucho {n},-34.6,-58.4" for n in range(5)] + [
        f"b{n},Tú sabes mucho,40.4,-3.7" for n in range(4)
    ]
    write("t.csv", "author,text,lat,lon\n" + "\n".join([*lines, "a0,Y tú y vosotros,-34.6,-58.4"]))
    run("atlas", "variation", "t.csv", "--variants", write("v.csv", "variety,word\nplata,vos\nspain,tú"), "-o", "m")
    assert pandas.read_csv("m/cells.csv").to_numpy().tolist() == [[-58.5, -35, 5, 5, 1, 0.8333, 0.1667]]
    assert pandas.read_csv("m/authors.csv").uses.value_counts().to_dict() == {"plata": 4, "spain": 4, "both": 1}
    assert "che _ sabés" in set(pandas.read_csv("m/companions.csv").query("variety == 'plata'").item)


def test_any_reference_may_match():
    write("h.csv", "site,hypothesis,reference,reference2\nA,one two three four,x,one two three four\nB,zzz,one two,\n")
    assert [(row["chrf"], row["bleu"]) for row in score_sites(Path("h.csv"))] == [(100, 100), (0, 0)]


def test_warping_ignores_tempo():
    slow, fast = np.repeat([[0.0], [1], [5]], 3, axis=0), np.array([[0.0], [1], [5]])
    assert warping_distance(apart(slow, fast)) == 0
    assert warping_distance(np.ones((4, 9))) == 1


def test_the_speech_path_runs_end_to_end():
    pytest.importorskip("librosa")
    if not shutil.which("espeak-ng"):
        pytest.skip("needs espeak-ng")
    lines = ["site,word,audio,reference"]
    for site, voice, speed in ("A", "en-us", 140), ("B", "en-us", 160), ("C", "de", 140):
        for number, text in enumerate(["The water is cold today.", "Thank you very much."]):
            subprocess.run(["espeak-ng", "-v", voice, "-s", str(speed), "-w", f"{site}{number}.wav", text], check=True)
            lines.append(f"{site},w{number},{site}{number}.wav,{text}")
    write("r.csv", "\n".join(lines))
    for options in [], ["--model", "facebook/wav2vec2-base-960h", "--layer", 6]:
        first = rows(run("atlas", "acoustic", "r.csv", *options))[0]
        assert 0 == first["A"] < first["B"] < first["C"]
    run(
        "atlas",
        "transcribe",
        "r.csv",
        "--lang",
        "en",
        "--model",
        "openai/whisper-tiny",
        "--prompt",
        "Plain English.",
        "-o",
        "h.csv",
    )
    assert rows(run("atlas", "score", "h.csv"))[0]["chrf"] > 50


def test_the_dutch_dialects():
    path = shared("data/dialects/dutch-words.csv")
    found, _ = read_distances(path)
    total, count = np.zeros((2, 613, 613))
    for _, column in pandas.read_csv(path, index_col=0, keep_default_na=False).items():
        both = np.outer(column != "", column != "")
        total += both * cdist(column.tolist(), column.tolist(), scorer=Levenshtein.normalized_distance)
        count += both
    assert np.corrcoef(found.matrix[np.tril_indices(613, -1)], (total / count)[np.tril_indices(613, -1)])[0, 1] >= 0.95
    groups = pandas.Series(cluster(found.matrix, "ward", 6)[1]).groupby([site.split()[-1] for site in found.sites])
    assert len({groups.get_group(province).mode()[0] for province in ("Fr", "Dr", "BeLb", "BeWv", "ZH")}) == 5
    assert len(read_region(shared("data/dialects/dutch-sites.kml"), found.sites).cells) == 613
