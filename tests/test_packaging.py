import platform
from pathlib import Path

import pytest
from hatchling.metadata.core import ProjectMetadata
from hatchling.plugin.manager import PluginManager


@pytest.mark.parametrize(
    ("libc", "system", "machine", "has_store"),
    [
        (("glibc", "2.34"), "linux", "x86_64", True),
        (("glibc", "2.28"), "linux", "x86_64", False),
        (("", ""), "darwin", "arm64", True),
        (("", ""), "darwin", "x86_64", False),
    ],
)
def test_the_embedded_store_is_required_only_where_it_has_a_wheel(monkeypatch, libc, system, machine, has_store):
    monkeypatch.setattr(platform, "libc_ver", lambda: libc)
    required = ProjectMetadata(str(Path(__file__).parents[1]), PluginManager()).core.dependencies_complex.values()
    environment = {"sys_platform": system, "platform_machine": machine}
    names = {each.name for each in required if not each.marker or each.marker.evaluate(environment)}
    assert ("arcadedb-embedded" in names, "neo4j" in names, "torch" in names) == (has_store, True, False)
