"""HTTP for one run of one feed, whose server and entries are not trusted."""

import asyncio
import random
import socket
import time
import zlib
from base64 import b64encode
from collections.abc import Mapping
from contextlib import aclosing, suppress
from email.utils import mktime_tz, parsedate_tz
from http import HTTPStatus
from typing import NamedTuple

import httpx

from kg.errors import InputError
from kg.readers.limits import MEGABYTE
from kg.schedule import addresses

MAX_BYTES = 16 * MEGABYTE
DEADLINE_SECONDS = 60.0
"""For one attempt, with its redirects. A server that drips bytes never meets the other time-outs."""
BACK_OFF_SECONDS = (1.0, 4.0)
_TIMEOUT = httpx.Timeout(30, connect=10)
_LONGEST_WAIT_SECONDS = 60
"""A longer Retry-After is left to a later run."""
_LONGEST_RETRY_AFTER_SECONDS = 86_400
_MAX_REDIRECTS = 8
_PASSING = (408, 425, 429, 500, 502, 503, 504)
_HEADERS = {"User-Agent": "hazardgraph (feed reader)", "Accept": "*/*", "Accept-Encoding": "gzip"}


class RefusedError(InputError):
    """Asking again would change nothing."""


class UnavailableError(InputError):
    """The server is down or busy."""

    def __init__(self, cause: str, *, retry_after: float = 0) -> None:
        super().__init__(cause)
        self.retry_after = retry_after


class Reply(NamedTuple):
    url: httpx.URL
    """After redirects, and without credentials."""
    headers: httpx.Headers
    body: bytes | None
    """None for `304 Not Modified`."""


class _Route(NamedTuple):
    hosts: list[str]
    """The addresses to try in turn or, for a proxy, the name."""
    proxy: httpx.Proxy | None = None


class Fetcher:
    """Its errors are `InputError`s, and never hold a URL."""

    def __init__(self, feed: str, resting: dict[str, float]) -> None:
        """`resting` has the time until which each host has asked to be left alone, and is kept up to date."""
        self._feed = _parse(feed)
        given = httpx.URL(feed)
        self._userinfo = f"{given.username}:{given.password}" if given.userinfo else None
        self._resting = resting
        self._feed_route: _Route | None = None
        self._down: dict[bytes, str] = {}
        self._tls = httpx.create_ssl_context()

    def get(self, link: str, headers: Mapping[str, str] | None = None) -> Reply:
        url = _parse(link)
        host = url.netloc.decode()
        if (seconds := self._resting.get(host, 0) - time.time()) > 0:
            raise UnavailableError(f"the server has asked us to wait {seconds:.0f} more seconds", retry_after=seconds)
        if url.netloc in self._down:
            raise UnavailableError(self._down[url.netloc])
        pauses = iter(BACK_OFF_SECONDS)
        while True:
            try:
                return asyncio.run(self._attempt(url, headers or {}))
            except UnavailableError as error:
                pause = next(pauses, None)
                if pause is not None and error.retry_after <= _LONGEST_WAIT_SECONDS:
                    time.sleep(max(error.retry_after, pause * random.uniform(1, 1.25)))
                    continue
                if error.retry_after:
                    self._resting[host] = time.time() + error.retry_after
                elif isinstance(error.__cause__, httpx.ConnectError | httpx.ConnectTimeout):
                    self._down[url.netloc] = str(error)
                raise

    async def _attempt(self, url: httpx.URL, headers: Mapping[str, str]) -> Reply:
        try:
            async with asyncio.timeout(DEADLINE_SECONDS):
                for _ in range(_MAX_REDIRECTS + 1):
                    route = await self._route(url)
                    # A transport follows no redirect, keeps no cookie and logs no URL. Each serves one host name.
                    async with httpx.AsyncHTTPTransport(verify=self._tls, proxy=route.proxy) as transport:
                        response = await self._send(transport, url, route, headers)
                        async with aclosing(response):
                            if not response.has_redirect_location:
                                return Reply(url, response.headers, await _read(response))
                            url = _parse(response.headers["Location"], base=url)
        except (TimeoutError, httpx.TimeoutException) as error:
            raise UnavailableError("the server took too long to answer") from error
        except httpx.ProtocolError as error:
            raise UnavailableError("the answer was cut short or is not HTTP") from error
        except (httpx.TransportError, OSError) as error:
            raise UnavailableError(f"cannot reach {url.host} ({str(error) or type(error).__name__})") from error
        raise InputError(f"more than {_MAX_REDIRECTS} redirects")

    async def _send(
        self, transport: httpx.AsyncHTTPTransport, url: httpx.URL, route: _Route, headers: Mapping[str, str]
    ) -> httpx.Response:
        """Without a proxy it connects to the very address that was checked, so that a name cannot resolve anew."""
        headers = {"Host": url.netloc.decode(), **_HEADERS, **headers, **self._credentials_for(url)}
        tls_name = None if route.proxy else url.raw_host.decode()
        extensions = {"timeout": _TIMEOUT.as_dict(), "sni_hostname": tls_name}

        async def send_to(host: str) -> httpx.Response:
            request = httpx.Request("GET", url.copy_with(host=host), headers=headers, extensions=extensions)
            response = await transport.handle_async_request(request)
            if url.raw_host == self._feed.raw_host:
                self._feed_route = route._replace(hosts=[host])
            return response

        *earlier, last = route.hosts
        for host in earlier:
            with suppress(httpx.ConnectError, httpx.ConnectTimeout):
                return await send_to(host)
        return await send_to(last)

    async def _route(self, url: httpx.URL) -> _Route:
        """The feed's own host may be private, but is reached only by the route that served the feed."""
        is_own, name, proxy = url.raw_host == self._feed.raw_host, url.raw_host.decode(), addresses.proxy_for(url)
        if is_own and self._feed_route:
            return self._feed_route
        try:
            found = await asyncio.to_thread(addresses.resolve, name)
        except UnicodeError:
            raise RefusedError("not a valid host name") from None
        except socket.gaierror:
            if not proxy:
                raise
            found = []  # On many networks only the proxy can resolve outside names.
        if all(map(addresses.is_public, found)):
            return _Route([name], proxy) if proxy else _Route(found)
        if not is_own:
            raise RefusedError(f"{url.host} is a private address, and not the feed's own host")
        return _Route(found)

    def _credentials_for(self, url: httpx.URL) -> dict[str, str]:
        feed = self._feed
        # The port is None where it is the scheme's own, so a move from http to https keeps them. The reverse does not.
        if not self._userinfo or url.netloc != feed.netloc or url.scheme not in (feed.scheme, "https"):
            return {}
        return {"Authorization": f"Basic {b64encode(self._userinfo.encode()).decode()}"}


