"""The URLs of feeds, which the schedule follows and the workspace files entries under."""

import zlib
from urllib.parse import urlsplit


def without_secrets(feed: str) -> str:
    """Without credentials. A checksum stands for the query, where keys are often passed."""
    url = urlsplit(feed)
    query = f"?{zlib.crc32(url.query.encode()):08x}" if url.query else ""
    return f"{url.scheme}://{url.netloc.rpartition('@')[2]}{url.path}{query}"


def is_web_address(text: str) -> bool:
    try:
        url = urlsplit(text)
        return url.scheme in ("http", "https") and bool(url.hostname) and url.port != 0 and text == text.strip()
    except ValueError:
        return False
