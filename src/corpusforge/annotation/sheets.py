"""A text as it stands in Label Studio, where each word needs a place of its own: della is shown as di+la."""

from corpusforge.annotation.rounds import Item
from corpusforge.nlp.tagging.conllu import written_tokens

type Span = tuple[int, int]
_JOINT = "+"


class Sheet:
    def __init__(self, item: Item) -> None:
        self.text, self._item = "", item
        self.spans: list[Span] = []
        """Of the item's words."""
        self.joints: set[Span] = set()
        """Of the signs that it puts between words."""
        self._pieces: list[tuple[int, int, int]] = []
        """What the two texts share: where it starts here, where it starts there, and its length."""
        done = 0
        for _, words in written_tokens(item.tokens):
            if len(words) > 1:
                self._copy(done, words[0].start)
                self._spell_out([word.form for word in words])
                done = words[0].end
            else:
                shift = len(self.text) - done
                self.spans.append((words[0].start + shift, words[0].end + shift))
        self._copy(done, len(item.text))

    def _copy(self, start: int, end: int) -> None:
        self._pieces.append((len(self.text), start, end - start))
        self.text += self._item.text[start:end]

    def _spell_out(self, forms: list[str]) -> None:
        for number, form in enumerate(forms):
            if number:
                self.joints.add((len(self.text), len(self.text) + len(_JOINT)))
                self.text += _JOINT
            self.spans.append((len(self.text), len(self.text) + len(form)))
            self.text += form

    def offsets_of(self, boxes: list[Span]) -> list[list[int]] | str:
        """Where boxes that do not overlap lie in the item's text; or what is wrong with them."""
        places = {here + step: there + step for here, there, size in self._pieces for step in range(size + 1)}
        words = zip(self.spans, self._item.tokens, strict=True)
        tokens = {span: (word.start, word.end) for span, word in words if word.token}
        redrawn = {token for span, token in tokens.items() if span not in boxes}
        offsets = []
        for start, end in boxes:
            if (token := tokens.get((start, end))) and token not in redrawn:
                offsets.append(list(token))
            elif start in places and end in places:
                offsets.append([places[start], places[end]])
            else:
                return f'"{self.text[start:end]}" is part of a token that needs one box, or one for each of its words'
        return offsets
