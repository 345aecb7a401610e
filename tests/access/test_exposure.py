"""What a server needs before it starts. Addresses off loopback are only judged here; nothing is bound to them."""

from ipaddress import ip_address

import pytest
from starlette.responses import PlainTextResponse
from starlette.testclient import TestClient

from app.access.doorway import Doorway
from app.access.exposure import Exposure, exposure_of
from app.access.gate import Gate
from app.access.guard import Guard
from app.access.provider import Provider
from app.cli import main
from backend.messages.access import Role
from backend.messages.errors import InputError
from backend.service import accounts

LOOPBACK, EVERYWHERE = ip_address("127.0.0.1"), ip_address("0.0.0.0")
URL, PASSWORD = "https://robots.test", "correct horse battery"
PROVIDER = Provider("https://provider.test", "id", "secret")


def test_only_loopback_is_served_without_sign_in(service):
    for host in (LOOPBACK, ip_address("::1")):
        assert not exposure_of(service, host, None, None).signs_in
    for host, url in ((EVERYWHERE, None), (EVERYWHERE, URL), (ip_address("::"), URL), (LOOPBACK, URL)):
        with pytest.raises(InputError, match="without sign-in"):
            exposure_of(service, host, url, None)
    accounts.add(service, "Ann", Role.ADMIN, PASSWORD)
    assert exposure_of(service, LOOPBACK, None, None).signs_in
    assert exposure_of(service, EVERYWHERE, "HTTPS://Robots.test:443/", None) == Exposure(URL, passwords=True)
    for url, cause in ((None, "Say where"), ("robots.test", "cannot be"), (f"{URL}/console", "without a path")):
        with pytest.raises(InputError, match=cause):
            exposure_of(service, EVERYWHERE, url, None)


def test_a_provider_and_its_allow_list_need_each_other(service):
    with pytest.raises(InputError, match="allow-list"):
        exposure_of(service, LOOPBACK, URL, PROVIDER)
    accounts.allow(service, "kim@example.org", Role.ADMIN)
    with pytest.raises(InputError, match="ISSUER is not set"):
        exposure_of(service, LOOPBACK, None, None)
    assert exposure_of(service, EVERYWHERE, URL, PROVIDER) == Exposure(URL, passwords=False, provider=PROVIDER)


@pytest.mark.parametrize(
    ("words", "settings", "cause"),
    [
        (["--url", "http://localhost"], {}, "without sign-in"),
        (["--api-port", "0"], {}, "needs --api-host"),
        (["--key", __file__], {}, "needs --certificate"),
        (["--certificate", __file__], {}, "PEM files"),
        ([], {"ISSUER": "https://localhost"}, "needs FORETHOUGHT_OIDC_CLIENT_ID and"),
        ([], {"ISSUER": "localhost", "CLIENT_ID": "id", "CLIENT_SECRET": "secret"}, "begin with https"),
    ],
)
def test_the_command_says_what_is_missing(words, settings, cause, monkeypatch, capsys):
    for name, value in settings.items():
        monkeypatch.setenv(f"FORETHOUGHT_OIDC_{name}", value)
    assert main(["serve", "--port", "0", *words]) == 2
    assert cause in capsys.readouterr().err


def test_behind_a_tls_proxy_only_its_name_is_answered_and_the_cookie_is_secure(service):
    accounts.add(service, "Ann", Role.ADMIN, PASSWORD)
    gate = Gate(PlainTextResponse("the console"), Doorway(service, Exposure(URL, passwords=True)))
    proxy = TestClient(Guard(gate, 80, URL), "http://robots.test", follow_redirects=False)  # in this process
    form = {"name": "Ann", "password": PASSWORD}
    for foreign in ({"Origin": "http://robots.test"}, {"Origin": "https://other.test"}, {"Host": "other.test"}):
        assert proxy.post("/sign-in", data=form, headers=foreign).status_code == 403
    assert proxy.get("/health", headers={"Host": "other.test"}).status_code == 200
    cookie = proxy.post("/sign-in", data=form, headers={"Origin": URL}).headers["set-cookie"]
    assert {"Secure", "HttpOnly", "SameSite=lax"} <= set(cookie.split("; "))
    assert proxy.get("/").status_code == 401
    assert proxy.get("/", headers={"Cookie": cookie.partition(";")[0]}).text == "the console"
