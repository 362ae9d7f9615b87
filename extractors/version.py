"""Where the shipped models lie, and which extraction a document has had."""

import hashlib
from pathlib import Path
from typing import Literal

_PACKAGE = Path(__file__).parent
WEIGHTS = _PACKAGE / "weights"

_REVISION = 2
"""Raised when a change to the rules makes stored extractions worth repeating."""

_SHIPPED = {
    "paper": (WEIGHTS / "paper", _PACKAGE / "papers" / "lexicon.csv"),
    "report": (WEIGHTS / "tagger", WEIGHTS / "classifier", WEIGHTS / "facts"),
}
_NOTES = ("README.md", "training.json")
"""These lie beside a model, and change nothing that it finds."""


def extraction_version(kind: Literal["paper", "report"], *user_files: Path) -> str:
    """Changes with the rules, the weights and the user's own models and lexicons. Loads no model."""
    digest = hashlib.sha256()
    for path in (*_SHIPPED[kind], *user_files):
        for file in sorted(path.glob("*")) if path.is_dir() else [path]:
            if file.is_file() and file.name not in _NOTES:
                digest.update(file.read_bytes())
    return f"{_REVISION}-{digest.hexdigest()[:12]}"
