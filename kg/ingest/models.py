"""Which models and lexicon extract, and the extractors that one process has loaded."""

from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Self

from msgspec import Struct
from msgspec.structs import asdict

from extractors.version import extraction_version
from kg.documents import Kind
from kg.errors import UsageError
from kg.settings import SETTINGS_FILE, load_settings
from kg.workspace.texts import Extraction, Text

if TYPE_CHECKING:
    from extractors.papers.extractor import PaperExtractor
    from extractors.reports.extractor import ReportExtractor

LEXICON_FILE = "lexicon.csv"


class Models(Struct, frozen=True, kw_only=True):
    """None stands for what is shipped."""

    paper: Path | None = None
    lexicon: Path | None = None
    tagger: Path | None = None
    classifier: Path | None = None
    facts: Path | None = None

    @classmethod
    def of(cls, workspace: Path) -> Self:
        folders = asdict(load_settings(workspace).models)
        for name, folder in folders.items():
            if folder and not folder.is_dir():
                raise UsageError(f"{workspace / SETTINGS_FILE}: models.{name} names {folder}, which is not a folder")
        lexicon = workspace / LEXICON_FILE
        return cls(**folders, lexicon=lexicon if lexicon.is_file() else None)

    @property
    def lexicons(self) -> list[Path]:
        return [self.lexicon] if self.lexicon else []


class Extractors(Struct, frozen=True):
    """Models as they were when a run began: a long-lived process loads them anew once their files have changed."""

    models: Models
    paper_version: str
    report_version: str

    @classmethod
    def using(cls, models: Models) -> Self:
        return cls(
            models,
            extraction_version("paper", *filter(None, (models.paper, models.lexicon))),
            extraction_version("report", *filter(None, (models.tagger, models.classifier, models.facts))),
        )

    def version(self, kind: Kind) -> str:
        return self.paper_version if kind == "paper" else self.report_version

    def extract(self, text: Text) -> Extraction:
        if text.kind == "paper":
            return _load_paper_extractor(self).extract(text.title, text.sections, text.year)
        return _load_report_extractor(self).extract(text.title, text.sections, text.date)

    def load(self, kind: Kind) -> None:
        try:
            (_load_paper_extractor if kind == "paper" else _load_report_extractor)(self)
        except Exception as error:  # ONNX Runtime and tokenizers raise plain exceptions.
            raise UsageError(f"cannot load the models for {kind}s: {error}") from error


@lru_cache(maxsize=1)
def _load_paper_extractor(extractors: Extractors) -> "PaperExtractor":
    from extractors.papers.extractor import PaperExtractor

    return PaperExtractor(model=extractors.models.paper, lexicons=extractors.models.lexicons)


@lru_cache(maxsize=1)
def _load_report_extractor(extractors: Extractors) -> "ReportExtractor":
    from extractors.reports.extractor import ReportExtractor

    models = extractors.models
    return ReportExtractor(tagger=models.tagger, classifier=models.classifier, facts=models.facts)
