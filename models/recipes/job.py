"""What one call of `kg train` asks for."""

from pathlib import Path

from msgspec import Struct

from extractors.reports.granularity import Granularity


class Job(Struct, frozen=True, kw_only=True):
    """None leaves a setting to the recipe."""

    recipe: str = ""
    """Its name, for a module that trains several."""
    data: tuple[Path, ...]
    output: Path
    """The folder for the exported model."""
    unlabelled: tuple[Path, ...] = ()
    labels: tuple[Path, ...] = ()
    """Stand-off labels on the unlabelled files."""
    epochs: int | None = None
    encoder: str | None = None
    layers: int | None = None
    length: int | None = None
    """How many characters of a report's opening the network reads."""
    teacher: Path | None = None
    parser: str | None = None
    granularity: Granularity | None = None
    """Of the parser's chunks. None mixes them all."""
    type_weight: float | None = None
    """Of the trigger types' loss, beside the tags'."""
    learning_rate: float | None = None
    """Of the pretrained encoder, or of the whole network if it has none."""
    seed: int = 0

    @property
    def checkpoints(self) -> Path:
        return self.output / ".kg-checkpoints"
