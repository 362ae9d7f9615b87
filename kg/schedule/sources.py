"""One `[[sources]]` table of `kg.toml`."""

from datetime import UTC, datetime
from pathlib import Path

from msgspec import Struct

from kg.documents import Kind
from kg.schedule.timing import next_cron_time, parse_interval
from kg.urls import is_web_address, without_secrets


class ScheduledSource(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    name: str | None = None
    folder: Path | None = None
    feed: str | None = None
    """It may hold credentials: show `label`."""
    every: str | None = None
    cron: str | None = None
    timezone: str | None = None
    collection: str | None = None
    kind: Kind | None = None

    def __post_init__(self) -> None:
        if (self.folder is None) == (self.feed is None):
            raise ValueError("a source needs either `folder` or `feed`")
        if (self.every is None) == (self.cron is None):
            raise ValueError('a source needs either `every`, such as "15m", or `cron`, such as "0 6 * * *"')
        if self.timezone is not None and self.cron is None:
            raise ValueError("`timezone` goes with `cron`")
        if self.feed is not None and not is_web_address(self.feed):
            raise ValueError("`feed` must be an http or https URL, with any / ? # in its password percent-encoded")
        for field in ("name", "collection"):
            if (value := getattr(self, field)) is not None and not value.strip():
                raise ValueError(f"`{field}` is empty")
        self.time_after(datetime.now(UTC))

    @property
    def label(self) -> str:
        return self.name or (without_secrets(self.feed) if self.feed else str(self.folder))

    @property
    def collections(self) -> list[str]:
        return [self.collection.strip()] if self.collection else []

    def time_after(self, moment: datetime) -> datetime:
        """When the run after one at `moment` is due."""
        if self.cron is not None:
            return next_cron_time(self.cron, self.timezone, moment)
        return moment.astimezone(UTC) + parse_interval(self.every or "")
