"""The annotation round, step by step."""

import os
import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from corpusforge.annotation.client import Client, login_of
from corpusforge.annotation.gold import disputes, gold_of
from corpusforge.annotation.rounds import Round, load_rounds, save_round
from corpusforge.annotation.sample_file import write_sample
from corpusforge.annotation.server import LocalServer
from corpusforge.annotation.status import progress_of
from corpusforge.annotation.sync import Sync
from corpusforge.annotation.tasks import pretags, task_of
from corpusforge.api.corpus import Name, locate
from corpusforge.errors import CorpusforgeError
from corpusforge.pipeline.rounds import draw_round
from corpusforge.public import Public
from corpusforge.recipe import Annotation
from corpusforge.records import Row
from corpusforge.store import open_store


@contextmanager
def opened(corpus: Name, out: Name | None) -> Iterator[Public]:
    folder, recipe = locate(corpus, out)
    with open_store(folder) as store:
        yield Public(store, recipe)


def _client(folder: Path, options: Annotation) -> Client:
    if options.url:
        if not (token := os.environ.get("LABEL_STUDIO_API_KEY")):
            raise CorpusforgeError(f"Set LABEL_STUDIO_API_KEY to a token from Account & Settings at {options.url}.")
        return Client(options.url, token)
    server = LocalServer(folder)
    if not server.state:
        raise CorpusforgeError("This corpus has no server yet. Start one with `corpusforge annotate up`.")
    return Client(server.url, server.state["token"])


def _sync(public: Public) -> Sync:
    return Sync(_client(public.store.folder, public.recipe.annotation), public.store, public.recipe.name)


def has_rounds(folder: Path) -> bool:
    if not (folder / "corpus.db").exists():
        return False
    with open_store(folder, lock=False) as store:
        return bool(store.value("SELECT count(*) FROM rounds"))


def current_round(public: Public) -> Round:
    name = public.recipe.annotation.round
    if not (round_ := load_rounds(public.store).get(name)):
        raise CorpusforgeError(f"Round {name} has not begun. Begin it with `corpusforge annotate push`.")
    return public.shareable(round_)


def annotate_up(corpus: Name, *, out: Name | None = None) -> list[Row]:
    """Start the corpus's server, unless the recipe names one, and make the accounts that are missing."""
    folder, recipe = locate(corpus, out)
    options, server = recipe.annotation, LocalServer(folder)
    people = list(dict.fromkeys(filter(None, [*options.annotators, options.adjudicator])))
    if len({login_of(person) for person in people}) < max(len(people), 1):
        raise CorpusforgeError(
            'Name the annotators, each differently: annotators = ["first", "second"] under [annotation].'
        )
    if not options.url:
        server.start(options.port)
    client = _client(folder, options)
    passwords, users = server.state.get("passwords", {}), client.users()
    for login in map(login_of, people):
        if login not in users:
            passwords[login] = secrets.token_urlsafe(9)
            server.remember(passwords=passwords)
            client.sign_up(login, passwords[login])
    return [
        {
            "person": person,
            "login": login_of(person),
            "password": passwords.get(login_of(person)),
            "link": f"{client.url}/projects",
        }
        for person in people
    ]


def annotate_down(corpus: Name, *, out: Name | None = None) -> bool:
    """Stop the corpus's server. Returns whether it was running."""
    return LocalServer(locate(corpus, out)[0]).stop()


def annotate_sample(corpus: Name, output: Name, *, out: Name | None = None) -> int:
    """Write the round's sample to a text file, for correcting its tokens. Returns how many texts it has."""
    if Path(output).exists():
        raise CorpusforgeError(f"{output} exists, and may hold corrections. Choose another name, or delete it.")
    with opened(corpus, out) as public:
        items = draw_round(public).items
    write_sample(Path(output), items)
    return len(items)


def annotate_push(corpus: Name, *, sample: Name | None = None, out: Name | None = None) -> list[Row]:
    """Fix the round, if it is new, and give each annotator what they have yet to do."""
    with opened(corpus, out) as public:
        sync, frozen = _sync(public), load_rounds(public.store).get(public.recipe.annotation.round)
        sync.client.users()  # Nothing is fixed while the server is out of reach.
        if not frozen:
            save_round(public.store, draw_round(public, Path(sample) if sample else None))
        elif sample and _tokens(draw_round(public, Path(sample))) != _tokens(frozen):
            raise CorpusforgeError(
                f"Round {frozen.name} has begun with other texts or tokens. Name a new round in the recipe."
            )
        round_ = current_round(public)
        pushed = []
        for person in round_.annotators:
            items = [item for item in round_.items if person in item.annotators and person not in round_.valid(item)]
            tasks = [task_of(item, pretags(item) if round_.task == "pos" else None) for item in items]
            pushed.append(sync.push(round_, "annotator", person, tasks))
        return pushed


def _tokens(round_: Round) -> Sequence[object]:
    return [(item.id, [[token.start for token in sentence] for sentence in item.sentences]) for item in round_.items]


def _pull(public: Public) -> int:
    sync = _sync(public)
    return sum(map(sync.pull, load_rounds(public.store).values()))


def annotate_pull(corpus: Name, *, out: Name | None = None) -> Row:
    """Store the new submissions of all rounds. Returns the current round's status."""
    with opened(corpus, out) as public:
        return {"new": _pull(public)} | _status(public)


def annotate_status(corpus: Name, *, out: Name | None = None) -> Row:
    """The current round as of the last pull."""
    with opened(corpus, out) as public:
        return _status(public)


def _status(public: Public) -> Row:
    round_, rule = current_round(public), public.recipe.annotation.gold
    return {
        "round": round_.name,
        "items": len(round_.items),
        "gold": len(gold_of(round_, rule)),
        "disputed": sum(1 for _ in disputes(round_, rule)),
        "annotators": [progress_of(round_, person) for person in round_.annotators],
        "set_aside": [
            {"person": name, "why": verdict.status, "link": verdict.link} for name, verdict in round_.set_aside()
        ],
    }


def annotate_adjudicate(corpus: Name, *, out: Name | None = None) -> Row:
    """Pull, and give the adjudicator the disputed items."""
    with opened(corpus, out) as public:
        _pull(public)
        round_, options = current_round(public), public.recipe.annotation
        person = options.adjudicator or (options.annotators or round_.annotators)[0]
        return _sync(public).push(round_, "adjudicator", person, list(disputes(round_, options.gold)))
