"""Label Studio's annotations as submissions. The server checks nothing, so we do."""

from bisect import bisect_right
from contextlib import suppress

from corpusforge.annotation.rounds import OK, SKIPPED, Item, Role, Round, Submission
from corpusforge.annotation.sheets import Sheet
from corpusforge.annotation.tasks import OPEN
from corpusforge.model.records import Row
from corpusforge.nlp.text.characters import is_invisible

_MALFORMED = (AttributeError, KeyError, TypeError, ValueError)


def submission_of(annotation: Row, text: str, item: Item, round_: Round, role: Role) -> Submission:
    """`text` is the task's, which anyone can edit on the server."""
    submission, sheet = Submission(OK, seconds=annotation.get("lead_time")), Sheet(item)
    try:
        submission.note = " ".join(line for part in _parts(annotation, "note") for line in part["text"])
        if annotation.get("was_cancelled"):
            submission.status = SKIPPED
        elif text != sheet.text:
            submission.status = "the text was changed"
        elif round_.task == "pos":
            submission.flagged = any(part["choices"] for part in _parts(annotation, "flag"))
            submission.status = _read_tags(submission, _spans(annotation, sheet), sheet, round_.labels, role)
        else:
            submission.status = _read_choices(submission, _parts(annotation, "label"), round_)
    except _MALFORMED:
        submission.status = SKIPPED if annotation.get("was_cancelled") else "not in the expected form"
    return submission


def tags_so_far(annotation: Row, item: Item, known: list[str]) -> list[str]:
    """What a submission that was set aside got right, so that only the rest is asked again."""
    with suppress(*_MALFORMED):
        sheet = Sheet(item)
        found = _tags_by_token(_spans(annotation, sheet), sheet)[0]
        return [tags[0] if len(set(tags)) == 1 and tags[0] in known else OPEN for tags in found]
    return [OPEN] * len(item.tokens)


def _parts(annotation: Row, name: str) -> list[Row]:
    return [result["value"] for result in annotation["result"] or [] if result.get("from_name") == name]


def _read_choices(submission: Submission, parts: list[Row], round_: Round) -> str:
    chosen = sorted({choice for part in parts for choice in part["choices"]})
    if not chosen or not set(chosen) <= set(round_.labels) or (len(chosen) > 1 and round_.task == "variety"):
        return f"no valid label: {chosen}"
    submission.labels = ["+".join(chosen)]
    return OK


def _spans(annotation: Row, sheet: Sheet) -> list[tuple[int, int, str]]:
    """In order, with their tags, and without the spaces that a drag easily takes along."""
    spans = []
    for part in _parts(annotation, "pos"):
        start, piece = int(part["start"]), sheet.text[part["start"] : part["end"]]
        if piece.strip():
            edges = start + len(piece) - len(piece.lstrip()), start + len(piece.rstrip())
            spans.append((*edges, "+".join(part["labels"]).removesuffix(OPEN)))
    return sorted(spans)


def _tags_by_token(spans: list[tuple[int, int, str]], sheet: Sheet) -> tuple[list[list[str]], list[str]]:
    """The tags of the boxes on each word, and the texts of the boxes that lie on more than one."""
    starts = [start for start, _ in sheet.spans]
    tags: list[list[str]] = [[] for _ in starts]
    strays = []
    for start, end, tag in spans:
        place = bisect_right(starts, start) - 1
        if place >= 0 and end <= sheet.spans[place][1]:
            tags[place].append(tag)
        else:
            strays.append(sheet.text[start:end])
    return tags, strays


def _read_tags(
    submission: Submission, spans: list[tuple[int, int, str]], sheet: Sheet, known: list[str], role: Role
) -> str:
    boxes = [(start, end) for start, end, _ in spans]
    if role == "adjudicator" and boxes != sheet.spans:
        offsets = _problem_with_new_tokens(boxes, sheet) or sheet.offsets_of(boxes)
        if isinstance(offsets, str):
            return offsets
        submission.offsets, tags = offsets, [[tag] for _, _, tag in spans]
    else:
        boxes, (tags, strays) = sheet.spans, _tags_by_token(spans, sheet)
        if strays:
            return f'a box over more than one word: "{strays[0]}"'
    for found, (start, end) in zip(tags, boxes, strict=True):
        word = sheet.text[start:end]
        if len(set(found)) != 1:
            return f'{"two boxes" if found else "no box"} at "{word}"'
        if found[0] not in known:
            return f'{f"unknown tag {found[0]}" if found[0] else "no tag"} at "{word}"'
    submission.labels = [found[0] for found in tags]
    return OK


def _problem_with_new_tokens(boxes: list[tuple[int, int]], sheet: Sheet) -> str | None:
    done, text = 0, sheet.text
    for start, end in [*boxes, (len(text), len(text))]:
        if start < done:
            return f'two boxes at "{text[start:end]}"'
        if not is_invisible(left_out := text[done:start]) and (done, start) not in sheet.joints:
            return f'no box at "{left_out.split()[0]}"'
        if any(map(str.isspace, text[start:end])):
            return f'a space inside the box "{text[start:end]}"'
        done = end
    return None
