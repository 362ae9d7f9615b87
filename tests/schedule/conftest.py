import json
import os
import signal
import socket
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from kg.cli import main
from kg.schedule import fetching, settling
from kg.workspace import Workspace
from tests.workspace.fakes import MemoryStore, use_fake_models


class Home:
    """A workspace with an inbox, on which `kg` runs in this process with fake models and a store in memory."""

    def __init__(self, folder, monkeypatch, capsys):
        self.path, self.inbox, self.store = folder / "workspace", folder / "inbox", MemoryStore()
        self.path.mkdir()
        self.inbox.mkdir()
        self._monkeypatch, self._capsys = monkeypatch, capsys

    def configure(self, *sources):
        tables = ({"every": "15m", **source} for source in sources)
        lines = (
            ["[[sources]]", *(f"{key} = {json.dumps(str(value))}" for key, value in table.items() if value is not None)]
            for table in tables
        )
        (self.path / "kg.toml").write_text("\n".join(line for table in lines for line in table))

    def write(self, name, text, *, age=3600):
        file = self.inbox / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)
        os.utime(file, (time.time() - age,) * 2)
        return file

    def kg(self, *arguments):
        self._monkeypatch.setattr(sys, "argv", ["kg", *arguments, "--workspace", str(self.path)])
        with pytest.raises(SystemExit) as exited:
            main()
        self.out, self.errors = self._capsys.readouterr()
        return exited.value.code

    def run(self):
        return self.kg("schedule", "--once", "--jobs", "1")

    def status(self):
        code = self.kg("status", "--format", "json")
        return code, json.loads(self.out)["sources"]

    def nodes(self, label):
        return [node.properties for node in self.store.dump()[0] if node.key.label == label]

    def methods(self):
        return {method["name"] for method in self.nodes("Method")}

    def tolls(self):
        return {edge.properties.get("dead") for edge in self.store.dump()[1] if edge.key.type == "REPORTS"}


@pytest.fixture
def home(tmp_path, monkeypatch, capsys):
    made = Home(tmp_path, monkeypatch, capsys)
    use_fake_models(monkeypatch.setattr)
    monkeypatch.setattr(Workspace, "connect", lambda _: made.store.connect())
    monkeypatch.setattr(settling, "QUIET_SECONDS", 0.2)
    handler = signal.getsignal(signal.SIGTERM)
    yield made
    signal.signal(signal.SIGTERM, handler)


class Site(ThreadingHTTPServer):
    """`pages` maps a path to a body, a `(status, headers, body)`, a function of the request, or a list of those."""

    def __init__(self, address):
        super().__init__((address, 0), _Handler)
        self.pages, self.requests = {}, []

    def url(self, path, host=None):
        return f"http://{host or self.server_address[0]}:{self.server_address[1]}{path}"

    def asked(self, path):
        return [headers for asked, headers in self.requests if asked == path]

    def handle_error(self, request, client_address):
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append((self.path, self.headers))
        page = self.server.pages.get(self.path, (404, {}, ""))
        if isinstance(page, list):
            page = page.pop(0) if len(page) > 1 else page[0]
        if callable(page) and (page := page(self)) is None:
            return
        status, headers, body = page if isinstance(page, tuple) else (200, {}, page)
        body = body.encode() if isinstance(body, str) else body
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    do_CONNECT = do_GET

    def log_message(self, *_):
        pass


class Network:
    """The only names that resolve are those in `names`, and the only sockets that connect are those of `sites`."""

    def __init__(self):
        self.sites, self.names, self.strays = [], {}, []

    def start(self, address="127.0.0.1", tls=None):
        site = Site(address)
        if tls:
            site.socket = tls.wrap_socket(site.socket, server_side=True)
        threading.Thread(target=site.serve_forever, args=(0.01,), daemon=True).start()
        self.sites.append(site)
        return site

    def getaddrinfo(self, host, port, *_, **__):
        """A name with several answers gives them in turn."""
        host = host.decode() if isinstance(host, bytes) else host
        answers = self.names.get(host, [host] if host in ("127.0.0.1", "127.0.0.2") else None)
        if not answers:
            raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")
        answer = answers.pop(0) if len(answers) > 1 else answers[0]
        return [(socket.AF_INET, socket.SOCK_STREAM, 6, "", (address, port or 0)) for address in answer.split()]


@pytest.fixture(autouse=True)
def network(monkeypatch):
    made, connect = Network(), socket.socket.connect

    def connect_to_own_site(sock, address):
        if address not in [site.server_address for site in made.sites]:
            made.strays.append(address)
            raise ConnectionRefusedError
        connect(sock, address)

    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("no_proxy", "direct.test")  # With none of the variables set, the system's proxy would apply.
    monkeypatch.setattr(socket, "getaddrinfo", made.getaddrinfo)
    monkeypatch.setattr(socket, "getfqdn", str)
    monkeypatch.setattr(socket.socket, "connect", connect_to_own_site)
    monkeypatch.setattr(fetching, "BACK_OFF_SECONDS", (0, 0))
    yield made
    for site in made.sites:
        site.shutdown()
        site.server_close()
    assert made.strays == []


@pytest.fixture
def site(network):
    return network.start()
