"""A workspace's optional `kg.toml`."""

from pathlib import Path

import msgspec
from msgspec import Struct

from kg.errors import UsageError

SETTINGS_FILE = "kg.toml"


class ModelFolders(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Folders written by `kg train`, to use in place of the shipped models."""

    paper: Path | None = None
    tagger: Path | None = None
    classifier: Path | None = None


class Settings(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    neo4j: str | None = None
    grobid: str | None = None
    models: ModelFolders = ModelFolders()


def load_settings(workspace: Path) -> Settings:
    """Every `Path` in the file is taken from the workspace, unless it is absolute or starts with `~`."""

    def locate(_: type, value: str) -> Path:
        return workspace / Path(value).expanduser()

    file = workspace / SETTINGS_FILE
    if not file.is_file():
        return Settings()
    try:
        return msgspec.toml.decode(file.read_text("utf-8-sig"), type=Settings, dec_hook=locate)
    except (msgspec.MsgspecError, UnicodeDecodeError) as error:
        raise UsageError(f"{file}: {str(error).replace('`$.', '`')}") from error
