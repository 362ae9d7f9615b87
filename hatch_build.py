"""Requires the embedded store only where it can be installed. Elsewhere hazardgraph works with Neo4j."""

import platform
from typing import Any

from hatchling.metadata.plugin.interface import MetadataHookInterface
from packaging.version import Version

# arcadedb-embedded publishes wheels for these, and no source distribution.
_PLATFORMS = (("linux", "x86_64"), ("linux", "aarch64"), ("darwin", "arm64"), ("win32", "AMD64"))
_OLDEST_GLIBC = Version("2.34")


class Dependencies(MetadataHookInterface):
    def update(self, metadata: dict[str, Any]) -> None:
        """No marker can test glibc, so the machine that builds decides: from a clone or a URL, that is the user's."""
        library, version = platform.libc_ver()
        is_too_old = library == "glibc" and Version(version) < _OLDEST_GLIBC
        marker = " or ".join(
            f"(sys_platform == '{system}' and platform_machine == '{cpu}')" for system, cpu in _PLATFORMS
        )
        store = [] if is_too_old else [f"{requirement}; {marker}" for requirement in self.config["embedded-store"]]
        metadata["dependencies"] = [*self.config["dependencies"], *store]
