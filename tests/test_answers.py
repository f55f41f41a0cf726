"""Questions in several varieties, a model's answers, and their scores."""

import json

import pytest
from helpers import rows, run, write, write_lines

from corpusforge import CorpusforgeError
from corpusforge.atlas.qa.questions import answer_questions, read_questions
from corpusforge.atlas.qa.scores import score_answers

PASSAGE = "The mill at Orvane was built in 1784 by Tesk Halloran."
QUESTION = "When was the mill built?"
SQUAD = {"paragraphs": [{"context": PASSAGE, "qas": [{"question": QUESTION, "answers": [{"text": "1784"}]}]}]}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("north.json", json.dumps({"data": [SQUAD]}, indent=1)),
        ("q.jsonl", json.dumps({"context": PASSAGE, "questions": {"north": QUESTION}, "answers": {"text": ["1784"]}})),
        ("q.csv", f"Mills;;;\nAccent;Question;Passage;Answer\nnorth;{QUESTION};{PASSAGE};1784\n"),
        ("heard.csv", f"site,question,context,answer,hypothesis\nnorth,As typed,{PASSAGE},1784,{QUESTION}\n"),
    ],
)
def test_questions_in_each_form(name, content):
    [row] = read_questions(write(name, content))
    assert (row["variety"], row["question"], row["context"], row["answers"]) == ("north", QUESTION, PASSAGE, ["1784"])


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("q.csv", "variety,question\nnorth,When?\n", "cannot find context"),
        ("q.csv", "variety,question,context\nnorth,When?,\n", "line 2: the context must have"),
        ("q.csv", "variety,question,context\n,When?,Then.\n", "line 2: a question has no variety"),
        ("q.json", '{"data": [{"title": "Mills"}]}', "not in SQuAD's form"),
    ],
)
def test_bad_questions_name_their_fault(name, content, message):
    with pytest.raises(CorpusforgeError, match=message):
        list(answer_questions(write(name, content)))


def test_a_model_answers_from_the_far_end_of_a_long_passage():
    pytest.importorskip("transformers")
    questions = {"north": QUESTION, "south": "who built the mill", "stuck": "the " * 500}
    write_lines("q.jsonl", [{"context": "Rain falls on the hills. " * 80 + PASSAGE, "questions": questions}])
    north, south, stuck = answer_questions("q.jsonl")
    assert (north["prediction"], south["prediction"]) == ("1784", "Tesk Halloran")
    assert stuck["prediction"] in stuck["context"]


@pytest.mark.parametrize(
    ("prediction", "answers", "f1", "exact"),
    [
        ("The Mill.", {"answers": ["mill"]}, 100, 100),
        ("in May 1784", {"answers": ["1785", "1784"]}, 50, 0),
        ("北京市。", {"answer": "北京"}, 80, 0),
        ("", {"answer": "1784"}, 0, 0),
        ("mill", {"reference": "barn", "reference2": "mill"}, 100, 100),
        ("mill", {"answer": "barn", "reference": "Which?", "reference2": "mill"}, 0, 0),
    ],
)
def test_token_f1_and_exact_match(prediction, answers, f1, exact):
    [row] = score_answers(write_lines("a.jsonl", [{"variety": "north", "prediction": prediction} | answers]))
    assert (row["f1"], row["exact"]) == (f1, exact)


def test_a_gap_is_surer_than_the_scores_when_varieties_share_their_questions():
    answers = [
        {"id": number, "variety": variety, "prediction": "yes" if number < right else "no", "answers": ["yes"]}
        for variety, right in (("south", 44), ("north", 50))
        for number in range(100)
    ]
    south, north = rows(run("atlas", "score", write_lines("a.jsonl", answers), "--metric", "qa"))
    assert (north["f1"], north["gap"], south["f1"], south["gap"]) == (50, 0, 44, 6)
    assert (north["f1_low"], north["f1_high"]) == pytest.approx((40.2, 59.8), abs=1.5)  # 1.96 standard errors.
    assert 0 < south["gap_low"] < 6 < south["gap_high"] < 12
