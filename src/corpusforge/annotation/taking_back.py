"""CoNLL-U that was corrected in another program, as a person's submissions to a round."""

import unicodedata
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from itertools import chain
from pathlib import Path

from corpusforge.annotation.gold import TREE, disputed_columns
from corpusforge.annotation.handing_out import starting_point
from corpusforge.annotation.rounds import OK, Item, Role, Round, Submission
from corpusforge.model.errors import CorpusforgeError
from corpusforge.model.records import COLUMNS, Row, Token
from corpusforge.nlp.tagging.conllu import ConlluSentence, in_order, read_conllu
from corpusforge.nlp.tagging.trees import is_tree
from corpusforge.support.digests import digest

_OTHER_COLUMNS = COLUMNS[1:]
_ANNOTATION = "file"
"""In place of the server's id for an annotation, so that each import supersedes the last."""
_MOST_UNCHANGED_WORDS = 200
"""A model gets one tag in twenty wrong. If more words than this end a file as they were, nobody has reached them."""
_NOT_REACHED = "nothing is changed from here to the end; if it is finished, add --checked upos"


@dataclass
class TakenBack:
    rows: list[Row] = field(default_factory=list)
    """For the store's annotations."""
    checked: list[str] = field(default_factory=list)
    there_before: int = 0
    untouched: int = 0
    """Of the rows, those that are just as they were handed out."""
    left_out: list[Row] = field(default_factory=list)


def _composed(value: object) -> object:
    return unicodedata.normalize("NFC", value) if isinstance(value, str) else value


def _spelling(words: Iterable[Token]) -> tuple[object, ...]:
    return tuple(_composed(word.form) for word in words)


def _placed(items: Sequence[Item], path: Path, left_out: list[Row]) -> dict[tuple[str, int], ConlluSentence]:
    """By item and sentence. Some programs drop or rewrite ids, so the words decide, and an id only breaks ties."""
    places: dict[tuple[object, ...], list[tuple[Item, int]]] = {}
    for item in items:
        for number, words in enumerate(item.sentences, 1):
            places.setdefault(_spelling(words), []).append((item, number))
    placed: dict[tuple[str, int], ConlluSentence] = {}
    last = "", 0
    for block in read_conllu(path):
        alike = places.get(_spelling(block.tokens()), [])
        likeliest_first = sorted(
            (f"{item.text_id}-{number}" != block.name, (item.id, number - 1) != last, number, order, item.id)
            for order, (item, number) in enumerate(alike)
            if (item.id, number) not in placed
        )
        if likeliest_first:
            _, _, number, _, item_id = likeliest_first[0]
            placed[last := (item_id, number)] = block
        elif alike:
            raise CorpusforgeError(
                f"{path}, line {block.line}: this sentence is there twice. Save only one person's version of each."
            )
        else:
            why = "its words are those of none of this person's sentences"
            left_out.append({"line": block.line, "text": block.text, "why": why})
    return placed


def _words(block: ConlluSentence) -> list[Token]:
    return [
        replace(word, lemma=word.lemma or ("_" if word.form == "_" else None), feats=in_order(word.feats))
        for word in block.tokens()
    ]


def _differing(sentences: list[list[Token]], *starts: list[list[Token]]) -> set[str]:
    """The columns in which a word has what none of the starts gave it. To drop a whole column changes nothing."""
    differing = set()
    for name in COLUMNS:
        new, *old = ([_composed(getattr(word, name)) or None for word in chain(*one)] for one in (sentences, *starts))
        if any(new) and any(value not in given for value, *given in zip(new, *old, strict=True)):
            differing.add(name)
    return differing


def _submission(sentences: list[list[Token]], checked: Collection[str], tags: list[str]) -> Submission | str:
    """Or why there is none. A column that the text has not been given yet is no fault."""
    words = list(chain(*sentences))
    if wrong := next((word for word in words if word.upos not in tags), None):
        return f'{f"unknown tag {wrong.upos}" if wrong.upos else "no tag"} at "{wrong.form}"'
    columns = {name: [getattr(word, name) for word in words] for name in _OTHER_COLUMNS if name in checked}
    columns = {name: values for name, values in columns.items() if any(value is not None for value in values)}
    if "lemma" in columns and None in columns["lemma"]:
        return f'no lemma at "{words[columns["lemma"].index(None)].form}"'
    if not columns.keys().isdisjoint(TREE) and not all(map(is_tree, sentences)):
        return "its heads and relations do not make one tree for each sentence"
    return Submission(OK, [str(word.upos) for word in words], columns=columns)


