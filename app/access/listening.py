"""The sockets that a server listens on."""

import socket
import ssl
from collections.abc import Iterable

from app.access.exposure import Address, Tls
from backend.messages.errors import InputError


def bound(address: Address, ports: Iterable[int], option: str) -> socket.socket:
    """On the first of the ports that is free. `option` is how the user chooses another."""
    family = socket.AF_INET6 if address.version == 6 else socket.AF_INET
    listener = socket.socket(family, proto=socket.IPPROTO_TCP)  # named, or asyncio leaves Nagle's delay on
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    for port in ports:
        try:
            listener.bind((str(address), port))
        except (OSError, OverflowError) as error:
            why = error.strerror if isinstance(error, OSError) else "ports run from 0 to 65535"
        else:
            return listener
    listener.close()
    raise InputError(f"Port {port} cannot be used on {address}: {why}. Choose another with {option}.")


def port_of(listener: socket.socket) -> int:
    return int(listener.getsockname()[1])


def url_of(listener: socket.socket, tls: Tls | None) -> str:
    host = listener.getsockname()[0]
    return f"{'https' if tls else 'http'}://{f'[{host}]' if ':' in host else host}:{port_of(listener)}"


def check(tls: Tls) -> None:
    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(tls.certificate, tls.key, password="")
    except OSError as error:
        advice = "They must be PEM files that belong together, and the key must have no passphrase."
        raise InputError(f"{tls.certificate} and its key cannot be used: {error.strerror}. {advice}") from error
