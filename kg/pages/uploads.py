"""An upload is ingested on a thread of its own, so that leaving the page does not interrupt it."""

import logging
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from kg.documents import Failure
from kg.errors import KgError
from kg.ingest.operations import ingest
from kg.ingest.sources import Source
from kg.workspace import Workspace
from kg.workspace.runs import Tally

log = logging.getLogger(__name__)


@dataclass
class Upload:
    files: int
    tally: Tally | None = None
    """None while it waits for another writer."""
    error: str | None = None
    is_over: bool = False


def start_upload(workspace: Path, sources: Sequence[Source], collection: str | None) -> Upload:
    upload = Upload(len(sources))

    def follow(tally: Tally, failure: Failure | None) -> None:
        upload.tally = tally

    def work() -> None:
        try:
            with Workspace.open(workspace) as opened:
                collections = [collection] if collection else []
                upload.tally = ingest(opened, sources, subject="upload", collections=collections, progress=follow).tally
        except Exception as error:  # Nobody else is there to hear of it.
            upload.error = str(error)
            log.warning("An upload failed: %s", error, exc_info=not isinstance(error, KgError))
        finally:
            upload.is_over = True

    threading.Thread(target=work, name="upload", daemon=True).start()
    return upload
