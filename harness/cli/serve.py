"""hangman serve"""

import signal
import sys
import tempfile
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

from ..core.reports.console import PlainConsole
from ..site.server import THIS_MACHINE, open_server, room_addresses
from .site import add_site_options, build

# A browser keeps work by address, so the port stays the same from run to run.
USUAL_PORT = 8642


def add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--room",
        action="store_true",
        help="serve all who can reach this machine (default: this machine alone)",
    )
    add(
        "--port",
        type=port,
        default=USUAL_PORT,
        metavar="N",
        help=f"0 takes any that is free (default: {USUAL_PORT})",
    )
    add_site_options(parser)


def port(text: str) -> int:
    if not 0 <= int(text) < 2**16:
        raise ArgumentTypeError("must be from 0 to 65535")
    return int(text)


def run(options: Namespace) -> int:
    """Ends only by a signal."""
    console = PlainConsole()
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(128 + signal.SIGTERM))
    with (
        tempfile.TemporaryDirectory(prefix="hangman-") as folder,
        open_server(Path(folder), options.port, options.room) as server,
    ):
        build(Path(folder), options)
        console.say(f"Open http://{THIS_MACHINE}:{server.server_port}/", "bold")
        if options.room:
            for address in room_addresses():
                console.say(
                    f"In the room: http://{address}:{server.server_port}/", "bold"
                )
        else:
            console.say("Only this machine can; --room lets others in.")
        console.say("Ctrl-C stops.", "dim")
        server.serve_forever()
    return 0
