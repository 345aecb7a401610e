"""The sign-in page, and the cookie that it gives."""

import re
from dataclasses import dataclass
from functools import cache
from urllib.parse import parse_qsl

from jinja2 import Environment, Template
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response

from app.access import provider
from app.access.exposure import Exposure
from backend.messages.errors import Forbidden, Throttled
from backend.service import sign_in
from backend.service.core import Service
from backend.settings import ROOT

COOKIE = "forethought_sign_in"
MAX_FORM = 16_384  # bytes
_OWN_PAGE = re.compile(r"/\w*(\?[!-~]*)?", re.ASCII)


@dataclass(frozen=True)
class Doorway:
    service: Service
    exposure: Exposure

    def greet(self, request: Request) -> Response:
        """Answers someone who is not signed in, and may be back from the provider."""
        if "text/html" not in request.headers.get("accept", ""):
            return PlainTextResponse(sign_in.SIGNED_OUT, 401)
        wanted = f"{request.url.path}?{request.url.query}".removesuffix("?")
        try:
            email = self.exposure.provider and provider.verified_email(request)
            response = self._admit(request, sign_in.vouched_for(self.service, email)) if email else self._page(wanted)
        except Forbidden as error:
            response = self._page(wanted, 403, str(error))
        provider.forget(request, response)
        return response

    async def sign_in(self, request: Request) -> Response:
        body = bytearray()
        async for chunk in request.stream():
            body += chunk
            if len(body) > MAX_FORM:
                return self._page("/", 413, "That is too long for a name and a password.")
        form = dict(parse_qsl(body.decode(errors="replace")))
        name, password, wanted = (form.get(field, "") for field in ("name", "password", "wanted"))
        address = request.client.host if request.client else ""
        try:
            secret = await run_in_threadpool(sign_in.with_password, self.service, name, password, address)
        except (Forbidden, Throttled) as error:
            return self._page(wanted, 429 if isinstance(error, Throttled) else 401, str(error), name)
        return self._admit(request, secret, wanted)

    def sign_out(self, request: Request) -> Response:
        sign_in.end(self.service, request.cookies.get(COOKIE, ""))
        response = RedirectResponse("/", 303)
        response.delete_cookie(COOKIE)
        return response

    def _admit(self, request: Request, secret: str, wanted: str = "/") -> Response:
        response = RedirectResponse(wanted if _OWN_PAGE.fullmatch(wanted) else "/", 303)
        secure = request.url.scheme == "https" or self.exposure.url == f"https://{request.headers['host'].lower()}"
        response.set_cookie(COOKIE, secret, int(sign_in.LASTS.total_seconds()), secure=secure, httponly=True)
        return response

    def _page(self, wanted: str, status: int = 401, refusal: str = "", name: str = "") -> Response:
        login = self.exposure.provider and f"{self.exposure.url}{provider.login_path()}"
        page = _template().render(
            passwords=self.exposure.passwords, login=login, wanted=wanted, refusal=refusal, name=name
        )
        return HTMLResponse(page, status, {"Cache-Control": "no-store"})


@cache
def _template() -> Template:
    source = (ROOT / "frontend_assets" / "sign_in.html.jinja").read_text(encoding="utf-8")
    return Environment(autoescape=True).from_string(source)
