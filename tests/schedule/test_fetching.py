import gzip
import ssl
import threading
import time
from email.utils import formatdate

import httpx
import pytest
import trustme

from kg.errors import InputError
from kg.schedule import addresses, fetching
from kg.schedule.fetching import Fetcher, RefusedError, UnavailableError

STANDS_FOR_PUBLIC = "127.0.0.2"


def moved(url):
    return 302, {"Location": url}, ""


@pytest.fixture
def get(site):
    return lambda path: Fetcher(site.url("/feed"), {}).get(site.url(path)).body


@pytest.fixture
def public(network, monkeypatch):
    """A second server on loopback, which the guard is told is public."""
    monkeypatch.setattr(addresses, "is_public", STANDS_FOR_PUBLIC.__eq__)
    network.names["public.test"] = [STANDS_FOR_PUBLIC]
    try:
        return network.start(STANDS_FOR_PUBLIC)
    except OSError:
        pytest.skip("this machine has only one loopback address")


@pytest.fixture
def pauses(monkeypatch):
    taken = []
    monkeypatch.setattr(fetching, "BACK_OFF_SECONDS", (1, 4))
    monkeypatch.setattr(time, "sleep", taken.append)
    return taken


def test_which_addresses_are_public():
    """A judgement of text alone: nothing here is connected to."""
    private = (
        "127.0.0.1 0.0.0.0 10.1.2.3 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1 224.0.0.1 ::1 :: fe80::1 fc00::1"
    )
    wrapped = "fec0::1 ::ffff:10.1.2.3 64:ff9b::10.1.2.3 2002:a01:203:: ::10.1.2.3"
    assert [text for text in f"{private} {wrapped}".split() if addresses.is_public(text)] == []
    assert all(map(addresses.is_public, ["11.1.2.3", "2a00::1", "64:ff9b::11.1.2.3"]))


def test_a_busy_server_is_asked_again_after_growing_pauses(site, get, pauses):
    site.pages["/a"] = [(503, {}, ""), (200, {"Content-Length": 99}, "cut"), "whole"]
    assert get("/a") == b"whole"
    assert [int(pause) for pause in pauses] == [1, 4]


@pytest.mark.parametrize(("value", "least"), [("30", 30), ("date", 20), ("soon", 1), ("-5", 1)])
def test_retry_after_is_obeyed(site, get, pauses, value, least):
    value = formatdate(time.time() + 30, usegmt=True) if value == "date" else value
    site.pages["/a"] = [(429, {"Retry-After": value}, ""), "whole"]
    assert get("/a") == b"whole"
    assert least <= pauses[0] <= 30


@pytest.mark.parametrize(
    ("page", "cause", "requests"),
    [
        ((404, {}, ""), "404 Not Found", 1),
        ((500, {}, ""), "500", 3),
        (moved("/a"), "redirects", 9),
        (moved("file:///article.html"), "not an http or https URL", 1),
        (moved("http://absent.test/"), "cannot reach absent.test", 3),
        ((200, {"Content-Encoding": "gzip"}, gzip.compress(b"whole")[:-9]), "cut short", 3),
        (b"x" * 2001, "larger than the limit", 1),
        ((200, {"Content-Encoding": "gzip"}, gzip.compress(b"x" * 1_000_000)), "larger than the limit", 1),
    ],
    ids=range(8),
)
def test_a_bad_answer_is_named(site, get, monkeypatch, page, cause, requests):
    monkeypatch.setattr(fetching, "MAX_BYTES", 2000)
    site.pages["/a"] = page
    with pytest.raises(InputError, match=cause):
        get("/a")
    assert len(site.requests) == requests


@pytest.mark.parametrize("opening", [b"HTTP/1.1 200 OK\r\nX-Slow: ", b"HTTP/1.1 200 OK\r\n\r\n"], ids=["head", "body"])
def test_a_slow_drip_meets_the_deadline(site, get, monkeypatch, opening):
    def drip(request):
        request.wfile.write(opening)
        while not threading.Event().wait(0.02):
            request.wfile.write(b"x")

    monkeypatch.setattr(fetching, "DEADLINE_SECONDS", 0.15)
    site.pages["/a"] = drip
    with pytest.raises(UnavailableError, match="too long"):
        get("/a")


