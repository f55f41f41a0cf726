"""The recipe, corpus.toml: every setting of a corpus. Paths in it count from its own folder."""

import glob
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Literal, Self
from zipfile import is_zipfile

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationInfo, model_validator

from corpusforge.model.languages import find_language
from corpusforge.model.options import SentenceOptions, SplitOptions, WikiOptions
from corpusforge.model.sources import SourceInfo

# ocwiki, alone or in ocwiki-20270101-pages-articles.xml.bz2
_WIKI_NAME = re.compile(r"[a-z_]+wiki[a-z]*(?=-|$)")


def _located(name: str, info: ValidationInfo) -> str:
    """A path made absolute. A name that is no file, such as ocwiki or heliport, stays as it is."""
    engine, _, rest = name.partition(":")
    if engine in ("spacy", "stanza") and rest:
        return f"{engine}:{_located(rest, info)}"
    path = Path((info.context or {}).get("folder", ""), Path(name).expanduser())
    return str(path.absolute()) if _is_path(name, path) else name


def _is_path(name: str, path: Path) -> bool:
    if path.is_dir() and _WIKI_NAME.fullmatch(name):  # A corpus's own folder may bear its wiki's name.
        return any(path.glob("*.xml*"))
    return path.exists() or glob.has_magic(name) or bool(path.suffix)


def _language(code: str) -> str:
    if found := find_language(code):
        return found
    raise ValueError(f'"{code}" is no language code; use ISO 639-1 (oc), ISO 639-3 (oci) or a wiki\'s code')


def _languages(codes: str | list[str]) -> str | list[str] | None:
    languages = list(dict.fromkeys(map(_language, codes.split(",") if isinstance(codes, str) else codes)))
    return languages if len(languages) > 1 else next(iter(languages), None)


# A name that is safe for a folder and in an id: oc-talk_2027.1
_NAME = r"^\w[\w.-]*$"
Location = Annotated[str, Field(min_length=1), AfterValidator(_located)]
Listed = BeforeValidator(lambda value: value if isinstance(value, list | tuple) else [value])
Locations = Annotated[list[Location], Listed]
Words = Annotated[list[str], Listed]
# 2, or pilot-1
_ROUND = r"^[\w.-]{1,20}$"
# 2027-01-01, or 20270101
_DATE = r"^\d{4}-?\d\d-?\d\d$"
# 0000-0001-2345-678X
_ORCID = r"^(\d{4}-){3}\d{3}[\dX]$"


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True, defer_build=True)


class SourceEntry(Section):
    """One source of several. Repeat the section for each. Of two copies of a text, the earlier source's stays."""

    path: Annotated[Locations, Field(min_length=1)]
    """A dump or its parts, a wiki's name, files of tweets, or a folder or files of documents."""
    name: Annotated[str, Field(pattern=_NAME)] | None = None
    """What the column `source` says. Default: the wiki's name, the folder's, or tweets."""
    kind: str | None = None
    """wiki, tweets or documents. Default: what the files look like. A table or a .txt file alone is tweets."""
    licence: str | None = None
    """An SPDX name. Default: CC-BY-SA-4.0 for a wiki. Without one, the release's files are restricted."""
    credit: str | None = None
    """Whom the datasheet and the report name for these texts."""
    lang: Annotated[str, AfterValidator(_language)] | None = None
    """The language that it is known to be in, which its sentences then teach. Default: the wiki's."""
    prefix: str | None = None
    """For one test wiki of the Incubator: how its pages' names begin, such as Wp/lld."""
    metadata: Location | None = None
    """For documents: a table with a column `file`. Default: those named metadata in their folders."""
    keep: Words = []
    """For documents: columns of metadata to release although they may identify people."""


