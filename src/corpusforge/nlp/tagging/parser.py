"""Trees by UDPipe's parser, on our own tags, lemmas and features. Five quick ones vote, which beats one slow one."""

import subprocess
import sys
from collections.abc import Sequence
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from corpusforge.model.errors import CorpusforgeError, import_extra
from corpusforge.model.records import Token
from corpusforge.nlp.tagging.trees import Tree, mirrored, tree_of, voted
from corpusforge.support.progress import bar


class _Voter(NamedTuple):
    options: str
    reads_backwards: bool


_VOTERS = (
    _Voter("transition_system=projective", False),
    _Voter("transition_system=projective", True),
    _Voter("transition_system=swap;transition_oracle=static_lazy", False),
    _Voter("transition_system=swap;transition_oracle=static_lazy", True),
    _Voter("transition_system=link2;transition_oracle=static", False),
)
"""They differ so as to err in different places. The last three let arcs cross. Saved models rest on this order."""
_OPTIONS = "embedding_form=0;embedding_lemma=30;embedding_xpostag=20;hidden_layer=100;structured_interval=0"
"""A lemma stands for its word, so that all spellings of it parse alike."""
_MIN_PASSES, _MAX_PASSES, _MAX_WORDS_SEEN = 3, 10, 1_500_000
"""A large treebank needs fewer passes."""
_SMALL_WORDS = {"ADP", "AUX", "CCONJ", "PRON", "PUNCT", "SCONJ"}
"""Which one it is matters more to a tree than its tag."""


def udpipe() -> Any:
    return import_extra("ufal.udpipe", "parse")


def _columns(word: Token) -> tuple[str, str, str, str]:
    """What the parser sees as LEMMA, UPOS, XPOS and FEATS."""
    lemma, upos = (word.lemma or word.form).lower().replace(" ", "_"), word.upos or "X"
    return lemma, upos, lemma if upos in _SMALL_WORDS else upos, word.feats or ""


def _write_trees(path: Path, sentences: Sequence[Sequence[Token]], backwards: bool) -> None:
    with path.open("w", encoding="utf-8", newline="\n") as file:
        for words in sentences:
            tree = tree_of(words) or []
            rows = zip(words[::-1], mirrored(tree), strict=True) if backwards else zip(words, tree, strict=True)
            for number, (word, arc) in enumerate(rows, 1):
                print(number, "w", *(column or "_" for column in _columns(word)), *arc, "_", "_", sep="\t", file=file)
            print(file=file)


def train_parsers(sentences: Sequence[Sequence[Token]]) -> list[bytes]:
    """All must have a tree. Each voter has a process of its own: UDPipe can be neither stopped nor kept quiet."""
    passes = min(max(_MAX_WORDS_SEEN // sum(map(len, sentences)), _MIN_PASSES), _MAX_PASSES)
    with TemporaryDirectory() as folder, bar("Learning trees", passes) as advance, ExitStack() as stack:
        runs, files = [], [Path(folder, str(number)) for number in range(len(_VOTERS))]
        for voter, file in zip(_VOTERS, files, strict=True):
            _write_trees(file, sentences, voter.reads_backwards)
            program, options = Path(__file__).with_name("parser_process.py"), f"{_OPTIONS};{voter.options}"
            command = [sys.executable, "-P", str(program), str(file), f"{options};iterations={passes}"]
            runs.append(stack.enter_context(subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8")))
            stack.callback(runs[-1].kill)
        for number, run in enumerate(runs):
            line = ""
            for line in run.stderr or ():
                if number == 0 and line.startswith("Iteration"):  # The others keep pace with the first.
                    advance(1)
            if run.wait():
                raise CorpusforgeError(f"UDPipe could not learn from these trees: {line.strip()}")
        return [file.read_bytes() for file in files]


class Parser:
    def __init__(self, models: list[bytes]) -> None:
        self.models, self._udpipe = models, udpipe()

    @cached_property
    def _voters(self) -> list[Any]:
        """Loaded for the first sentence: training only saves them."""
        voters = []
        with TemporaryDirectory() as folder:  # UDPipe loads from files only.
            for model in self.models:
                Path(folder, "parser").write_bytes(model)
                voters.append(self._udpipe.Model.load(str(Path(folder, "parser"))))
        if len(voters) != len(_VOTERS) or not all(voters):
            raise CorpusforgeError("The model's parser is damaged. Train it again.")
        return voters

    def _sentence(self, words: Sequence[tuple[str, str, str, str]]) -> tuple[Any, list[Any]]:
        sentence = self._udpipe.Sentence()
        for columns in words:
            row = sentence.addWord("w")
            row.lemma, row.upostag, row.xpostag, row.feats = columns
        rows = sentence.words
        return sentence, [rows[number] for number in range(1, len(words) + 1)]

    def __call__(self, words: Sequence[Token]) -> None:
        columns = list(map(_columns, words))
        directions = self._sentence(columns), self._sentence(columns[::-1])
        trees = []
        for voter, parser in zip(_VOTERS, self._voters, strict=True):
            sentence, rows = directions[voter.reads_backwards]
            parser.parse(sentence, "beam_search=1")
            tree: Tree = [(row.head, row.deprel) for row in rows]
            trees.append(mirrored(tree) if voter.reads_backwards else tree)
        for word, (head, deprel) in zip(words, voted(trees), strict=True):
            word.head, word.deprel = head, deprel
