"""Items as Label Studio's tasks, and its annotations as verdicts. The server checks nothing, so we do."""

from collections.abc import Sequence

from corpusforge.annotation.rounds import FOREIGN_EDIT, OK, SKIPPED, Item, Role, Round, Verdict
from corpusforge.pictures import render
from corpusforge.records import Row

OPEN = "?"
"""The label of a token without a tag. After a tag, it marks a doubtful one."""
_MODEL_VERSION = "corpusforge"
_DOUBTFUL = 0.8
_KEYS_AND_COLOURS = {
    "NOUN": ("n", "#2563eb"), "PROPN": ("p", "#0891b2"), "VERB": ("v", "#16a34a"), "AUX": ("a", "#65a30d"),
    "ADJ": ("j", "#9333ea"), "ADV": ("b", "#c026d3"), "PRON": ("o", "#0d9488"), "DET": ("d", "#4f46e5"),
    "ADP": ("i", "#ca8a04"), "CCONJ": ("c", "#a16207"), "SCONJ": ("s", "#854d0e"), "PART": ("t", "#78716c"),
    "NUM": ("1", "#0369a1"), "INTJ": ("e", "#db2777"), "SYM": ("y", "#475569"), "PUNCT": ("q", "#9ca3af"),
    "X": ("x", "#525252"),
}  # fmt: skip


def project_settings(round_: Round, role: Role) -> Row:
    is_pos, adjudication = round_.task == "pos", role == "adjudicator"
    labels = [*round_.labels, *(tag + OPEN for tag in round_.labels), OPEN] if is_pos else round_.labels
    name = "pos" if is_pos else "labels"
    guidelines = render("adjudication.html") * (adjudication and is_pos) + render(f"{name}.html")
    return {
        "label_config": render(
            f"{name}.xml", labels=labels, tags=_KEYS_AND_COLOURS, task=round_.task, adjudication=adjudication
        ),
        "expert_instruction": f'<div class="guidelines">{guidelines}</div>',
        "show_instruction": True,
        "model_version": _MODEL_VERSION,
        "show_collab_predictions": True,
        "enable_empty_annotation": False,
    }


def pretags(item: Item) -> list[str]:
    return [
        OPEN
        if item.blind or not token.upos
        else token.upos + OPEN * (token.confidence is not None and token.confidence < _DOUBTFUL)
        for token in item.tokens
    ]


def task_of(item: Item, tags: Sequence[str] | None, **data: str) -> Row:
    task: Row = {"data": {"text": item.text, "item": item.id, **data}}
    if tags is not None:
        result = [
            {
                "id": f"t{number}",
                "from_name": "pos",
                "to_name": "text",
                "type": "labels",
                "value": {"start": token.start, "end": token.end, "text": token.form, "labels": [tag]},
            }
            for number, (token, tag) in enumerate(zip(item.tokens, tags, strict=True))
        ]
        task["predictions"] = [{"model_version": _MODEL_VERSION, "result": result}]
    return task


def verdict_of(annotation: Row, text: str, item: Item, round_: Round, role: Role, owner: int | None) -> Verdict:
    verdict = Verdict(OK, seconds=annotation.get("lead_time"))
    if annotation.get("completed_by") != owner or annotation.get("updated_by") not in (owner, None):
        verdict.status = FOREIGN_EDIT
    elif annotation.get("was_cancelled"):
        verdict.status = SKIPPED
    elif text != item.text:
        verdict.status = "the text was changed"
    else:
        try:
            parts: dict[str, list[Row]] = {}
            for result in annotation["result"]:
                parts.setdefault(result.get("from_name"), []).append(result.get("value"))
            verdict.note = " ".join(line for part in parts.get("note", []) for line in part["text"])
            verdict.flagged = any(part["choices"] for part in parts.get("flag", []))
            if round_.task == "pos":
                verdict.status = _read_tags(verdict, parts.get("pos", []), item, round_.labels, role)
            else:
                verdict.status = _read_choices(verdict, parts.get("label", []), round_)
        except (AttributeError, KeyError, TypeError):
            verdict.status = "not in the expected form"
    return verdict


def _read_choices(verdict: Verdict, parts: list[Row], round_: Round) -> str:
    chosen = sorted({choice for part in parts for choice in part["choices"]})
    if not chosen or not set(chosen) <= set(round_.labels) or (len(chosen) > 1 and round_.task == "variety"):
        return f"no valid label: {chosen}"
    verdict.labels = ["+".join(chosen)]
    return OK


def _read_tags(verdict: Verdict, spans: list[Row], item: Item, known: list[str], role: Role) -> str:
    spans = sorted(spans, key=lambda span: (span["start"], span["end"]))
    offsets = [[span["start"], span["end"]] for span in spans]
    if offsets != [[token.start, token.end] for token in item.tokens]:
        if role == "annotator":
            lost = [token.form for token in item.tokens if [token.start, token.end] not in offsets]
            return f'missing or shifted span at "{lost[0]}"' if lost else "an extra span"
        # A drag easily takes a space along.
        pieces = [(start, item.text[start:end]) for start, end in offsets]
        verdict.offsets = [
            [start + len(piece) - len(piece.lstrip()), start + len(piece.rstrip())] for start, piece in pieces
        ]
        covered = [place for start, end in verdict.offsets for place in range(start, end)]
        if covered != [place for place, character in enumerate(item.text) if not character.isspace()] or any(
            a >= b for a, b in verdict.offsets
        ):
            return "the spans overlap, hold a space, or leave characters out"
    tags = ["+".join(span["labels"]).removesuffix(OPEN) for span in spans]
    for tag, (start, end) in zip(tags, offsets, strict=True):
        if tag not in known:
            return f'{f"unknown tag {tag}" if tag else "no tag"} at "{item.text[start:end]}"'
    verdict.labels = tags
    return OK
