"""The explorer's addresses, and what holds for every request."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from pathlib import Path
from tempfile import TemporaryFile

from flask import Flask, Response, request, send_file
from werkzeug.exceptions import NotFound

from corpusforge.explorer import views
from corpusforge.explorer.form import Form
from corpusforge.explorer.reading import HELPERS
from corpusforge.explorer.site import Site
from corpusforge.model.errors import CorpusforgeError
from corpusforge.model.records import Row
from corpusforge.query.index.reading import Index
from corpusforge.query.time_limit import time_limit
from corpusforge.support.rendering import render
from corpusforge.support.tables.write import separated_lines

PAGE_SECONDS, CSV_SECONDS = 10, 120
"""After these a query is stopped. A search takes a second or two in 50 million words."""
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; style-src 'self' 'unsafe-inline'; img-src data:; "
    "form-action 'self'; frame-ancestors 'none'; base-uri 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",  # A text that is excluded later must not stay in the browser.
}
_TOO_LONG = "This query took too long, and was stopped. Make it more specific, or run it from the command line."


def make_app(index_folder: Callable[[], Path], dropped: Callable[..., Iterator[Row]] | None) -> Flask:
    """`index_folder` is asked at each request, so that a new exclusion or build counts at once."""
    app = Flask(__name__)
    app.config["TRUSTED_HOSTS"] = ["127.0.0.1", "localhost"]  # Or another site could point a name of its own here.
    site_of = lru_cache(maxsize=1)(lambda folder: Site(Index(folder), dropped))
    site_of(index_folder()).prepare()
    for name, view in views.VIEWS.items():
        app.add_url_rule(
            "/" if name == "overview" else f"/{name}",
            name,
            partial(_respond, name, view, lambda: site_of(index_folder())),
        )

    @app.after_request
    def with_headers(response: Response) -> Response:
        response.headers.update(_HEADERS)
        return response

    return app


def _respond(name: str, view: views.View, current_site: Callable[[], Site]) -> Response:
    try:
        site = current_site()
    except (CorpusforgeError, OSError) as error:
        return Response(str(error), 503, mimetype="text/plain")
    form, result, problem, status = Form(name, request.args), None, None, 200
    try:
        with time_limit(CSV_SECONDS if form.wants_csv else PAGE_SECONDS):
            result = view(site, form)
            if result and form.wants_csv:
                return _csv(name, result.all_rows())
    except CorpusforgeError as error:
        problem, status = error, 400
    except TimeoutError, MemoryError:
        problem, status = CorpusforgeError(_TOO_LONG), 400
    except FileNotFoundError:
        problem, status = CorpusforgeError("The corpus has just changed. Load this page again."), 503
    except NotFound as error:
        problem, status = CorpusforgeError(error.description), 404
    return Response(
        render(f"explorer-{name}.html", site=site, form=form, result=result, problem=problem, **HELPERS), status
    )


def _csv(name: str, rows: Iterator[Row]) -> Response:
    """All of it is written before any is sent, so that a failure leaves no file that looks whole."""
    file = TemporaryFile()  # noqa: SIM115, since the response closes it.
    if first := next(rows, None):
        file.writelines(separated_lines(",", [first.keys(), first.values()]))
        file.writelines(separated_lines(",", (row.values() for row in rows)))
    file.seek(0)
    return send_file(file, "text/csv", as_attachment=True, download_name=f"{name}.csv")
