"""What a workspace holds, and how its last runs went."""

from msgspec import Struct

from kg.documents import Failure
from kg.ingest.models import Extractors, Models
from kg.resolve.delivery import is_behind
from kg.schedule.history import SourceStatus, source_statuses
from kg.workspace import EMBEDDED, Workspace
from kg.workspace.database import FORMAT, Database
from kg.workspace.migrations import is_upgrading
from kg.workspace.runs import INTERRUPTED, Run, list_failures, list_runs
from kg.workspace.texts import count_outdated_texts


class Holdings(Struct, frozen=True, kw_only=True):
    sources: int = 0
    papers: int = 0
    reports: int = 0
    methods: int = 0
    events: int = 0
    corrections: int = 0


class Status(Struct, frozen=True, kw_only=True):
    workspace: str
    format: int = FORMAT
    store: str
    holds: Holdings = Holdings()
    collections: list[str] = []
    outdated: int = 0
    """Texts that another model or lexicon than today's extracted."""
    writing: bool = False
    graph_behind: bool = False
    last_run: Run | None = None
    failures: list[Failure] = []
    """Those of the last run."""
    sources: list[SourceStatus] = []
    """Those in `kg.toml`."""

    @property
    def healthy(self) -> bool:
        broke_off = self.last_run and self.last_run.error
        lagging = self.graph_behind and not self.writing
        return not (broke_off or self.failures or lagging) and all(source.healthy for source in self.sources)


def count_holdings(db: Database) -> Holdings:
    return Holdings(
        sources=db.value("SELECT count(*) FROM sources"),
        papers=db.value("SELECT count(*) FROM documents WHERE kind = 'paper'"),
        reports=db.value("SELECT count(*) FROM documents WHERE kind = 'report'"),
        methods=db.value("SELECT count(DISTINCT id) FROM needs WHERE label = 'Method'"),
        events=db.value("SELECT count(*) FROM events"),
        corrections=db.value("SELECT count(*) FROM corrections"),
    )


def read_status(workspace: Workspace) -> Status:
    db, extractors = workspace.db, Extractors.using(Models.of(workspace.path))
    with workspace.writing_if_idle() as idle:
        run = next(iter(list_runs(db, limit=1)), None)
        behind = is_behind(db) and not is_upgrading(db)  # That is no fault, and the next query sees to it.
    if run and idle and not run.finished:
        run.error = INTERRUPTED
    return Status(
        workspace=str(workspace.path),
        store=workspace.neo4j or EMBEDDED,
        holds=count_holdings(db),
        collections=db.column("SELECT DISTINCT name FROM collections ORDER BY name"),
        outdated=count_outdated_texts(db, extractors.version),
        writing=not idle,
        graph_behind=behind,
        last_run=run,
        failures=list_failures(db, run.id) if run else [],
        sources=source_statuses(workspace),
    )
