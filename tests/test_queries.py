"""Plain words, CQL, filters and the order of a concordance."""

import random
import re
import unicodedata

import pytest
from corpora import write_release
from helpers import rows, run
from hypothesis import given
from hypothesis import strategies as st

import corpusforge
from corpusforge import CorpusforgeError
from corpusforge.nlp.text.characters import ALPHANUMERIC
from corpusforge.query.index import writing

TAGGED = [
    "La/DET/il/Gender=Fem|Number=Sing casa/NOUN/casa/Number=Sing della=di/ADP/di+la/DET/il nonna/NOUN/nonna ./PUNCT",
    "Le/DET/il/Gender=Fem|Number=Plur vecchie/ADJ/vecchio belle/ADJ/bello case/NOUN/casa/Number=Plur",
    "Volūda/NOUN/volūda",
]


def matches(release, query, **options):
    return [row["match"] for row in corpusforge.search(release, query, **options)]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("della", ["della"]),
        ("di", []),
        ('[form="di"] [form="la"]', ["della"]),
        ('[upos="DET"] [upos="NOUN"]', ["La casa", "della nonna"]),
        ('[upos="DET"] []{0,2} [lemma="casa"]', ["La casa", "Le vecchie belle case"]),
        ('[upos="DET"]? [upos="ADJ"]* "case"', ["Le vecchie belle case"]),
        ('[lemma="VOLUDA" %cd]', ["Volūda"]),
        ('[lemma="voluda"%c]', []),
        ('[word="Voluda"%d]', ["Volūda"]),
        ('[feats="Number=Plur"]', ["Le", "case"]),
        ('[feats contains "Gender=Fem" & feats!=".*Plur"]', ["La"]),
        ('[pos="NOUN" & !(lemma="casa" | lc="VOLŪDA")]', ["nonna"]),
        ('"case" []', []),
        ('<s> [upos="NOUN"] </s>', ["Volūda"]),
        ('("vecchie" | "La" "casa") [] within s;', ["La casa della", "vecchie belle"]),
        ('[form="."]', ["."]),
        ('[form="ca.a" %l] | [form=="."]', ["."]),
        (r'[form=".*(.)\1.*" & form="[^b]*"]', ["nonna", "vecchie", "untagged"]),
        (r'[form="(?s)\p{Lu}.\W*"]', ["La", "Le", "An"]),
        ('"untagged"', ["untagged"]),
    ],
)
def test_cql_as_it_is_typed(query, expected):
    assert matches(write_release([{"tagged": TAGGED}, "An untagged text"]), query) == expected


