"""From wikis, tweets and documents to a citable corpus.

The verbs of the command line are functions here. Each loads on first use, so importing the package costs nothing.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from corpusforge.model.errors import CorpusforgeError as CorpusforgeError

__version__ = "0.2.0"

if TYPE_CHECKING:
    from corpusforge.api.agreement import agreement as agreement
    from corpusforge.api.align import align as align
    from corpusforge.api.annotate import annotate_adjudicate as annotate_adjudicate
    from corpusforge.api.annotate import annotate_down as annotate_down
    from corpusforge.api.annotate import annotate_export as annotate_export
    from corpusforge.api.annotate import annotate_import as annotate_import
    from corpusforge.api.annotate import annotate_pull as annotate_pull
    from corpusforge.api.annotate import annotate_push as annotate_push
    from corpusforge.api.annotate import annotate_sample as annotate_sample
    from corpusforge.api.annotate import annotate_status as annotate_status
    from corpusforge.api.annotate import annotate_up as annotate_up
    from corpusforge.api.corpus import build as build
    from corpusforge.api.corpus import release as release
    from corpusforge.api.counts import collocations as collocations
    from corpusforge.api.counts import count as count
    from corpusforge.api.counts import distribution as distribution
    from corpusforge.api.counts import keywords as keywords
    from corpusforge.api.counts import variants as variants
    from corpusforge.api.exclude import exclude as exclude
    from corpusforge.api.explore import explore as explore
    from corpusforge.api.export import export as export
    from corpusforge.api.init import init as init
    from corpusforge.api.lid import lid_predict as lid_predict
    from corpusforge.api.lid import lid_train as lid_train
    from corpusforge.api.lid_scores import lid_evaluate as lid_evaluate
    from corpusforge.api.publish import publish as publish
    from corpusforge.api.rejoin import rejoin as rejoin
    from corpusforge.api.search import dropped as dropped
    from corpusforge.api.search import search as search
    from corpusforge.api.tag import tag_evaluate as tag_evaluate
    from corpusforge.api.tag import tag_predict as tag_predict
    from corpusforge.api.tag import tag_train as tag_train
    from corpusforge.api.tokens import tokenize as tokenize
    from corpusforge.api.tokens import tweets as tweets
    from corpusforge.api.translate import translate_evaluate as translate_evaluate
    from corpusforge.api.translate import translate_predict as translate_predict
    from corpusforge.api.translate import translate_train as translate_train
    from corpusforge.api.wiki import articles as articles
    from corpusforge.api.wiki import talk as talk

VERBS = {
    "agreement": ["agreement"],
    "align": ["align"],
    "annotate": [f"annotate_{step}" for step in "up down sample push pull status adjudicate export import".split()],
    "corpus": ["build", "release"],
    "counts": ["collocations", "count", "distribution", "keywords", "variants"],
    "exclude": ["exclude"],
    "explore": ["explore"],
    "export": ["export"],
    "init": ["init"],
    "lid": ["lid_predict", "lid_train"],
    "lid_scores": ["lid_evaluate"],
    "publish": ["publish"],
    "rejoin": ["rejoin"],
    "search": ["search", "dropped"],
    "tag": ["tag_evaluate", "tag_predict", "tag_train"],
    "tokens": ["tokenize", "tweets"],
    "translate": ["translate_evaluate", "translate_predict", "translate_train"],
    "wiki": ["articles", "talk"],
}


def __getattr__(name: str) -> Any:
    for module, verbs in VERBS.items():
        if name in verbs:
            return getattr(import_module(f"corpusforge.api.{module}"), name)
    raise AttributeError(f"module 'corpusforge' has no attribute '{name}'")
