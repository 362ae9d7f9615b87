"""Which addresses a feed may lead us to, and the proxy in between."""

import socket
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address
from urllib.request import getproxies, proxy_bypass

import httpx

from kg.errors import InputError

_NAT64 = IPv6Network("64:ff9b::/96")


def resolve(host: str) -> list[str]:
    return list(dict.fromkeys(str(found[4][0]) for found in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)))


def is_public(text: str) -> bool:
    """An IPv6 address that wraps an IPv4 address is judged by that."""
    address = ip_address(text)
    if isinstance(address, IPv6Address):
        if address.is_site_local:
            return False
        translated = IPv4Address(address.packed[-4:]) if address in _NAT64 else None
        address = address.ipv4_mapped or address.sixtofour or translated or address
    return address.is_global and not (address.is_multicast or address.is_reserved)


def proxy_for(url: httpx.URL) -> httpx.Proxy | None:
    """As HTTP_PROXY, HTTPS_PROXY, ALL_PROXY and NO_PROXY say, or else the system's settings."""
    proxies = getproxies()
    if not (proxy := proxies.get(url.scheme) or proxies.get("all")) or proxy_bypass(url.netloc.decode()):
        return None
    try:
        return httpx.Proxy(proxy if "://" in proxy else f"http://{proxy}")
    except (httpx.InvalidURL, ValueError):
        raise InputError("the proxy in the environment is not an http, https or socks5 URL") from None
