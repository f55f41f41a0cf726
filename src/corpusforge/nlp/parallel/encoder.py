"""A sentence encoder, such as LaBSE. This needs the encoder extra."""

import numpy as np

from corpusforge.model.errors import CorpusforgeError, import_extra
from corpusforge.nlp.parallel.arrays import Floats
from corpusforge.support.progress import track
from corpusforge.support.streams import batches

_SHORT_NAMES = {"labse": "sentence-transformers/LaBSE"}
_BATCH = 32
"""Larger ones are no faster on a processor."""


class Encoder:
    def __init__(self, name: str) -> None:
        library = import_extra("sentence_transformers", "encoder")
        import_extra("transformers", "encoder").logging.disable_progress_bar()
        try:
            self._model = library.SentenceTransformer(_SHORT_NAMES.get(name.lower(), name))
        except (OSError, ValueError) as error:
            raise CorpusforgeError(
                f"Could not load {name}. Give LaBSE, another encoder's name on huggingface.co, or its folder."
            ) from error

    def __call__(self, texts: list[str]) -> Floats:
        """Texts of one length go together, so that little time goes into padding."""
        order = np.argsort([len(text) for text in texts], kind="stable")
        vectors = [
            self._model.encode(batch, normalize_embeddings=True, show_progress_bar=False)
            for batch in batches(track((texts[place] for place in order), "Encoding", len(texts)), _BATCH)
        ]
        return np.concatenate(vectors)[np.argsort(order)]