def named_columns(names: Iterable[str]) -> set[str]:
    columns = {name for listed in names for name in listed.lower().replace(",", " ").split()}
    if unknown := sorted(columns - set(COLUMNS)):
        raise CorpusforgeError(f"{unknown[0]} is no column that can be checked. Name some of {', '.join(COLUMNS)}.")
    return columns


@dataclass
class Returned:
    """A file, and whose it is."""

    path: Path
    round: Round
    rule: str
    role: Role
    person: str

    def _texts(self, left_out: list[Row]) -> list[tuple[Item, list[ConlluSentence]]]:
        items = [item for item in self.round.items if self.role == "adjudicator" or self.person in item.annotators]
        placed, texts = _placed(items, self.path, left_out), []
        if not placed:
            raise CorpusforgeError(
                f"{self.path} has none of {self.person}'s sentences in round {self.round.name}. "
                "Make the file with `corpusforge annotate export`, and leave its words as they are."
            )
        for item in items:
            blocks = [block for n in range(1, len(item.sentences) + 1) if (block := placed.get((item.id, n)))]
            view = self.round.view(item.id)
            if blocks and len(blocks) < len(item.sentences):
                left_out.append({"line": blocks[0].line, "text": item.text, "why": "a sentence of it is missing"})
            elif blocks and self.role == "adjudicator" and blocks[0].meta.get("view", view) != view:
                left_out.append({"line": blocks[0].line, "text": item.text, "why": "an annotator has changed it since"})
            elif blocks:
                texts.append((item, blocks))
        return texts

    def _starts(self, item: Item) -> list[list[list[Token]]]:
        """What an export gives now, and what the first one gave."""
        return [starting_point(self.round, item, self.role, self.person), *([] if item.blind else [item.sentences])]

    def _evidently_checked(self, item: Item, changed: set[str]) -> set[str]:
        own = self.round.valid(item, self.role).get(self.person)
        disputed = disputed_columns(self.round, item, self.rule) if self.role == "adjudicator" else []
        return {*changed, *disputed, *(own.columns if own else ())}

    def _unreached(self, texts: list[tuple[Item, int, list[list[Token]]]], changed: dict[str, set[str]]) -> set[str]:
        """The items after the last that the person has worked on, if they are too many to be right as they were."""
        last = []
        for item, _, _ in sorted(texts, key=lambda text: -text[1]):
            if changed[item.id] or self.person in self.round.valid(item, self.role):
                break
            last.append(item)
        words = sum(len(sentence) for item in last for sentence in item.sentences)
        return {item.id for item in last} if words > _MOST_UNCHANGED_WORDS else set()

    def read(self, checked: set[str] | None) -> TakenBack:
        """Without `checked`, a column counts as checked if the person has changed anything in it."""
        result = TakenBack()
        texts = [(item, blocks[0].line, list(map(_words, blocks))) for item, blocks in self._texts(result.left_out)]
        changed = {item.id: _differing(sentences, *self._starts(item)) for item, _, sentences in texts}
        unreached = self._unreached(texts, changed) if checked is None and self.role != "adjudicator" else set()
        if checked is None:
            checked = {name for item, _, _ in texts for name in self._evidently_checked(item, changed[item.id])}
        checked = {"upos", *checked, *(() if checked.isdisjoint(TREE) else TREE)}
        result.checked = [name.upper() for name in COLUMNS if name in checked]
        for item, line, sentences in texts:
            submission = _submission(sentences, checked, self.round.labels)
            own = self.round.valid(item, self.role).get(self.person)
            if isinstance(submission, str):
                result.left_out.append({"line": line, "text": item.text, "why": submission})
            elif own and (own.labels, own.columns) == (submission.labels, submission.columns):
                result.there_before += 1
            elif item.id in unreached:
                result.left_out.append({"line": line, "text": item.text, "why": _NOT_REACHED})
            else:
                result.rows.append(self._row(item, replace(submission, flagged=bool(own and own.flagged))))
                result.untouched += not changed[item.id]
        return result

    def _row(self, item: Item, submission: Submission) -> Row:
        raw = {"id": _ANNOTATION} | ({"view": self.round.view(item.id)} if self.role == "adjudicator" else {})
        updated = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%S.%fZ")  # As Label Studio writes its times.
        row = {"item": item.id, "annotator": self.person, "role": self.role}
        row |= vars(replace(submission, link=self.path.name, updated=updated, raw=raw))
        return row | {"digest": digest(row)}
