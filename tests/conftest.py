"""Real graph stores. Each server starts once for the whole run, and only if a test asks for it."""

import os
import shutil
import signal

import pytest

from kg.graph import embedded
from kg.graph.store import open_store
from tests.graphs import small_graph
from tests.servers import QUICK_START, Neo4j, missing_tools


def pytest_configure():
    # A shell's background job ignores Ctrl-C, and the commands that the tests interrupt would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _without_skips_in_ci((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _without_skips_in_ci((yield))


def _without_skips_in_ci(report):
    if report.skipped and not hasattr(report, "wasxfail") and os.environ.get("CI", "").lower() in ("true", "1"):
        report.outcome = "failed"
        report.longrepr = f"Under CI a skip is a failure. {report.longrepr[2]}"
    return report


@pytest.fixture(scope="session", autouse=True)
def _isolated(tmp_path_factory):
    """Keeps the developer's own workspace and Neo4j out of the tests, and leaves no embedded store running."""
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith(("NEO4J_", "KG_"))]:
            patch.delenv(name)
        patch.setenv("KG_STORE_HEAP", "384m")
        patch.setenv("ARCADEDB_JVM_ARGS", " ".join(QUICK_START))
        yield
    for address in list(tmp_path_factory.getbasetemp().rglob(f"{embedded.DIRECTORY}/{embedded.ADDRESS_FILE}")):
        embedded.stop(address.parents[1])


@pytest.fixture(scope="session")
def embedded_workspace(tmp_path_factory):
    """A directory whose embedded store stays up between tests."""
    return tmp_path_factory.mktemp("embedded")


@pytest.fixture(scope="session")
def neo4j_server(tmp_path_factory):
    """A running `tests.servers.Neo4j`. A test that stops it must start it again."""
    if missing := missing_tools():
        pytest.skip(f"Neo4j is started with Java 17 and Maven; not found: {', '.join(missing)}")
    server = Neo4j(tmp_path_factory.mktemp("neo4j"))
    server.start()
    yield server
    server.stop()
    shutil.rmtree(server.home / "data")


@pytest.fixture
def neo4j_uri(neo4j_server, monkeypatch):
    """The address of an empty Neo4j, with its password in the environment."""
    monkeypatch.setenv("NEO4J_PASSWORD", neo4j_server.password)
    neo4j_server.wipe()
    return neo4j_server.uri


@pytest.fixture
def embedded_store(embedded_workspace):
    with open_store(embedded_workspace, None) as store:
        store.clear()
        yield store


@pytest.fixture
def neo4j_store(neo4j_uri, tmp_path):
    with open_store(tmp_path, neo4j_uri) as store:
        yield store


@pytest.fixture(params=["embedded", "neo4j"])
def store(request):
    """An empty Store of each kind."""
    return request.getfixturevalue(f"{request.param}_store")


@pytest.fixture
def embedded_filled_store(embedded_workspace):
    """The embedded store with `small_graph`, for a test that only reads."""
    with open_store(embedded_workspace, None) as store:
        yield _filled(store)


@pytest.fixture(params=["embedded", "neo4j"])
def filled_store(request, tmp_path_factory, monkeypatch):
    """A Store of each kind with `small_graph`, for a test that only reads."""
    if request.param == "embedded":
        yield request.getfixturevalue("embedded_filled_store")
        return
    server = request.getfixturevalue("neo4j_server")
    monkeypatch.setenv("NEO4J_PASSWORD", server.password)
    with open_store(tmp_path_factory.getbasetemp() / "filled", server.uri) as store:
        yield _filled(store, wipe=server.wipe)


_FILLED_IDENTITIES = set()


def _filled(store, wipe=None):
    """Filled again only if another test has emptied it since, which changes its identity."""
    if store.identity not in _FILLED_IDENTITIES:
        (wipe or store.clear)()
        store.apply(small_graph())
        _FILLED_IDENTITIES.add(store.identity)
    return store
