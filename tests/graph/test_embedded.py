"""The life of the owner process."""

import importlib.util
import shutil
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from unittest.mock import Mock

import psutil
import pytest
from filelock import FileLock
from neo4j.exceptions import DriverError

from kg.errors import StoreError
from kg.graph import embedded
from kg.graph.store import Store, open_store
from tests.graphs import small_graph


def owners(workspace):
    children = [child for child in psutil.Process().children() if child.status() != psutil.STATUS_ZOMBIE]
    return [child for child in children if child.cwd() == str(workspace / embedded.DIRECTORY)]


def test_it_is_private_and_detached(embedded_store, embedded_workspace):
    (owner,) = owners(embedded_workspace)
    listening = [socket.laddr.ip for socket in owner.net_connections() if socket.status == psutil.CONN_LISTEN]
    assert {address.removeprefix("::ffff:") for address in listening} == {"127.0.0.1"}
    assert "-P" in owner.cmdline()
    directory = embedded_workspace / embedded.DIRECTORY
    assert stat.S_IMODE(directory.stat().st_mode) == 0o700
    assert stat.S_IMODE((directory / embedded.ADDRESS_FILE).stat().st_mode) == 0o600


def test_a_client_outlives_a_killed_owner_and_loses_nothing(embedded_store, embedded_workspace):
    embedded_store.apply(small_graph())
    before = embedded_store.identity, embedded_store.dump()
    (owner,) = owners(embedded_workspace)
    owner.kill()
    assert embedded_store.query("MATCH (p:Paper {id: 'p1'}) RETURN p.year").rows == [(2022,)]
    assert (embedded_store.identity, embedded_store.dump()) == before


def test_clients_that_start_at_once_share_one_owner_until_it_is_stopped(tmp_path):
    with ThreadPoolExecutor() as pool:
        assert len(set(pool.map(embedded.start, [tmp_path] * 4))) == 1
    assert embedded.stop(tmp_path)
    assert not embedded.stop(tmp_path)


def test_an_idle_owner_exits(tmp_path, monkeypatch):
    monkeypatch.setenv("KG_STORE_IDLE", "0.5")
    embedded.start(tmp_path)
    with FileLock(tmp_path / embedded.DIRECTORY / embedded.OWNER_LOCK, timeout=60):
        assert embedded.read_address(tmp_path / embedded.DIRECTORY) is None


def test_an_owner_whose_workspace_is_deleted_exits_and_writes_nothing_back(tmp_path):
    workspace = tmp_path / "工作 区"
    embedded.start(workspace)
    (owner,) = owners(workspace)
    shutil.rmtree(workspace)
    owner.wait(timeout=60)
    assert not workspace.exists()


def test_an_owner_that_cannot_start_is_one_line(tmp_path, monkeypatch):
    monkeypatch.setenv("KG_STORE_HEAP", "plenty")
    with pytest.raises(StoreError, match=r"\AThe embedded store could not start: .*owner\.log\)\Z"):
        open_store(tmp_path, None)


def test_without_the_wheel_the_message_points_to_neo4j(tmp_path, monkeypatch):
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: None)
    with pytest.raises(StoreError, match="--neo4j"):
        open_store(tmp_path, None)


def test_a_query_that_meets_a_deletion_is_asked_again():
    server = Mock()
    server.read.side_effect = [DriverError("Record #21:323792 not found"), nullcontext((["n"], [(1,)]))]
    assert Store(server).query("RETURN 1 AS n").rows == [(1,)]