class Lid(Section):
    """Language identification, and the tiers that rest on it."""

    identifiers: Locations = []
    """heliport, py3langid, glotlid, nllb, fastText files or hub names; or one model from `lid train`. Default: the
    first two."""
    targets: Words = []
    """The labels of a model from `lid train` that the tiers keep. Default: those that name `lang`."""
    teach: bool = True
    """Teach the identifiers the wiki's language from its own articles."""
    wikis: Locations = []
    """Dumps of more wikis to learn from: the target language's, or its neighbours'."""
    adapt: bool = False
    """Also learn from the corpus's own texts."""
    tiers: Literal["nested", "paper"] = "nested"
    """With paper, the tiers are OcWikiDisc's. That needs two identifiers: heliport, then nllb."""
    authors: dict[str, str] = {}
    """A label, such as a dialect, for all the texts of an author: "Garriga Blava" = "gascon"."""
    corrections: Location | None = None
    """A table with the columns id and lang. It overrules the model, and gold labels, in releases."""

    @property
    def trained_models(self) -> list[Path]:
        return [Path(name) for name in self.identifiers if is_zipfile(name)]


class Tweets(Section):
    """How tweets are read and released."""

    columns: dict[str, str] = {}
    """Columns with unusual names: { text = "Body", author = "From" }."""
    release: Literal["texts", "ids"] = "texts"
    """Masked texts without ids, or ids and annotations without texts."""
    keep: Words | None = None
    """The other columns to release. Default: the values that five authors or more share, such as a variety."""
    grid: Annotated[float, Field(ge=0.01)] = 0.1
    """Coordinates are rounded to this many degrees."""


class Tokenizer(Section):
    """How texts are cut into tokens."""

    engine: Location = "rules"
    """rules, nltk, spacy, spacy:NAME or stanza:NAME."""
    exceptions: Words = []
    """Words that stay whole, or that split at each +: ["a.k.a.", "ska+kke"]."""


class Tagger(Section):
    """Pre-tags. With neither `model` nor `train`, only what is certain is tagged."""

    model: Location | None = None
    """A model from `tag train`, spacy:NAME or stanza:NAME."""
    train: Locations = []
    """CoNLL-U files, or treebanks such as UD_Norwegian-Nynorsk, to train the default tagger on. For a language
    that has none, name its neighbours'."""
    full: bool = False
    """Also learn multiword tokens, lemmas, features and trees from them."""
    gold: bool = True
    """Unless `model` is given, also train on the corpus's own finished rounds."""
    unlabelled: bool = True
    """Also learn from the corpus's own untagged text, and so adapt to its variety."""
    tier: Literal["precision", "balanced", "recall", "unfiltered"] = "balanced"
    """Which posts and tweets count as in the corpus's language. Others are not pre-tagged, nor learnt from."""
    texts: Annotated[list[Literal["posts", "sentences", "tweets"]], Listed] | None = None
    """What to release as pre-tagged CoNLL-U. Default: tweets; and posts, if there is a `model` or `train`."""

    @model_validator(mode="after")
    def _trains_what_is_full(self) -> Self:
        if self.full and self.model:
            raise ValueError("full is for train; a model has what it was trained with, so remove one of the two")
        return self


class Parallel(Section):
    """Texts in another language. Those that translate the corpus's sentences are released as the table pairs."""

    path: Locations = []
    """A dump or its parts, a wiki's name, or files of sentences."""
    name: Annotated[str, Field(pattern=_NAME)] | None = None
    """What the column `translation_source` says. Default: the wiki's name, or translations."""
    lang: Annotated[str, AfterValidator(_language)] | None = None
    """Their language. Default: the wiki's."""
    licence: str | None = None
    """An SPDX name. Default: CC-BY-SA-4.0 for a wiki. Without one, the release's files are restricted."""
    credit: str | None = None
    """Whom each pair, the datasheet and the report name for these texts."""
    links: Location | None = None
    """What pairs the articles: the own wiki's langlinks.sql.gz, or a table of titles with the columns source and
    target."""
    encoder: Location | None = None
    """A sentence encoder to ask as well: LaBSE, a name on huggingface.co, or a folder."""

    @model_validator(mode="after")
    def _has_texts(self) -> Self:
        if not self.path and self.model_dump(exclude_defaults=True):
            raise ValueError("path is missing; name the texts in the other language")
        return self


