"""Invented inputs, and ways to run the product."""

import json
import random
import subprocess
import sys
import zipfile
from pathlib import Path
from xml.sax.saxutils import escape

import httpx
import pytest
from harness import free_port as free_port

from corpusforge.annotation.rounds import Submission, save_round
from corpusforge.api.corpus import opened
from corpusforge.model.options import WikiOptions
from corpusforge.stages.drawing import draw_round
from corpusforge.store.database import open_store
from corpusforge.wikitext.articles import read_article
from corpusforge.wikitext.names import source_key
from corpusforge.wikitext.page import Page
from corpusforge.wikitext.prose import Cleaner
from corpusforge.wikitext.site import TITLES, Site
from corpusforge.wikitext.talk import Talk

ROOT = Path(__file__).parents[1]
SHARED = ROOT.parent / "shared"
COMMAND = [sys.executable, "-m", "corpusforge"]
NAMESPACES = {0: "", 1: "Talk", 2: "User", 3: "User talk", 4: "Wikipedia", 8: "MediaWiki", 10: "Template"}
NAMESPACES[828] = "Module"


def shared(pattern):
    """A file of the public test data, which a checkout may lack."""
    found = sorted(SHARED.glob(pattern))
    if not found:
        pytest.skip(f"needs ../shared/{pattern}")
    return found[0]


def page_xml(number, namespace, title, text, model="wikitext", editor="<username>Quill</username>"):
    name = f"{NAMESPACES[namespace]}:{title}" if namespace else title
    return (
        f"<page><title>{escape(name)}</title><ns>{namespace}</ns><id>{number}</id><revision><id>{number + 1000}</id>"
        f"<timestamp>2026-01-01T00:00:00Z</timestamp><contributor>{editor}</contributor>"
        f"<model>{model}</model><text>{escape(text)}</text></revision></page>\n"
    )


def dump_xml(pages, lang="oc"):
    """Pages are (namespace, title, text), numbered from 1, or a dictionary of them by number."""
    numbered = pages.items() if isinstance(pages, dict) else enumerate(pages, 1)
    spaces = "".join(f'<namespace key="{key}">{name}</namespace>' for key, name in NAMESPACES.items())
    return (
        f'<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" xml:lang="{lang}"><siteinfo>'
        f"<dbname>{lang.replace('-', '_')}wiki</dbname><base>https://{lang}.example.org/wiki/Main</base>"
        f"<namespaces>{spaces}</namespaces></siteinfo>\n"
        + "".join(page_xml(number, *page) for number, page in numbered)
        + "</mediawiki>\n"
    )


def write(path, text):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text, "utf-8", newline="")
    return Path(path)


def write_dump(path, pages, lang="oc"):
    return write(path, dump_xml(pages, lang))


def cleaner(templates=None, lang="en", **options):
    site = Site(f"{lang}wiki", lang, lang, "Wikipedia", "https://example.org/wiki/", NAMESPACES)
    pages = {
        site.split_title(name if ":" in name else f"Template:{name}"): text for name, text in (templates or {}).items()
    }
    pages |= {(TITLES, source_key(*title)): "" for title in pages}
    return Cleaner(site, lambda *name: pages.get(name), WikiOptions(**options))


def page(text, namespace=0):
    return Page(1, namespace, "Example", 1, "2026-03-04T00:00:00Z", "Quill", "wikitext", False, text)


def article(text, templates=None, lang="en", **options):
    return read_article(page(text), cleaner(templates, lang, **options))


def posts(text, templates=None, lang="en", namespace=1, **options):
    return Talk(cleaner(templates, lang, **options)).posts(page(text, namespace))


def signed(user, minute=0):
    return f"[[User:{user}|{user}]] ([[User talk:{user}|talk]]) 09:{minute:02}, 4 March 2021 (UTC)"


def invented(seed, syllables, count, words=9):
    """Sentences of an invented language."""
    rng = random.Random(seed)
    maker = random.Random(syllables)
    vocabulary = ["".join(maker.choices(syllables.split(), k=maker.randint(1, 3))) for _ in range(400)]
    weights = [1 / rank for rank in range(3, 403)]
    return [" ".join(rng.choices(vocabulary, weights, k=words)).capitalize() + "." for _ in range(count)]


NORTH = "kra vzo th yl qui zz ork ja"
SOUTH = "ma lu ne oa pi wé su le"


def invented_wiki(count, seed=0):
    """Articles and talk pages by number, with a template that every fifth article uses."""
    text = iter(invented(seed, NORTH, count * 12))
    pages = {1: (10, "Far", "{{{1}}} km")}
    for n in range(2, count, 2):
        pages[n] = (0, f"Place {n}", " ".join(next(text) for _ in range(10)) + " Kra yl {{far|3}}." * (n % 5 == 0))
        pages[n + 1] = (1, f"Place {n}", f"{next(text)} {signed(f'U{n % 7}')}\n:{next(text)} {signed('192.0.2.7', 5)}")
    return pages


