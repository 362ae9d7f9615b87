"""A workspace's optional `kg.toml`."""

import os
from pathlib import Path

import msgspec
from msgspec import Struct

from kg.errors import UsageError
from kg.schedule.sources import ScheduledSource

SETTINGS_FILE = "kg.toml"


class ModelFolders(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Folders written by `kg train`, to use in place of the shipped models."""

    paper: Path | None = None
    tagger: Path | None = None
    classifier: Path | None = None
    facts: Path | None = None


class Settings(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    neo4j: str | None = None
    grobid: str | None = None
    models: ModelFolders = ModelFolders()
    sources: tuple[ScheduledSource, ...] = ()

    def __post_init__(self) -> None:
        labels = [source.label for source in self.sources]
        if repeated := next((label for label in labels if labels.count(label) > 1), None):
            raise ValueError(f"two sources are called {repeated}; give each a `name` of its own")


def load_settings(workspace: Path) -> Settings:
    """Every `Path` in the file is taken from the workspace, unless it is absolute or starts with `~`."""

    def locate(_: type, value: object) -> Path:
        if not isinstance(value, str) or not value.strip():
            raise ValueError("Expected a path")
        return workspace / os.path.expanduser(value)  # noqa: PTH111  # Path's own raises for an unknown user.

    file = workspace / SETTINGS_FILE
    if not file.is_file():
        return Settings()
    try:
        return msgspec.toml.decode(file.read_text("utf-8-sig"), type=Settings, dec_hook=locate)
    except (msgspec.MsgspecError, UnicodeDecodeError) as error:
        raise UsageError(f"{file}: {str(error).replace('`$.', '`')}") from error
