"""`forethought serve`: the console and the HTTP API."""

import argparse
import sys
import threading
import webbrowser
from contextlib import ExitStack
from ipaddress import ip_address
from pathlib import Path

from app.access import listening
from app.access.exposure import Exposure, Tls, exposure_of
from app.access.provider import Provider
from backend.messages.errors import InputError
from backend.service.core import Service
from backend.settings import Settings

PORTS = range(8501, 8521)
API_PORT = 8601


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, help=f"default: the first that is free from {PORTS[0]}")
    parser.add_argument("--no-browser", action="store_true", help="do not open the console in a browser")
    add = parser.add_argument_group("for other machines").add_argument
    add("--host", type=ip_address, default="127.0.0.1", metavar="IP", help="listen here; off loopback it needs sign-in")
    add("--url", help="where browsers find the console, directly or through a proxy; it needs sign-in")
    add("--api-host", type=ip_address, metavar="IP", help="also serve the API alone at this address")
    add("--api-port", type=int, help=f"the port for that (default: {API_PORT})")
    add("--certificate", type=Path, metavar="PEM", help="serve HTTPS, on every port")
    add("--key", type=Path, metavar="PEM", help="the certificate's private key, unless it is in the same file")


def run(arguments: argparse.Namespace) -> None:
    tls = _tls(arguments)
    if arguments.api_port is not None and arguments.api_host is None:
        raise InputError("--api-port needs --api-host, the address at which to serve the API.")
    with Service.open() as service, ExitStack() as stack:
        exposure = exposure_of(service, arguments.host, arguments.url, Provider.from_environment())
        ports = PORTS if arguments.port is None else [arguments.port]
        listeners = [stack.enter_context(listening.bound(arguments.host, ports, "--port"))]
        if arguments.api_host is not None:
            port = API_PORT if arguments.api_port is None else arguments.api_port
            listeners.append(stack.enter_context(listening.bound(arguments.api_host, [port], "--api-port")))
        if len({listening.port_of(listener) for listener in listeners}) < len(listeners):
            raise InputError("The console and the API need different ports. Choose another with --api-port.")
        from app.server import serve  # slow, so a refusal comes first

        own, *others = (listening.url_of(listener, tls) for listener in listeners)
        url = exposure.url or own

        def on_ready() -> None:
            print(f"Forethought is at {url} with its data in {_data(service)}. Ctrl+C stops it.", flush=True)
            for remark in _remarks(arguments, exposure, others):
                print(remark, flush=True)
            if sys.stdout.isatty() and not arguments.no_browser:
                threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()

        serve(service, listeners, exposure, tls, on_ready)


def _tls(arguments: argparse.Namespace) -> Tls | None:
    if arguments.certificate is None:
        if arguments.key is not None:
            raise InputError("--key needs --certificate.")
        return None
    tls = Tls(arguments.certificate, arguments.key)
    listening.check(tls)
    return tls


def _data(service: Service) -> str:
    settings = service.settings
    is_at_home = settings.database_url == Settings.at(settings.home).database_url
    return str(settings.home) if is_at_home else service.database.address


def _remarks(arguments: argparse.Namespace, exposure: Exposure, api_urls: list[str]) -> list[str]:
    remarks = [f"The API alone is at {url}/api/." for url in api_urls]
    if exposure.signs_in:
        remarks.append("Everybody must sign in.")
    addresses = filter(None, (arguments.host, arguments.api_host))
    if arguments.certificate is None and not all(address.is_loopback for address in addresses):
        remarks.append("Warning: passwords and tokens reach this machine unencrypted. Use --certificate, or a VPN.")
    return remarks
