"""Corrections to papers and methods, as rules on the documents that the workspace holds now."""

import re
import unicodedata
from collections import defaultdict
from functools import cached_property
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from extractors.papers.former_ids import former_methods
from extractors.papers.results import Mention, Method, PaperExtraction, PaperSentence
from kg.resolve.anchors import anchored_corrections, anchored_documents
from kg.resolve.corrections import (
    ExcludePaper,
    MentionCorrection,
    MergeMethods,
    RejectMethod,
    RenameMethod,
    SetRelation,
    SplitMethod,
)
from kg.workspace.database import Database


class Step(Struct, frozen=True):
    number: int
    correction: MentionCorrection
    papers: frozenset[str] | None
    """None for every paper."""


class PaperRules(Struct, frozen=True, dict=True):
    excluded: set[str] = set()
    names: dict[str, str] = {}
    steps: dict[str, list[Step]] = {}
    """By the method they start from. A mention passes through them in the order they were made."""

    @cached_property
    def kept(self) -> set[str]:
        """Ids that were renamed or merged into. They keep their mentions when the lexicon gives those another id."""
        return {*self.names, *self._targets(MergeMethods)}

    @cached_property
    def split_off(self) -> set[str]:
        """Ids that a split made. They hold only what it gave them, however other mentions are spelt."""
        return self._targets(SplitMethod)

    def methods_affected_since(self, before: "PaperRules") -> set[str]:
        changed = {id for id in {*self.steps, *before.steps} if self.steps.get(id) != before.steps.get(id)}
        return changed | (self.kept ^ before.kept) | (self.split_off ^ before.split_off)

    def _targets(self, kind: type[MergeMethods | SplitMethod]) -> set[str]:
        corrections = (step.correction for steps in self.steps.values() for step in steps)
        return {correction.into for correction in corrections if isinstance(correction, kind)}


class CorrectedPaper(NamedTuple):
    sentences: tuple[PaperSentence, ...]
    wordings: set[tuple[str, Method]]
    """Each remaining method's id, with what the paper calls it."""
    passed: set[str]
    """Every id that a mention has had on the way: a rule on one of them may change this paper."""


def normal_name(name: str) -> str:
    return re.sub(r"[^\w+]+", "-", unicodedata.normalize("NFKC", name).casefold()).strip("-")


def current_paper_rules(db: Database) -> PaperRules:
    """Those by which the graph was last worked out."""
    return db.recall("paper rules", PaperRules())


def compile_paper_rules(db: Database) -> PaperRules:
    excluded, names, steps = set[str](), {}, defaultdict(list)
    for number, correction, subjects in anchored_corrections(db):
        papers = anchored_documents(db, (anchor for anchors in subjects.values() for anchor in anchors))
        if isinstance(correction, ExcludePaper):
            excluded.update(papers)
        elif isinstance(correction, RenameMethod):
            names[correction.method] = correction.name.strip()
        elif isinstance(correction, MentionCorrection):
            steps[correction.method].append(Step(number, correction, frozenset(papers) if subjects else None))
    return PaperRules(excluded, names, dict(steps))


def correct_paper(paper: str, extraction: PaperExtraction, rules: PaperRules) -> CorrectedPaper:
    methods = {method.id: method for method in extraction.methods}
    former = former_methods(extraction)
    wordings: set[tuple[str, Method]] = set()
    passed: set[str] = set()

    def correct(mention: Mention, text: str) -> Mention | None:
        spelling, wording, last = text[mention.start : mention.end], methods[mention.method], 0
        # A correction may have been made when the lexicon gave this spelling another id.
        earlier = former.get((mention.method, spelling), ())
        passed.update([mention.method, *(method.id for method in earlier)])
        earlier = [method for method in earlier if method.id not in rules.split_off]
        if kept := next((method for method in earlier if method.id in rules.kept), None):
            mention, wording, earlier = replace(mention, method=kept.id), kept, []
        ids = [mention.method, *(method.id for method in earlier)]
        while steps := [step for id in ids for step in rules.steps.get(id, ()) if step.number > last]:
            step = min(steps, key=lambda step: step.number)
            last = step.number
            if step.papers is not None and paper not in step.papers:
                continue
            match step.correction:
                case RejectMethod():
                    return None
                case MergeMethods(into=into):
                    mention, ids = replace(mention, method=into), [into]
                case SetRelation(relation=relation) if mention.relation:
                    mention = replace(mention, relation=relation)
                case SplitMethod(name=name, spellings=spellings, into=into):
                    if not spellings or normal_name(spelling) in map(normal_name, spellings):
                        wording = Method(into, name.strip(), wording.kind)
                        mention, ids = replace(mention, method=into), [into]
            passed.add(mention.method)
        wordings.add((mention.method, wording))
        return mention

    sentences = tuple(
        _with_mentions(sentence, [correct(mention, sentence.text) for mention in sentence.spans])
        if sentence.spans
        else sentence
        for sentence in extraction.sentences
    )
    return CorrectedPaper(sentences, wordings, passed)


def _with_mentions(sentence: PaperSentence, corrected: list[Mention | None]) -> PaperSentence:
    """A sentence in which a relation was turned takes the label that its mentions now call for."""
    mentions = tuple(filter(None, corrected))
    if all(new is None or new.relation == old.relation for old, new in zip(sentence.spans, corrected, strict=True)):
        return replace(sentence, spans=mentions)
    used = any(mention.relation == "uses" for mention in mentions)
    return replace(sentence, spans=mentions, label="usage" if used else "quotation", confidence=1.0)
