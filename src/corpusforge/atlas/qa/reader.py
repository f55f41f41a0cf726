"""An extractive model that answers a question from a passage. This needs the transformer extra."""

from unicodedata import normalize

from corpusforge.model.errors import CorpusforgeError
from corpusforge.support.pretrained import DEVICE, load_pretrained, torch

_WINDOW, _OVERLAP, _LONGEST_QUESTION, _LONGEST_ANSWER = 384, 128, 64, 30
"""In tokens, as BERT was trained on SQuAD. A longer passage is read in windows that overlap."""
_PASSAGE = 1
"""The tokenizer's number for the second of two texts."""


class Reader:
    """A model that points to the start and the end of an answer in a passage."""

    def __init__(self, name: str) -> None:
        self.tokenizer = load_pretrained("AutoTokenizer", name)
        model, loading = load_pretrained("AutoModelForQuestionAnswering", name, output_loading_info=True)
        if loading["missing_keys"]:  # They would be filled with random numbers.
            raise CorpusforgeError(f"{name} was not trained to answer questions. Give a model that is tuned on SQuAD.")
        self.model = model.to(DEVICE)

    def answer(self, question: str, passage: str) -> str:
        """The span whose start and end score highest together, in any window."""
        question, passage = normalize("NFC", question), normalize("NFC", passage)  # As models were trained.
        windows = self.tokenizer(
            self._shortened(question),
            passage,
            truncation="only_second",
            max_length=_WINDOW,
            stride=_OVERLAP,
            return_overflowing_tokens=True,
            return_offsets_mapping=True,
        )
        best_score, best_text = -torch.inf, ""
        for number, offsets in enumerate(windows["offset_mapping"]):
            inputs = {
                name: torch.tensor([windows[name][number]], device=DEVICE) for name in self.tokenizer.model_input_names
            }
            with torch.inference_mode():
                found = self.model(**inputs)
            scores = (found.start_logits[0, :, None] + found.end_logits[0, None, :]).cpu()
            inside = torch.tensor([text == _PASSAGE for text in windows.sequence_ids(number)])
            allowed = (inside[:, None] & inside[None, :]).triu().tril(_LONGEST_ANSWER - 1)
            scores = scores.masked_fill(~allowed, -torch.inf)
            start, end = divmod(int(scores.argmax()), len(scores))
            if scores[start, end] > best_score:
                best_score, best_text = scores[start, end], passage[offsets[start][0] : offsets[end][1]]
        return best_text.strip()

    def _shortened(self, question: str) -> str:
        """A recogniser can repeat itself without end, which would leave no room for the passage."""
        offsets = self.tokenizer(question, add_special_tokens=False, return_offsets_mapping=True)["offset_mapping"]
        return question[: offsets[_LONGEST_QUESTION][0]] if len(offsets) > _LONGEST_QUESTION else question
