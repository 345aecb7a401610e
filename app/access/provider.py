"""An OpenID Connect provider. Streamlit's login talks to it, and leaves its claims in a signed cookie.

`st.login` and `st.user` work only inside a page, and no page runs for a stranger. So this module calls the two
functions behind them, and is the only one that depends on where Streamlit keeps those.
"""

import os
import re
import secrets
import time
from typing import Any, Self

from msgspec import DecodeError, Struct, json
from starlette.requests import Request
from starlette.responses import Response

from backend.messages.errors import Forbidden, InputError

PATHS = ("/auth/login", "/oauth2callback")
_COOKIE = "_streamlit_user"
_SAFE_ISSUER = re.compile(r"https://.+|http://(localhost|127\.0\.0\.1)(:\d+)?(/.*)?")


class Provider(Struct, frozen=True):
    issuer: str
    client_id: str
    client_secret: str

    @classmethod
    def from_environment(cls) -> Self | None:
        """Apart from the other settings, which are sent to workers."""
        values = {name: os.environ.get(name, "") for name in map("FORETHOUGHT_OIDC_{}".format, _CAPITALS)}
        if not any(values.values()):
            return None
        if missing := [name for name, value in values.items() if not value]:
            raise InputError(f"OpenID Connect also needs {' and '.join(missing)}.")
        provider = cls(*values.values())
        if not _SAFE_ISSUER.fullmatch(provider.issuer):
            raise InputError(f"FORETHOUGHT_OIDC_ISSUER cannot be “{provider.issuer}”. It must begin with https://.")
        return provider

    def streamlit_secrets(self, url: str) -> dict[str, Any]:
        issuer = self.issuer.removesuffix("/.well-known/openid-configuration").rstrip("/")
        return {
            "auth": {
                "redirect_uri": f"{url}/oauth2callback",
                "cookie_secret": secrets.token_hex(32),  # its cookies last only until the browser is back
                "client_id": self.client_id,
                "client_secret": self.client_secret,
                "server_metadata_url": f"{issuer}/.well-known/openid-configuration",
            }
        }


_CAPITALS = [field.upper() for field in Provider.__struct_fields__]


class _Claims(Struct):
    exp: float
    email: str = ""
    email_verified: bool = False


def login_path() -> str:
    from streamlit.user_info import generate_login_redirect_url

    return generate_login_redirect_url("default")


def verified_email(request: Request) -> str | None:
    """None unless the browser has just come back from the provider."""
    from streamlit.web.server.starlette.starlette_auth_routes import _get_cookie_value_from_request

    if (cookie := _get_cookie_value_from_request(request, _COOKIE)) is None:
        return None
    try:
        claims = json.decode(cookie, type=_Claims, strict=False)
    except DecodeError as error:
        raise Forbidden(f"The provider's answer cannot be used: {error}.") from None
    if claims.exp < time.time():
        raise Forbidden("The provider's answer has expired. Sign in again.")
    if not (claims.email and claims.email_verified):
        raise Forbidden("The provider has not verified your email address.")
    return claims.email


def forget(request: Request, response: Response) -> None:
    """Streamlit's cookies would last 30 days, and could not be revoked."""
    for name in request.cookies:
        if name.startswith(_COOKIE):
            response.delete_cookie(name)
