import threading
from email import message_from_bytes
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx
import pytest

from kg.readers import ReadOptions, grobid, read

TEI = b"""<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><fileDesc><titleStmt><title>Floods in the dales</title>
</titleStmt></fileDesc></teiHeader><text><body><div><head>Methods</head><p>We ran the model.</p></div>
</body></text></TEI>"""
SILENCE, HANG_UP = "silence", "hang up"


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        form = message_from_bytes(f"Content-Type: {self.headers['Content-Type']}\r\n\r\n".encode() + body)
        fields = {
            part.get_param("name", header="content-disposition"): part.get_payload(decode=True)
            for part in form.get_payload()
        }
        self.server.requests.append((self.path, fields))
        reply = self.server.replies.pop(0)
        if reply == SILENCE:
            self.server.finished.wait()
        elif reply != HANG_UP:
            self.send_response(reply[0])
            self.send_header("Content-Length", str(len(reply[1])))
            self.end_headers()
            self.wfile.write(reply[1])

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setattr(grobid, "BUSY_WAITS", (0, 0))
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as mock:
        mock.requests, mock.finished = [], threading.Event()
        threading.Thread(target=mock.serve_forever, args=(0.01,)).start()
        yield mock
        mock.finished.set()
        mock.shutdown()


@pytest.fixture
def pdf(press, prose):
    press.text(prose("Aire"))
    return press.data()


def ask(server, pdf, *replies, path=""):
    server.replies = list(replies)
    (result,) = read("private name.pdf", pdf, ReadOptions(grobid=f"http://127.0.0.1:{server.server_port}{path}"))
    return result


@pytest.mark.parametrize("path", ["", "/", "/api", "/api/processFulltextDocument"])
def test_the_file_is_posted_and_the_tei_read(server, pdf, path):
    paper = ask(server, pdf, (200, TEI), path=path)
    assert (paper.title, paper.sections[0].text) == ("Floods in the dales", "We ran the model.")
    ((posted_to, fields),) = server.requests
    assert (posted_to, fields["input"], fields["consolidateHeader"]) == ("/api/processFulltextDocument", pdf, b"0")


def test_a_local_server_is_not_reached_through_a_proxy(server, pdf, monkeypatch):
    """The mock is the proxy too, and as such it would be given the whole URL."""
    monkeypatch.setenv("http_proxy", f"http://127.0.0.1:{server.server_port}")
    monkeypatch.setenv("no_proxy", "other.test")
    ask(server, pdf, (200, TEI))
    assert [path for path, _ in server.requests] == ["/api/processFulltextDocument"]


def test_a_busy_server_is_asked_again(server, pdf):
    assert ask(server, pdf, (503, b""), (503, b""), (200, TEI)).title == "Floods in the dales"
    assert [fields["input"] for _, fields in server.requests] == [pdf] * 3


@pytest.mark.parametrize(
    ("replies", "cause"),
    [
        ([(503, b"")] * 3, "still busy"),
        ([(204, b"")], "found no text"),
        ([(500, b"[TOO_MANY_BLOCKS] The document has too many blocks\n at org.grobid")], "500 [TOO_MANY_BLOCKS] The"),
        ([(404, b"<html></html>")], "404 Not Found"),
        ([(200, b"<html></html>")], "not TEI"),
        ([HANG_UP], "cannot reach GROBID"),
    ],
)
def test_each_failure_is_named_in_one_line(server, pdf, replies, cause):
    failure = ask(server, pdf, *replies)
    assert cause in failure.cause
    assert "\n" not in failure.cause
    assert len(server.requests) == len(replies)


def test_a_silent_server_times_out(server, pdf, monkeypatch):
    monkeypatch.setattr(grobid, "TIMEOUT", httpx.Timeout(10, read=0.1))
    assert "did not answer" in ask(server, pdf, SILENCE).cause


def test_a_url_without_a_scheme_is_named(server, pdf):
    (failure,) = read("paper.pdf", pdf, ReadOptions(grobid=f"127.0.0.1:{server.server_port}"))
    assert "takes a URL" in failure.cause


def test_an_unreadable_file_is_not_sent(server):
    assert "damaged" in ask(server, b"%PDF-1.7 and no more").cause
    assert not server.requests