def _parse(link: str, *, base: httpx.URL | None = None) -> httpx.URL:
    """Without the credentials that it may hold."""
    try:
        url = (base.join(link) if base else httpx.URL(link)).copy_with(userinfo=b"")
        if url.scheme in ("http", "https") and url.host and 0 < (url.port or 1) < 2**16:
            return url
    except (httpx.InvalidURL, ValueError):
        pass
    raise RefusedError("the link is not an http or https URL")


async def _read(response: httpx.Response) -> bytes | None:
    status = response.status_code
    if status == HTTPStatus.NOT_MODIFIED:
        return None
    if status != HTTPStatus.OK:
        cause = f"the server answered {status} {httpx.codes.get_reason_phrase(status)}".strip()
        if status in _PASSING:
            raise UnavailableError(cause, retry_after=_retry_after(response.headers.get("Retry-After", "")))
        raise RefusedError(cause) if status == HTTPStatus.GONE else InputError(cause)
    body = bytearray()
    async for chunk in response.aiter_raw():
        body += chunk
        _check_size(body)
    return _decompress(bytes(body), response.headers.get("Content-Encoding", "").lower())


def _decompress(body: bytes, encoding: str) -> bytes:
    """httpx would unpack each chunk whole, however large that makes it."""
    if not any(name in encoding for name in ("gzip", "deflate")):
        return body
    unpacker = zlib.decompressobj(zlib.MAX_WBITS | 32)
    with suppress(zlib.error):
        body = unpacker.decompress(body, MAX_BYTES + 1)
    _check_size(body)
    if not unpacker.eof:
        raise UnavailableError("the compressed answer is damaged or cut short")
    return body


def _check_size(body: bytes | bytearray) -> None:
    if len(body) > MAX_BYTES:
        raise RefusedError(f"larger than the limit of {MAX_BYTES // MEGABYTE} MB")


def _retry_after(value: str) -> float:
    """The header holds seconds or a date."""
    try:
        seconds = mktime_tz(date) - time.time() if (date := parsedate_tz(value)) else int(value)
    except (ValueError, OverflowError):
        return 0
    return min(max(seconds, 0), _LONGEST_RETRY_AFTER_SECONDS)