@pytest.mark.parametrize(
    ("query", "place", "problem"),
    [
        ('[upos="DET"', 11, "&, | or ] is expected"),
        ('[upos="DET] []', 6, "never closed"),
        ("[upos=DET]", 6, "straight quotes"),
        ('[lema="a"]', 1, "lema is no attribute"),
        ('"a" [form="b(c"]', 14, "regular expression is broken"),
        ('a:[form="a"]', 0, "labels are not supported"),
        ('"a" 1:[]', 4, "labels are not supported"),
        ('"a" []{3,1}', 7, "smaller number"),
        ('"a" b', 4, "a word in [ ] or the end"),
        ('"a"%x', 4, "c, d or l"),
        ("[]*", 0, "every word is optional"),
        ('"(a{9999}){9999}"', 1, "repeats too much"),
        ("(" * 2000 + "[]", 0, "nested too deep"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_broken_query_is_pointed_at(query, place, problem):
    with pytest.raises(CorpusforgeError, match=re.escape(problem)) as error:
        matches(write_release([{"tagged": TAGGED}]), query)
    assert str(error.value).split("\n")[1:] == [f"  {query}", " " * (place + 2) + "^"]


def test_the_command_says_when_there_is_nothing_and_why():
    release = write_release([{"text": "Only words", "variety": "a"}])
    assert (done := run("search", release, "none")).stdout == "" and "No hits for none" in done.stderr
    assert "No text passes" in run("search", release, "only", "--where", "variety=b").stderr
    assert "has no lemmas" in run("search", release, '[lemma="a"]', status=1).stderr
    assert "Use id, source, table, variety" in run("count", release, "--where", "dialect=a", status=1).stderr
    assert [row["right"] for row in rows(run("search", release, "only"))] == [" words"]


FORMS, TAGS = ["a", "b", "ab", "Á"], ["X", "Y"]
_random = random.Random(0)
TEXTS = [
    [[(_random.choice(FORMS), _random.choice(TAGS)) for _ in range(_random.randint(1, 9))] for _ in range(2)]
    for _ in range(12)
]
# Each strategy gives a piece of CQL, with a naive function that does the same.
TESTS = st.recursive(
    st.sampled_from(
        [
            ('form="a"', lambda word: word[0] == "a"),
            ('form="a" %cd', lambda word: word[0] in "aÁ"),
            ('form="a.*"', lambda word: word[0].startswith("a")),
            ('form!="b"', lambda word: word[0] != "b"),
            ('upos="X"', lambda word: word[1] == "X"),
        ]
    ),
    lambda tests: st.one_of(
        st.builds(lambda a, b: (f"({a[0]} & {b[0]})", lambda word: a[1](word) and b[1](word)), tests, tests),
        st.builds(lambda a, b: (f"({a[0]} | {b[0]})", lambda word: a[1](word) or b[1](word)), tests, tests),
        st.builds(lambda a: (f"!{a[0]}", lambda word: not a[1](word)), tests),
    ),
    max_leaves=3,
)


def one_word(test):
    return f"[{test[0]}]", lambda words, at: {at + 1} if at < len(words) and test[1](words[at]) else set()


def repeated(item, bounds):
    def ends(words, at):
        found, reached = set(), {at}
        for times in range(bounds[2] + 1):
            found |= reached if times >= bounds[1] else set()
            reached = {end for start in reached for end in item[1](words, start)}
        return found

    return f"({item[0]}){bounds[0]}", ends


def in_series(a, b):
    return f"{a[0]} {b[0]}", lambda words, at: {end for middle in a[1](words, at) for end in b[1](words, middle)}


BOUNDS = [("?", 0, 1), ("*", 0, 10), ("+", 1, 10), ("{2}", 2, 2), ("{0,2}", 0, 2), ("{1,3}", 1, 3), ("{2,}", 2, 10)]
PATTERNS = st.recursive(
    st.one_of(TESTS, st.just(("", lambda word: True))).map(one_word),
    lambda items: st.one_of(
        st.builds(in_series, items, items),
        st.builds(repeated, items, st.sampled_from(BOUNDS)),
        st.builds(lambda a, b: (f"({a[0]} | {b[0]})", lambda *at: a[1](*at) | b[1](*at)), items, items),
    ),
    max_leaves=5,
)


def test_cql_matches_what_a_naive_matcher_does(monkeypatch):
    monkeypatch.setattr(writing, "PART_CHARACTERS", 100)
    release = write_release({"tagged": [" ".join(map("/".join, one)) for one in text]} for text in TEXTS)

    @given(st.builds(in_series, PATTERNS, PATTERNS) | PATTERNS)
    def check(pattern):
        query, ends = pattern
        if ends([], 0):
            with pytest.raises(CorpusforgeError, match="optional"):
                matches(release, query)
            return
        expected = []
        for number, text in enumerate(TEXTS):
            before = ""
            for words in text:
                forms = [form for form, _ in words]
                spans = [(at, min(found)) for at in range(len(words)) if (found := ends(words, at))]
                for start, stop in spans:
                    if not any(first < start and stop <= last for first, last in spans):
                        left = before + "".join(f"{form} " for form in forms[:start])
                        expected.append((f"t{number}", left[-50:], " ".join(forms[start:stop])))
                before += " ".join(forms) + " "
        assert [(row["id"], row["left"], row["match"]) for row in corpusforge.search(release, query)] == expected

    check()


def test_a_plain_word_is_found_wherever_it_stands_whole():
    rng = random.Random(1)
    texts = ["".join(rng.choices(["pont", "Pònt", "es", "ẹ́", "7", *"  -'#@.,\n"], k=30)) for _ in range(30)]
    release = write_release(texts)
    for query in "pont", "PÒNT", "pont*", "*es", "p*t*7", "ẹ́", "*":
        words = f"{ALPHANUMERIC}*".join(map(re.escape, query.split("*")))
        naive = re.compile(f"(?<!{ALPHANUMERIC}){words}(?!{ALPHANUMERIC})", re.IGNORECASE)
        expected = [found for text in texts for found in naive.findall(text) if found]
        assert expected and matches(release, query) == expected


@pytest.mark.parametrize(
    ("text", "query", "fold", "expected"),
    [
        ("L’aghe e l'aghe", "l'aghe", False, ["L’aghe", "l'aghe"]),
        ("lo  pont, lo\npont", "lo pont", False, ["lo  pont"]),
        ("Volūda voluda vōlūda", "voluda", True, ["Volūda", "voluda", "vōlūda"]),
        (unicodedata.normalize("NFD", "un café"), "café", False, [unicodedata.normalize("NFD", "café")]),
        ("Łódź og Tromsø", "lodz og tromso", True, ["Łódź og Tromsø"]),
        ("Irmak ırmak irmak İrmak", "ırmak", False, ["Irmak", "ırmak"]),
        ("ΟΔΟΣ οδοσήμανση", "ΟΔΟΣ*", False, ["ΟΔΟΣ", "οδοσήμανση"]),
        ("كَتَبَ كتـب", "كتب", True, ["كَتَبَ", "كتـب"]),
        ("कल काल कील", "कल", True, ["कल"]),
        ("村の水車は古い。水の車", "水車", False, ["水車"]),
        ("村の水車は古い。水の車", "水*車", False, ["水車", "水の車"]),
        ("ฉันกินข้าวกับกา", "ข้าว", False, ["ข้าว"]),
        ("ང་ཚོ་ཡུལ་དུ་འགྲོ།", "ཡུལ", False, ["ཡུལ"]),
    ],
)
def test_words_in_any_script(text, query, fold, expected):
    assert matches(write_release([text]), query, fold=fold) == expected


def test_tags_that_are_downloaded_later_count():
    release = write_release([{"tagged": ["Yes/INTJ"]}])
    tags = (release / "tweets-pretagged.conllu").rename("tweets-pretagged.conllu")
    assert matches(release, "yes") == ["Yes"]
    tags.rename(release / tags)
    assert matches(release, '[upos="INTJ"]') == ["Yes"]


def test_tags_fit_a_text_whose_accents_are_separate_characters():
    tags = "# newdoc id = t0\n1\tcafé\tcafé\tNOUN" + "\t_" * 6 + "\n2\t!\t!\tPUNCT" + "\t_" * 6 + "\n\n"
    assert matches(write_release(["cafe\u0301!"], tags=tags), '[upos="NOUN"]') == ["cafe\u0301"]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"where": "variety=NORTH"}, "01"),
        ({"where": ["variety=north", "variety=south"]}, "012"),
        ({"where": {"Variety": "north", "author": "@kari_n"}}, "0"),
        ({"where": "variety!=north"}, "23"),
        ({"where": "variety="}, "3"),
        ({"where": "likes>9"}, "12"),
        ({"where": "share=1"}, "0"),
        ({"tier": "recall"}, "01"),
        ({"tier": "unfiltered", "where": "year=2020"}, "12"),
        ({"since": "2020"}, "12"),
        ({"since": "2019-12-31", "until": "2020-06"}, "01"),
    ],
)
def test_filters(options, expected):
    fields = [
        {"variety": "north", "author": "Kari N", "timestamp": "2019-12-31T23:00:00Z", "likes": 9, "share": 1.0},
        {"variety": "north", "timestamp": "2020-06-30T10:00:00Z", "likes": 10},
        {"variety": "south", "timestamp": "2020-07-01T00:00:00Z", "likes": 100},
        {},
    ]
    tiers = [["precision", "recall"], ["recall"], [], []]
    release = write_release({"text": "word", "tiers": own} | one for one, own in zip(fields, tiers, strict=True))
    assert "".join(row["id"][1] for row in corpusforge.search(release, "word", **options)) == expected


def test_a_users_column_is_not_taken_for_one_of_ours():
    release = write_release([{"tagged": ["Yes/INTJ"], "flag": "red", "table": "seven", "page_id": [1]}])
    where = ["flag_original=red", "table_original=seven", "table=tweets"]
    assert matches(release, '[upos="INTJ"]', where=where) == ["Yes"]


def test_sorting_and_seeded_samples(monkeypatch):
    monkeypatch.setattr(writing, "PART_CHARACTERS", 30)
    release = write_release(["b z X Éa c", "a Z x eb", "c à x ea b", *(f"n{n} y" for n in range(100))])

    def ids(query, **options):
        return [int(row["id"][1:]) for row in corpusforge.search(release, query, **options)]

    assert (ids("x", sort="left"), ids("x", sort="right"), ids("e*", sort="match")) == ([2, 1, 0], [2, 0, 1], [2, 1])
    drawn = ids("y", sample=10, seed=1)
    assert (len(set(drawn)), drawn) == (10, sorted(ids("y", sample=10, seed=1, sort="left")))
    assert drawn != ids("y", sample=10, seed=2)
    assert ids("y", sample=1000) == ids("y")
