"""The web application, and the guard that lets only its own page reach it."""

import hmac
import mimetypes
from collections.abc import Callable, Iterable
from typing import Any

from flask import Flask, Response, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from grader.errors import GraderError, UnusableError
from grader.marks.editing import ChangedMeanwhileError
from grader.review import commenting, deciding, exchange, lateness, marking, pages
from grader.review.context import ReviewContext
from grader.review.rendering import render_message

_MAX_UPLOAD_BYTES = 50_000_000
_OWN_PAGE_ONLY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
    "frame-src 'self'; img-src data:; form-action 'self'; base-uri 'none'; frame-ancestors 'self'"
)
_Wsgi = Callable[[dict[str, Any], Callable[..., Any]], Iterable[bytes]]


def create_app(context: ReviewContext) -> Flask:
    # Windows can have other types for these in its registry, and a browser would refuse them.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    app = Flask(__name__)
    app.extensions["context"] = context
    # A form for a whole class has a field for each student.
    app.config.update(MAX_CONTENT_LENGTH=_MAX_UPLOAD_BYTES, MAX_FORM_PARTS=None)
    app.config.update(MAX_FORM_MEMORY_SIZE=None)
    for module in pages, marking, deciding, commenting, lateness, exchange:
        app.register_blueprint(module.routes)
    for kind in UnusableError, GraderError, HTTPException:
        app.register_error_handler(kind, _refusal)
    app.after_request(_with_safe_headers)
    return app


def _refusal(error: Exception) -> ResponseReturnValue:
    status, message = 409 if isinstance(error, ChangedMeanwhileError) else 422, str(error)
    if isinstance(error, HTTPException):
        status, message = error.code or 500, error.description or error.name
    return {"message": message} if request.method == "POST" else render_message(message), status


def _with_safe_headers(response: Response) -> Response:
    response.headers.setdefault("Content-Security-Policy", _OWN_PAGE_ONLY)
    response.headers["Cache-Control"] = "no-store"
    response.headers["Referrer-Policy"] = "same-origin"  # The address holds the token.
    response.headers["X-Content-Type-Options"] = "nosniff"
    return response


def guarded(app: _Wsgi, host: str, token: str) -> _Wsgi:
    """Serves the application under /TOKEN/, and only to requests from its own pages.

    The token is in the path and not in a cookie, which a browser would send to every port.
    """

    def guard(environ: dict[str, Any], start_response: Callable[..., Any]) -> Iterable[bytes]:
        given, _, rest = environ.get("PATH_INFO", "").removeprefix("/").partition("/")
        if (
            hmac.compare_digest(given.encode(), token.encode())
            and environ.get("HTTP_HOST") == host
            and environ.get("HTTP_ORIGIN") in (None, f"http://{host}")
        ):
            inner = environ | {"SCRIPT_NAME": f"/{token}", "PATH_INFO": f"/{rest}"}
            return app(inner, start_response)
        start_response("403 Forbidden", [("Content-Type", "text/plain; charset=utf-8")])
        return [b"Refused. Open the whole address that `grader review` printed when it started.\n"]

    return guard
