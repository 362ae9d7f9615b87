"""Runs Streamlit in this process."""

import os
import socket
import threading
import time
from collections.abc import Callable
from pathlib import Path

from kg.errors import UsageError
from kg.pages.access import ALLOW_CHANGES

_SCRIPT = Path(__file__).with_name("served") / "app.py"
_USUAL_PORTS = range(8501, 8601)
_WILDCARDS = {"0.0.0.0": "127.0.0.1", "::": "::1"}
_POLL_SECONDS = 0.1


def serve(
    workspace: Path, *, host: str, port: int | None, allow_changes: bool, on_ready: Callable[[str], None]
) -> None:
    """Returns when the server is stopped. `on_ready` is given the URL."""
    port = _free_port(host, port)
    os.environ.update({"KG_WORKSPACE": str(workspace), ALLOW_CHANGES: str(int(allow_changes))})
    threading.Thread(target=_await, args=(_WILDCARDS.get(host, host), port, on_ready), daemon=True).start()

    from streamlit.web.cli import main

    options = {
        "server.address": host,
        "server.port": port,
        "server.headless": True,
        "browser.gatherUsageStats": False,
        "logger.level": "warning",
        "logger.hideWelcomeMessage": True,  # To word it, Streamlit may ask another host for our public address.
    }
    main(["run", str(_SCRIPT), *(f"--{name}={value}" for name, value in options.items())], standalone_mode=False)


def _free_port(host: str, wanted: int | None) -> int:
    for port in [wanted] if wanted else _USUAL_PORTS:
        try:
            with socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET):
                return port
        except OSError as error:
            cause = str(error.strerror).partition(" (")[0]
    raise UsageError(f"cannot listen on {host}, port {port}: {cause}. Choose another --port or --host")


def _await(host: str, port: int, on_ready: Callable[[str], None]) -> None:
    while True:
        try:
            socket.create_connection((host, port)).close()
        except OSError:
            time.sleep(_POLL_SECONDS)
        else:
            return on_ready(f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}")