def test_every_hop_and_every_address_of_a_name_is_checked(network, site, public):
    private = network.start()
    network.names |= {"feed.test": ["127.0.0.1"], "intranet.test": ["127.0.0.1"], "both.test": ["127.0.0.2 127.0.0.1"]}
    public.pages = {"/a": "public", "/away": moved(private.url("/a", "intranet.test"))}
    site.pages["/feed"] = moved(private.url("/a"))
    fetcher = Fetcher(site.url("/feed", "feed.test"), {})
    assert fetcher.get(public.url("/a", "public.test")).body == b"public"
    assert public.asked("/a")[0]["Host"].startswith("public.test:")
    for link in (
        site.url("/feed", "feed.test"),
        public.url("/away"),
        private.url("/a"),
        private.url("/a", "both.test"),
    ):
        with pytest.raises(RefusedError, match="private address"):
            fetcher.get(link)
    assert private.requests == []


def test_a_name_cannot_turn_private_after_it_was_checked(network, site, public):
    public.pages["/a"], network.names["fickle.test"] = "public", [STANDS_FOR_PUBLIC, "127.0.0.1"]
    assert Fetcher(site.url("/feed"), {}).get(public.url("/a", "fickle.test")).body == b"public"


def test_the_feeds_own_name_keeps_the_address_that_served_it(network, public):
    public.pages, network.names["fickle.test"] = {"/feed": "", "/a": "public"}, [STANDS_FOR_PUBLIC, "127.0.0.1"]
    fetcher = Fetcher(feed := public.url("/feed", "fickle.test"), {})
    fetcher.get(feed)
    assert fetcher.get(public.url("/a", "fickle.test")).body == b"public"


def test_credentials_go_to_no_other_host_or_port(network, site, public):
    neighbour = network.start()
    site.pages["/feed"], public.pages["/feed"], neighbour.pages["/a"] = moved(public.url("/feed")), "", ""
    fetcher = Fetcher(feed := site.url("/feed", "me:p%40ss@127.0.0.1"), {})
    fetcher.get(feed)
    fetcher.get(neighbour.url("/a", "other:word@127.0.0.1"))
    sent = [server.requests[0][1]["Authorization"] for server in (site, public, neighbour)]
    assert sent == ["Basic bWU6cEBzcw==", None, None]


def test_a_certificate_is_checked_against_the_name(network, monkeypatch):
    authority, serving, trusting = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), ssl.create_default_context()
    authority.issue_cert("news.test").configure_cert(serving)
    authority.configure_trust(trusting)
    monkeypatch.setattr(httpx, "create_ssl_context", lambda: trusting)
    secure = network.start(tls=serving)
    secure.pages["/feed"], network.names = "whole", {"news.test": ["127.0.0.1"], "other.test": ["127.0.0.1"]}
    right, wrong = (secure.url("/feed", name).replace("http:", "https:") for name in network.names)
    assert Fetcher(right, {}).get(right).body == b"whole"
    with pytest.raises(InputError, match="Hostname mismatch"):
        Fetcher(wrong, {}).get(wrong)


@pytest.fixture
def proxy(network, monkeypatch):
    """A server that is asked for whole URLs."""
    made = network.start()
    monkeypatch.setenv("http_proxy", made.url("", "me:word@127.0.0.1"))
    return made


@pytest.mark.parametrize("host", ["public.test", "known-only-to-the-proxy.test"])
def test_outside_hosts_are_reached_through_the_proxy(proxy, public, host):
    feed, article = f"http://{host}/feed", f"http://{host}/a"
    proxy.pages = {feed: moved(article), article: "whole"}
    assert Fetcher(feed, {}).get(feed).body == b"whole"
    assert (proxy.asked(article)[0]["Proxy-Authorization"], public.requests) == ("Basic bWU6d29yZA==", [])


def test_the_proxy_is_asked_for_no_private_or_exempt_host(network, proxy, site, public):
    site.pages["/feed"], public.pages["/a"] = "own", "exempt"
    network.names |= {"direct.test": [STANDS_FOR_PUBLIC], "intranet.test": ["127.0.0.1"]}
    fetcher = Fetcher(feed := site.url("/feed"), {})
    assert [fetcher.get(link).body for link in (feed, public.url("/a", "direct.test"))] == [b"own", b"exempt"]
    with pytest.raises(RefusedError, match="private address"):
        fetcher.get(site.url("/feed", "intranet.test"))
    assert proxy.requests == []


def test_https_asks_its_own_proxy_for_a_tunnel_and_names_a_refusal(proxy, monkeypatch):
    feed, proxy.pages["news.test:443"] = "https://news.test/feed", (407, {}, "")
    monkeypatch.setenv("https_proxy", proxy.url("").removeprefix("http://"))
    with pytest.raises(InputError, match="407 Proxy Authentication Required"):
        Fetcher(feed, {}).get(feed)
    monkeypatch.setenv("https_proxy", "ftp://me:secret@proxy.test")
    with pytest.raises(InputError, match=r"^the proxy in the environment is not an http, https or socks5 URL$"):
        Fetcher(feed, {}).get(feed)
