"""PDFs read by a GROBID server, through its `processFulltextDocument` service."""

import re
import time
from collections.abc import Iterator
from http import HTTPStatus

import httpx

from kg.documents import Document, Failure
from kg.errors import InputError
from kg.readers.options import ReadOptions
from kg.readers.xml_documents import read_xml

BUSY_WAITS = (5, 5, 10, 10, 10, 10, 10, 20, 20, 20)
"""Seconds before each new try, while all of the server's threads are taken. GROBID's manual suggests 5 to 10."""
TIMEOUT = httpx.Timeout(180, connect=10)

_SERVICE = "/api/processFulltextDocument"
# Consolidation would have the server send the titles of the user's papers to Crossref.
_FORM = {"consolidateHeader": "0", "consolidateCitations": "0", "consolidateFunders": "0"}
_NEVER_BY_PROXY = dict.fromkeys(["all://localhost", "all://127.0.0.1", "all://[::1]"])
"""Or HTTP_PROXY would be sent the papers that are meant for this machine."""
_ERROR_CODE = re.compile(r"\[[A-Z_]+\][^\n]{0,150}")


def read_with_grobid(name: str, data: bytes, url: str, options: ReadOptions) -> Iterator[Document | Failure]:
    reply = _post(data, url)
    if reply.status_code == HTTPStatus.NO_CONTENT:
        raise InputError("GROBID found no text in it")
    if reply.status_code == HTTPStatus.SERVICE_UNAVAILABLE:
        raise InputError(f"GROBID was still busy after {sum(BUSY_WAITS)} seconds; try again later")
    if reply.status_code != HTTPStatus.OK:
        detail = _ERROR_CODE.search(reply.text)
        raise InputError(f"GROBID answered {reply.status_code} {detail[0].strip() if detail else reply.reason_phrase}")
    if b"<TEI" not in reply.content:
        raise InputError("the reply is not TEI; check that --grobid names a GROBID server")
    return read_xml(name, reply.content, options)


def _post(data: bytes, url: str) -> httpx.Response:
    """The first reply that is not `busy`, or the last. Errors leave the URL out, as it may hold a password."""
    service = url.rstrip("/").removesuffix(_SERVICE).removesuffix("/api") + _SERVICE
    waits = iter(BUSY_WAITS)
    try:
        with httpx.Client(timeout=TIMEOUT, headers={"Accept": "application/xml"}, mounts=_NEVER_BY_PROXY) as client:
            while True:
                reply = client.post(service, data=_FORM, files={"input": ("paper.pdf", data, "application/pdf")})
                if reply.status_code != HTTPStatus.SERVICE_UNAVAILABLE or (wait := next(waits, None)) is None:
                    return reply
                time.sleep(wait)
    except (httpx.InvalidURL, httpx.UnsupportedProtocol):
        raise InputError("--grobid takes a URL such as http://localhost:8070") from None
    except httpx.ReadTimeout:
        raise InputError(f"GROBID did not answer within {TIMEOUT.read:g} seconds") from None
    except httpx.HTTPError as error:
        raise InputError(f"cannot reach GROBID ({error or type(error).__name__}); is it running?") from None