class Annotation(Section):
    """A round of annotation in Label Studio. Once pushed, a round's sample and plan are fixed."""

    annotators: Words = []
    """Names or e-mail addresses. A name logs in as NAME@example.org."""
    adjudicator: str | None = None
    """Who settles disagreements. Default: the first annotator."""
    round: Annotated[str, BeforeValidator(str), Field(pattern=_ROUND)] = "1"
    """The round's name. Change it to start a new round, on texts that earlier rounds of this task did not have."""
    task: Literal["pos", "languages", "variety"] = "pos"
    """Tags for each token; all the languages of a text; or its one variety."""
    labels: Words = []
    """The choices, for languages and variety."""
    size: Annotated[int, Field(ge=1)] = 200
    """How many texts."""
    texts: Literal["posts", "sentences", "tweets"] | None = None
    """What to sample. Default: tweets or posts."""
    tier: Literal["precision", "balanced", "recall", "unfiltered"] | None = None
    """Default: balanced for pos, where there are tiers; otherwise unfiltered."""
    max_tokens: int = 120
    """Longer texts are not sampled."""
    balance: str | None = None
    """A field, such as variety, whose values get equal parts of the sample."""
    per_author: Annotated[int, Field(ge=1)] | None = None
    """The most texts by one author."""
    uncertain: bool = False
    """Take the texts that the tagger is least sure of, not random ones."""
    seed: int = 0
    """Another seed gives another sample."""
    overlap: Annotated[float, Field(ge=0, le=1)] | Literal["lead"] = 1.0
    """The share of texts that everyone does. With "lead", the first annotator does all and the others a part each."""
    blind: Annotated[float, Field(ge=0, le=1)] = 0.1
    """The share of overlapping texts that go out without pre-tags."""
    gold: Literal["unanimous", "majority"] = "unanimous"
    """What counts as gold without adjudication."""
    url: str | None = None
    """An existing server, with its token in LABEL_STUDIO_API_KEY. Default: the one that `annotate up` starts."""
    port: Annotated[int, Field(ge=1, le=65535)] = 8080
    """The port of that server."""


class Download(Section):
    """Where a wiki that is given by its name comes from."""

    date: Annotated[str, BeforeValidator(str), Field(pattern=_DATE)] | None = None
    """The dump of this date, such as "2027-01-01". Default: the newest complete one."""
    layout: Literal["current", "classic"] = "current"
    """Wikimedia's mediawiki_content_current exports, or its classic dumps."""
    history: bool = False
    """Take the dump with every revision, which tells who added each post. It is some ten times as large."""
    mirror: str = "https://dumps.wikimedia.org"
    """The server."""
    contact: str | None = None
    """Your e-mail or web address. Wikimedia asks for one in the User-Agent. Default: CORPUSFORGE_CONTACT."""


class Service(Section):
    """What `corpusforge serve` runs, and where."""

    build: str = "0 3 * * *"
    """When to look for a new source and build, as a cron line in UTC."""
    pull: str = "0 1 * * *"
    """When to pull annotations, hand out disputes and release new gold, if the recipe has annotators."""
    dask: str | None = None
    """A Dask scheduler's address. Its workers must see the sources and the corpus's folder under the same paths."""


class Zenodo(Section):
    """Where `corpusforge publish` puts a release. Its metadata is under [release]."""

    draft: bool = False
    """Scheduled runs leave each new release as a draft. They never publish."""
    sandbox: bool = False
    """Use sandbox.zenodo.org, with ZENODO_SANDBOX_TOKEN in place of ZENODO_TOKEN."""
    url: str | None = None
    """The API of another InvenioRDM server."""


