"""A web server for the site's static files."""

import errno
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from socket import AF_INET
from sys import exception, platform

import psutil

from ..core.errors import UsageError

THIS_MACHINE = "127.0.0.1"


class Files(SimpleHTTPRequestHandler):
    # Browsers require these types, and some systems' own tables get them wrong.
    extensions_map = {  # noqa: RUF012
        ".js": "text/javascript",
        ".css": "text/css",
        ".wasm": "application/wasm",
    }

    def handle_one_request(self) -> None:
        try:
            super().handle_one_request()
        except ValueError:  # as for a NUL in the path or in a header
            self.send_error(HTTPStatus.BAD_REQUEST)

    def end_headers(self) -> None:
        # The next run may serve another site at the same address.
        self.send_header("Cache-Control", "no-cache")
        super().end_headers()

    def log_message(self, *_: object) -> None:
        pass


class Server(ThreadingHTTPServer):
    request_queue_size = 256  # a class opens the link all at once
    allow_reuse_address = platform != "win32"  # Windows would share a busy port

    def handle_error(self, *details: object) -> None:
        if not isinstance(exception(), ConnectionError):
            super().handle_error(*details)  # type: ignore[arg-type]


def open_server(folder: Path, port: int, for_room: bool = False) -> Server:
    try:
        return Server(
            ("" if for_room else THIS_MACHINE, port), partial(Files, directory=folder)
        )
    except OSError as error:
        reason = "it is in use" if error.errno == errno.EADDRINUSE else error.strerror
        raise UsageError(
            f"cannot serve on port {port}: {reason}; choose another with --port"
        ) from None


def room_addresses() -> list[str]:
    return [
        entry.address
        for entries in psutil.net_if_addrs().values()
        for entry in entries
        if entry.family == AF_INET
        and not entry.address.startswith(("127.", "169.254."))
    ]
