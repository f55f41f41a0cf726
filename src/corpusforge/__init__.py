"""From Wikipedia dumps and tweets to a citable corpus.

The verbs of the command line are functions here. Each loads on first use, so importing the package costs nothing.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from corpusforge.errors import CorpusforgeError as CorpusforgeError

__version__ = "0.1.0"

if TYPE_CHECKING:
    from corpusforge.api.corpus import build as build
    from corpusforge.api.corpus import init as init
    from corpusforge.api.corpus import release as release
    from corpusforge.api.lid import lid_evaluate as lid_evaluate
    from corpusforge.api.lid import lid_predict as lid_predict
    from corpusforge.api.lid import lid_train as lid_train
    from corpusforge.api.wiki import articles as articles
    from corpusforge.api.wiki import talk as talk

VERBS = {
    "corpus": ["build", "init", "release"],
    "lid": ["lid_evaluate", "lid_predict", "lid_train"],
    "wiki": ["articles", "talk"],
}


def __getattr__(name: str) -> Any:
    for module, verbs in VERBS.items():
        if name in verbs:
            return getattr(import_module(f"corpusforge.api.{module}"), name)
    raise AttributeError(f"module 'corpusforge' has no attribute '{name}'")
