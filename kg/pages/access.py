"""Who may read, and who may change, a workspace through the pages."""

import ipaddress
from collections.abc import Mapping
from typing import Literal
from urllib.parse import urlsplit

ALLOW_CHANGES = "KG_ALLOW_CHANGES"
_PROXY_HEADERS = ("Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Real-Ip")

Access = Literal["none", "read", "change"]


def is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host or "").is_loopback
    except ValueError:
        return False


def access(address: str | None, headers: Mapping[str, str], *, hosts_checked: bool, changes_allowed: bool) -> Access:
    """`address` is where the server listens, and `hosts_checked` whether it has a list of the names it answers to."""
    by_local_name = is_loopback(urlsplit(f"//{headers.get('Host', 'localhost')}").hostname)
    if is_loopback(address) and not (by_local_name or hosts_checked):
        return "none"  # Any web site can point a name of its own at 127.0.0.1.
    is_local = is_loopback(address) and by_local_name and not any(name in headers for name in _PROXY_HEADERS)
    return "change" if is_local or changes_allowed else "read"
