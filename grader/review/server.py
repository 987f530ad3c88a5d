"""Serves the page on the loopback address."""

import logging
import secrets
import socket
from collections.abc import Callable

from waitress.server import create_server

from grader.errors import UnusableError
from grader.review.app import create_app, guarded
from grader.review.context import ReviewContext
from grader.review.workspace import Workspace

LOOPBACK = "127.0.0.1"
# A tab keeps unsaved text by port, and a tunnel is set up for one, so a restart tries the same.
USUAL_PORT = 8741


def serve(workspace: Workspace, port: int | None, announce: Callable[[str], None]) -> None:
    """Returns after Ctrl-C, once the folder's reports are up to date."""
    context = ReviewContext(workspace)
    with _listener(port) as listener:
        host, token = f"{LOOPBACK}:{listener.getsockname()[1]}", secrets.token_urlsafe(24)
        # It would warn of each request that has to wait for another.
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        server = create_server(guarded(create_app(context), host, token), sockets=[listener])
        context.publisher.start()
        announce(f"http://{host}/{token}/")
        server.run()
    context.publisher.publish()


def _listener(port: int | None) -> socket.socket:
    try:
        return socket.create_server((LOOPBACK, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return _listener(0)
        raise UnusableError(
            f"Cannot listen on port {port}: {error.strerror}. Give another --port, or 0 for any."
        ) from error
