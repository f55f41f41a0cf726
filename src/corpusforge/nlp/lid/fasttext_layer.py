"""Any fastText model as a layer."""

from itertools import chain
from pathlib import Path

import numpy as np

from corpusforge.model.errors import CorpusforgeError, import_extra
from corpusforge.model.languages import identifier_languages
from corpusforge.nlp.lid.batch import Batch, Scores
from corpusforge.nlp.lid.identifiers import renamed_in


class FastText:
    _RANKS, _FLOOR = 12, 1e-6
    """As many answers as heliport is asked for. The other languages get a chance too small to matter."""

    def __init__(self, name: str, path: Path) -> None:
        try:
            self._model = import_extra("fasttext", "fasttext").load_model(str(path))
        except ValueError as error:
            raise CorpusforgeError(f"{name} is no fastText model, and not from `corpusforge lid train`.") from error
        self.name = name
        names = identifier_languages(self._model.get_labels())
        self.labels, self.renamed = sorted(set(names.values())), renamed_in(names)
        self._columns = {label: self.labels.index(name) for label, name in names.items()}

    def scores(self, batch: Batch) -> Scores:
        table = np.full((len(batch), len(self.labels)), self._FLOOR, np.float32)
        labels, chances = self._model.predict([" ".join(text.split()) for text in batch.texts], k=self._RANKS)
        rows = np.repeat(np.arange(len(batch)), list(map(len, labels)))
        columns = np.array([self._columns[label] for label in chain(*labels)], np.intp)
        np.add.at(table, (rows, columns), list(chain(*chances)))
        return np.log(table)

    def teach(self, training_text: Batch) -> None:
        return None
