"""An OpenID Connect provider on loopback: discovery, the authorization code flow, and signed ID tokens."""

import json
import secrets
import threading
import time
from base64 import b64encode
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

from joserfc import jwt
from joserfc.jwk import RSAKey

CLIENT_ID, CLIENT_SECRET = "forethought", "for-tests"
FORM = '<form method="post"><button name="person" value="kim">Kim</button></form>'


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        issuer = self.server.issuer
        endpoints = {"authorization_endpoint": "authorize", "token_endpoint": "token", "jwks_uri": "keys"}
        documents = {
            "/.well-known/openid-configuration": {"issuer": issuer}
            | {k: f"{issuer}/{v}" for k, v in endpoints.items()},
            "/keys": {"keys": [self.server.key.as_dict(private=False)]},
        }
        if self.path in documents:
            self.answer(200, json.dumps(documents[self.path]))
        else:
            self.answer(200, FORM, "text/html")

    def do_POST(self):
        form = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        if self.path != "/token":
            query, code = dict(parse_qsl(urlsplit(self.path).query)), secrets.token_hex()
            self.server.codes[code] = form["person"], query["nonce"]
            self.answer(
                303, "", Location=f"{query['redirect_uri']}?{urlencode({'code': code, 'state': query['state']})}"
            )
        elif self.headers["Authorization"] == "Basic " + b64encode(f"{CLIENT_ID}:{CLIENT_SECRET}".encode()).decode():
            id_token = self.id_token(*self.server.codes.pop(form["code"]))
            self.answer(200, json.dumps({"access_token": "unused", "token_type": "Bearer", "id_token": id_token}))
        else:
            self.answer(401, json.dumps({"error": "invalid_client"}))

    def id_token(self, person, nonce):
        """“unverified” and “misdirected” are Kim with one claim wrong."""
        claims = {
            "iss": self.server.issuer,
            "aud": "another client" if person == "misdirected" else CLIENT_ID,
            "sub": person,
            "email": "stranger@example.org" if person == "stranger" else "kim@example.org",
            "email_verified": person != "unverified",
            "nonce": nonce,
            "iat": int(time.time()),
            "exp": int(time.time()) + 600,
        }
        return jwt.encode({"alg": "RS256", "kid": "1"}, claims, self.server.key)

    def answer(self, status, body, kind="application/json", **headers):
        self.send_response(status)
        for name, value in {"Content-Type": kind, **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_words):
        pass


@contextmanager
def identity_provider():
    """Gives the environment of a server that uses it."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.issuer, server.codes = f"http://127.0.0.1:{server.server_port}", {}
        server.key = RSAKey.generate_key(2048, {"kid": "1"})
        threading.Thread(target=server.serve_forever, daemon=True).start()
        settings = {"ISSUER": server.issuer, "CLIENT_ID": CLIENT_ID, "CLIENT_SECRET": CLIENT_SECRET}
        try:
            yield {f"FORETHOUGHT_OIDC_{name}": value for name, value in settings.items()}
        finally:
            server.shutdown()