class Exclude(Section):
    """What stays out of all later releases. The store keeps each entry until `corpusforge exclude --take-back`."""

    authors: Words = []
    """Names or pseudonyms."""
    ids: Annotated[list[Annotated[str, BeforeValidator(str)]], Listed] = []
    """Ids of posts, articles, documents, sentences or tweets, as a source or a release gives them."""
    texts: Words = []
    """Any text that contains one of these, in any letter case."""


class Creator(Section):
    name: str
    """A person as "Family name, Given name"; without a comma, an organisation."""
    orcid: Annotated[str, Field(pattern=_ORCID)] | None = None
    affiliation: str | None = None


class Release(Section):
    """What a release says of itself."""

    title: str | None = None
    """Default: made from the corpus's name."""
    description: str | None = None
    """A few sentences for the datasheet and for Zenodo."""
    creators: list[Creator] = []
    """Who is cited: [{ name = "Family name, Given name", orcid = "...", affiliation = "..." }]."""
    licence: str | None = None
    """An SPDX name. Default: that of the sources, if they all have the same."""
    keywords: Words = []
    """For Zenodo's search."""
    formats: Words = ["csv", "parquet"]
    """The formats besides JSON Lines: csv, tsv, parquet."""
    part_megabytes: Annotated[int, Field(ge=1)] = 1000
    """A table with more JSON Lines than this comes in parts. They grow where Zenodo's 100 files would not do."""


class Recipe(Section):
    """A corpus."""

    name: Annotated[str, Field(pattern=_NAME)]
    """The corpus goes to output/NAME. Default: the name of the recipe's folder."""
    source: Locations = []
    """A dump or its parts, a wiki's name such as ocwiki, files of tweets, or a folder of documents."""
    lang: Annotated[str | list[str], AfterValidator(_languages)] | None = None
    """The target language, or a list of them. A macrolanguage, such as no, takes its members. Default: a wiki's."""
    sources: list[SourceEntry] = []
    wiki: WikiOptions = WikiOptions()
    sentences: SentenceOptions = SentenceOptions()
    splits: SplitOptions = SplitOptions()
    tweets: Tweets = Tweets()
    lid: Lid = Lid()
    tokenizer: Tokenizer = Tokenizer()
    tagger: Tagger = Tagger()
    parallel: Parallel = Parallel()
    annotation: Annotation = Annotation()
    exclude: Exclude = Exclude()
    release: Release = Release()
    download: Download = Download()
    service: Service = Service()
    zenodo: Zenodo = Zenodo()
    _file: str | None = None

    @property
    def file(self) -> str | None:
        """Where it was read from."""
        return self._file

    @property
    def lang_codes(self) -> list[str]:
        return [self.lang] if isinstance(self.lang, str) else self.lang or []

    @property
    def source_entries(self) -> list[SourceEntry]:
        return [SourceEntry.model_construct(path=self.source), *self.sources] if self.source else self.sources

    @property
    def paths(self) -> list[str]:
        return [path for entry in self.source_entries for path in entry.path]

    def languages(self, sources: Sequence[SourceInfo]) -> list[str]:
        """The target languages. Text is cut into sentences and tokens by the rules of the first."""
        return self.lang_codes or [source.language for source in sources if source.language][:1]

    @model_validator(mode="after")
    def _has_a_source(self) -> Self:
        if not self.source_entries:
            raise ValueError('there is no source; add source = "...", or a section [[sources]] with a path')
        return self


def name_from(text: str) -> str:
    """my-corpus for "my corpus!"."""
    return re.sub(r"[^\w.-]+", "-", text).strip(".-") or "corpus"


def name_of_file(source: Path) -> str:
    """A corpus's name when it is built without a recipe."""
    wiki = _WIKI_NAME.match(source.name)
    return wiki[0] if wiki else name_from(source.absolute().name.partition(".")[0])