def run(*arguments, status=0, **settings):
    done = subprocess.run([*COMMAND, *map(str, arguments)], capture_output=True, text=True, **settings)
    assert done.returncode == status, done.stderr
    assert "Traceback" not in done.stderr
    return done


def rows(source):
    """Of a JSON Lines file, or of a command's output."""
    text = source.read_text("utf-8") if isinstance(source, Path) else source.stdout
    return [json.loads(line) for line in text.split("\n") if line]


def data_files(release):
    return {
        path.name: path.read_bytes()
        for path in release.iterdir()
        if path.suffix in (".jsonl", ".csv", ".parquet", ".conllu")
    }


def twin(folder, name, *keys):
    """An empty corpus with another's secret and fitted models, or with only what `keys` names."""
    with open_store(Path(folder)) as first, open_store(Path(name), create=True) as second:
        for key in keys or ("secret", "fitted", "habits", "panel", "inputs of fitting"):
            second.set(key, first.get(key))
    return name


def conllu(*sentences):
    """From sentences written as word/TAG word/TAG."""
    blocks = []
    for number, sentence in enumerate(sentences, 1):
        pairs = [token.rsplit("/", 1) for token in sentence.split()]
        lines = [f"# sent_id = s{number}", "# text = " + " ".join(form for form, _ in pairs)]
        lines += [f"{n}\t{form}\t_\t{tag}\t_\t_\t{min(n - 1, 1)}\tdep\t_\t_" for n, (form, tag) in enumerate(pairs, 1)]
        blocks.append("\n".join(lines) + "\n\n")
    return "".join(blocks)


def toy_treebank(path):
    nouns, verbs = ["cat", "dog", "bird", "fish", "goat"], ["sees", "likes", "bites", "hears"]
    return write(
        path,
        conllu(*(f"The/DET {a}/NOUN {v}/VERB a/DET {b}/NOUN ./PUNCT" for a in nouns for v in verbs for b in nouns)),
    )


def validate(path, level, has_trees=False):
    """UD's validator. Level 2 needs a tree, so a sentence without gets a flat one."""
    if level == 2 and not has_trees:
        lines = [line.split("\t") for line in path.read_text("utf-8").split("\n")]
        for row in lines:
            if len(row) == 10 and row[0].isdigit():
                row[6:8] = ["0", "root"] if row[0] == "1" else ["1", "dep"]
        path = write(f"flat-{path.name}", "\n".join(map("\t".join, lines)))
    command = [Path(sys.executable).with_name("udvalidate"), "--lang", "ud", "--level", str(level), path]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


class Annotator:
    """Calls the server's API as its web pages do."""

    def __init__(self, url, token):
        self.url, self.token = url, token

    def call(self, method, path, **request):
        with httpx.Client(base_url=self.url, timeout=120, trust_env=False) as session:
            access = session.post("/api/token/refresh/", json={"refresh": self.token}).json()["access"]
            response = session.request(method, path, headers={"Authorization": f"Bearer {access}"}, **request)
        return response.raise_for_status().json() if response.content else response.raise_for_status()


def person(server, name):
    """An annotator's own client, with a personal token."""
    login = f"{name}@example.org"
    with httpx.Client(base_url=server.url) as session:
        session.get("/user/login/")
        form = {
            "email": login,
            "password": server.state["passwords"][login],
            "csrfmiddlewaretoken": session.cookies["csrftoken"],
        }
        session.post("/user/login/", data=form)
        token = session.post("/api/token/", headers={"X-CSRFToken": session.cookies["csrftoken"]}).json()["token"]
    return Annotator(server.url, token), token


def everything_in(*paths):
    """All that can be read from some files and folders, with Parquet, xlsx and models unpacked."""
    import pyarrow.parquet

    texts = []
    for path in map(Path, paths):
        for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
            texts.append(file.name)
            if file.suffix == ".parquet":
                texts.append(str(pyarrow.parquet.read_table(file).to_pylist()))
            elif zipfile.is_zipfile(file):
                with zipfile.ZipFile(file) as archive:
                    texts += [archive.read(name).decode(errors="ignore") for name in archive.namelist()]
            elif file.is_file():
                texts.append(file.read_bytes().decode(errors="ignore"))
    return "\n".join(texts)


def write_lines(path, values):
    return write(path, "".join(json.dumps(value) + "\n" for value in values))


def settle_round(corpus, tag="X"):
    """Begin the recipe's round and give every token one tag, straight in the store."""
    with opened(corpus, None) as redacted:
        round_ = draw_round(redacted)
        save_round(redacted.store, round_)
        submissions = [
            {"item": item.id, "annotator": name, "role": "annotator", "digest": f"{item.id} {name}"}
            | vars(Submission("ok", [tag] * (len(item.tokens) if round_.task == "pos" else 1), raw={"id": 1}))
            for item in round_.items
            for name in item.annotators
        ]
        redacted.store.add_annotations(submissions)
    return round_
