"""Where a server is reached, and what it must have before it may be reached from there."""

import re
from ipaddress import IPv4Address, IPv6Address
from pathlib import Path

from msgspec import Struct

from app.access.provider import Provider
from backend.messages.errors import InputError
from backend.service import accounts
from backend.service.core import Service

Address = IPv4Address | IPv6Address
_URL = re.compile(r"(?P<scheme>https?)://(?P<name>[a-z0-9._-]+|\[[0-9a-f:]+\])(:(?P<port>\d{1,5}))?/?")
_USUAL_PORTS = {"http": "80", "https": "443"}


class Tls(Struct, frozen=True):
    certificate: Path
    key: Path | None  # None if it is in the certificate's file


class Exposure(Struct, frozen=True):
    """It is settled at start, so removing the last account never opens a running server."""

    url: str | None = None  # what browsers ask for, besides loopback
    passwords: bool = False
    provider: Provider | None = None

    @property
    def signs_in(self) -> bool:
        return self.passwords or self.provider is not None


def exposure_of(service: Service, host: Address, url: str | None, provider: Provider | None) -> Exposure:
    """Refuses any console that others could reach without signing in."""
    known = accounts.listed(service)
    if provider is None and known and all(account.by_provider for account in known):
        raise InputError("Every account signs in through OpenID Connect, but FORETHOUGHT_OIDC_ISSUER is not set.")
    if provider is not None and not any(account.by_provider for account in known):
        raise InputError("Nobody is on the provider's allow-list. Use `forethought account add EMAIL --oidc`.")
    if not known and (url is not None or not host.is_loopback):
        raise InputError(
            f"The console is not served at {url or host} without sign-in. Add an account first, with "
            "`forethought account add NAME --role admin`. For robots alone, use --api-host."
        )
    if url is None and (provider is not None or not host.is_loopback):
        raise InputError("Say where browsers find the console, such as --url https://robots.example.org.")
    passwords = not all(account.by_provider for account in known)
    return Exposure(None if url is None else _origin(url), passwords, provider)


def _origin(url: str) -> str:
    """As a browser writes it."""
    parts = _URL.fullmatch(url.lower())
    if parts is None:
        raise InputError(f"--url cannot be “{url}”. Write it like https://robots.example.org:8443, without a path.")
    port = "" if parts["port"] in (None, _USUAL_PORTS[parts["scheme"]]) else f":{parts['port']}"
    return f"{parts['scheme']}://{parts['name']}{port}"
