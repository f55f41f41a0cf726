"""CoNLL-U, read so that writing it back changes nothing."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, groupby
from pathlib import Path

from corpusforge.model.errors import CorpusforgeError
from corpusforge.model.records import Token
from corpusforge.support.files import replacing
from corpusforge.support.tables.lines import read_lines, suffix_of

UPOS = "NOUN PROPN VERB AUX ADJ ADV PRON DET ADP CCONJ SCONJ PART NUM INTJ SYM PUNCT X".split()
ID, FORM, TAG, MISC = 0, 1, 3, 9
PLACES = {"lemma": 2, "upos": TAG, "feats": 5, "head": 6, "deprel": 7}
"""The places of columns."""
# A word, a multiword token or an empty node: 3, 3-4, 3.1
_ID = re.compile(r"\d+([-.]\d+)?")


@dataclass
class ConlluSentence:
    """A sentence: its comment lines, and its rows of ten columns."""

    comments: list[str]
    rows: list[list[str]]
    line: int = 0

    @property
    def words(self) -> list[list[str]]:
        """The rows that carry tags: neither multiword tokens nor empty nodes."""
        return [row for row in self.rows if row[ID].isdigit()]

    @property
    def forms(self) -> list[str]:
        return [row[FORM] for row in self.words]

    @property
    def tags(self) -> list[str]:
        return [row[TAG] for row in self.words]

    @property
    def meta(self) -> dict[str, str]:
        pairs = (comment[1:].partition("=") for comment in self.comments)
        return {key.strip(): value.strip() for key, _, value in pairs}

    @property
    def name(self) -> str:
        return self.meta.get("sent_id") or f"at line {self.line}"

    @property
    def text(self) -> str:
        """As its comment gives it, or else as its tokens do."""
        tokens = (form + ("" if "SpaceAfter=No" in words[-1][MISC] else " ") for form, words in self.surface())
        return self.meta.get("text") or "".join(tokens).rstrip()

    def surface(self) -> Iterator[tuple[str, list[list[str]]]]:
        """Each token as it is written, with its words."""
        words, covered = self.words, 0
        for row in self.rows:
            first, _, last = row[ID].partition("-")
            if first.isdigit() and int(first) > covered:
                covered = int(last or first)
                yield row[FORM], words[int(first) - 1 : covered]

    def tokens(self) -> list[Token]:
        """Its words, with their places in its text."""
        text, end, tokens = self.text, 0, []
        for form, words in self.surface():
            found = text.find(form, end)
            start, end = (found, found + len(form)) if found >= 0 else (end, end)
            for row in words:
                lemma, upos, feats, head, deprel = (None if row[at] == "_" else row[at] for at in PLACES.values())
                number = int(head) if head and head.isdecimal() else None
                written = form if len(words) > 1 else None
                tokens.append(Token(row[FORM], start, end, upos, None, lemma, feats, number, deprel, written))
        return tokens

    def fill(self, tokens: Sequence[Token]) -> None:
        """Put in what is known of its words. A tag that is left open is emptied."""
        for row, token in zip(self.words, tokens, strict=True):
            row[TAG] = "_"
            for name, place in PLACES.items():
                if (value := getattr(token, name)) is not None:
                    row[place] = str(value) or "_"

    def __str__(self) -> str:
        return "\n".join([*self.comments, *map("\t".join, self.rows), "\n"])


def in_order(feats: str | None) -> str:
    """As UD's validator wants them."""
    return "|".join(sorted((feats or "").split("|"), key=str.lower))


def has_features(sentences: Iterable[ConlluSentence]) -> bool:
    """In a source that has any, a word without features is meant so."""
    return any(row[PLACES["feats"]] != "_" for sentence in sentences for row in sentence.rows)


def checked_words(sentence: ConlluSentence, source_has_features: bool) -> list[Token]:
    """Our gold files have a model's guesses in the columns that nobody checked. Those are None here."""
    words, checked = sentence.tokens(), sentence.meta.get("checked", "").lower().split() or PLACES
    unchecked = PLACES.keys() - checked
    for word in words:
        word.feats = in_order(word.feats) if source_has_features else None
        for column in unchecked:
            setattr(word, column, None)
    return words


def is_conllu(path: Path) -> bool:
    return suffix_of(path) in (".conllu", ".conll")


def read_conllu(path: Path) -> Iterator[ConlluSentence]:
    block, count = ConlluSentence([], []), 0
    for number, line in chain(read_lines(path), [(0, "")]):
        block.line = block.line or number
        if not line.strip():
            if block.rows:
                yield block
                block, count = ConlluSentence([], []), 0
        elif line.startswith("#"):
            block.comments.append(line.rstrip("\t"))
        else:
            row = line.rstrip(" \t").split("\t")
            if len(row) != 10 or not _ID.fullmatch(row[ID]) or not row[FORM]:
                raise CorpusforgeError(
                    f"{path}, line {number}: not a CoNLL-U row. It needs a number and nine more columns, with tabs."
                )
            count += row[ID].isdigit()
            if row[ID].isdigit() and int(row[ID]) != count:
                raise CorpusforgeError(
                    f"{path}, line {number}: word {row[ID]} where {count} is due. Is an empty line misplaced?"
                )
            block.rows.append(row)


def written_tokens(words: Iterable[Token]) -> Iterator[tuple[str, list[Token]]]:
    """Each token as it is written, with its words."""
    for (token, _), run in groupby(words, lambda word: (word.token, word.token and word.start)):
        alike = list(run)
        yield from [(token, alike)] if token else ((word.form, [word]) for word in alike)


def _row(number: int, word: Token, spacing: str) -> str:
    confidence = "" if word.confidence is None else f"Confidence={word.confidence}"
    misc = f"{confidence}|{spacing}".strip("|") or "_"
    tree = "_\t_" if word.head is None else f"{word.head}\t{word.deprel or '_'}"
    return f"{number}\t{word.form}\t{word.lemma or '_'}\t{word.upos or '_'}\t_\t{word.feats or '_'}\t{tree}\t_\t{misc}"


def conllu_sentence(tokens: Sequence[Token], meta: Mapping[str, object]) -> ConlluSentence:
    """A sentence from our tokens. The format wants NFC, and one line of text with single spaces."""
    lines, text, done = [], "", 0
    for form, words in written_tokens(tokens):
        first, done = done + 1, done + len(words)
        is_joined = done < len(tokens) and tokens[done].start == words[0].end
        spacing = "SpaceAfter=No" if is_joined else ""
        if len(words) > 1:
            lines.append("\t".join([f"{first}-{done}", form, *"_______", spacing or "_"]))
            lines += [_row(number, word, "") for number, word in enumerate(words, first)]
        else:
            lines.append(_row(first, words[0], spacing))
        text += form if is_joined else f"{form} "
    rows = [unicodedata.normalize("NFC", line).split("\t") for line in lines]
    values = {
        key: " ".join(str(value).split()) for key, value in {**meta, "text": text}.items() if value not in (None, "")
    }
    if "sent_id" in values:
        # The format allows neither in an id: a_b for "a/b"
        values["sent_id"] = re.sub(r"[\s/]", "_", values["sent_id"])
    return ConlluSentence([unicodedata.normalize("NFC", f"# {key} = {value}") for key, value in values.items()], rows)


def write_conllu(path: Path, blocks: Iterable[ConlluSentence]) -> None:
    with replacing(path) as partial, partial.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(map(str, blocks))
