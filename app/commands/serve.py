"""`forethought serve`: the console and the HTTP API, on loopback."""

import argparse
import socket
import sys
import threading
import webbrowser

from backend.messages.errors import InputError

ADDRESS = "127.0.0.1"
PORTS = range(8501, 8521)


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, help=f"default: the first that is free from {PORTS[0]}")
    parser.add_argument("--no-browser", action="store_true", help="do not open the console in a browser")


def run(arguments: argparse.Namespace) -> None:
    from backend.service.core import Service

    with _bound(arguments.port) as listener, Service.open() as service:
        from app.server import serve  # slow, so `--help` and a refusal come first

        url = f"http://{ADDRESS}:{listener.getsockname()[1]}"

        def on_ready() -> None:
            print(f"Forethought is at {url} with its data in {service.settings.home}. Ctrl+C stops it.", flush=True)
            if sys.stdout.isatty() and not arguments.no_browser:
                threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()

        serve(service, listener, on_ready)


def _bound(wanted: int | None) -> socket.socket:
    listener = socket.socket(proto=socket.IPPROTO_TCP)  # named, or asyncio leaves Nagle's delay on
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    for port in PORTS if wanted is None else [wanted]:
        try:
            listener.bind((ADDRESS, port))
        except (OSError, OverflowError) as error:
            why = error.strerror if isinstance(error, OSError) else "ports run from 0 to 65535"
        else:
            return listener
    listener.close()
    raise InputError(f"Port {port} cannot be used: {why}. Choose another with --port.")
