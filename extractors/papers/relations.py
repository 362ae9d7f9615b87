"""Whether a paper uses or only quotes each method that a sentence mentions.

The sentence's class decides, unless the wording round a mention denies it or gives it to someone else.
"""

import re
from bisect import bisect_right
from collections.abc import Sequence
from typing import Literal, NamedTuple

from extractors.papers.results import Label, Relation
from extractors.spans import Span, mask_text

_BY_LABEL: dict[Label, Relation | None] = {"usage": "uses", "quotation": "quotes", "other": None}

# Cues are sought in a copy of the sentence in which each mention is a run of this character.
_NAME = "\ue000"
_USE = (
    r"(?:us(?:e[sd]?|ing)|appl(?:y|ie[sd]|ying)|rel(?:y|ie[sd]|ying)|cho(?:ose|se|sen)|r[au]n|opt(?:ed)?"
    r"|(?:employ|adopt|develop|select|implement|perform|conduct|present)(?:s|ed|ing)?"
    r"|(?:utili[sz]|propos|introduc)(?:e[sd]?|ing)|fit(?:ted)?)\b"
)
_STUDIES = (
    r"\b(?:previous|earlier|prior|past|other|existing|most|many|several|some|recent|former|numerous) (?:[\w-]+ ){0,2}"
    r"(?:stud(?:y|ies)|works?|research(?:ers)?|authors|papers|investigations|efforts|assessments|literature)\b"
)
_CITED = (
    r"(?:et al\.?,?(?: ?[(\[][^()\[\]]{1,24}[)\]])?|(?-i:[A-Z])[\w’'-]{1,30} ?[(\[](?:\d{4}[a-z]?|\d{1,3})"
    r"(?:, ?\w{1,5}){0,4}[)\]])"
)
_THIS_PAPER = r"\b(?:this|the present|the current|our) (?:study|paper|work|research|article|analysis|contribution)\b"

# Whose work a clause tells of. "The widely used SWAT" only praises it, so an object ends that cue.
_OWN = re.compile(rf"\b(?:we|here(?:in)?|ours?(?! (?:previous|earlier|prior)))\b|{_THIS_PAPER}", re.IGNORECASE)
_OWN_USE = re.compile(
    rf"(?:\bwe|{_THIS_PAPER}) (?:(?!review|show)\w+ ){{0,2}}{_USE}|\b{_USE} (?:here|in {_THIS_PAPER})", re.IGNORECASE
)
_OTHERS = re.compile(
    rf"{_STUDIES}|\b(?:they|others|who) (?:\w+ )?{_USE}"
    rf"|\b(?:widely|commonly|often|usually|typically|traditionally|frequently|previously|extensively|broadly) "
    rf"(?:been )?{_USE}(?! (?!(?:in|for|to|by|with|as)\b)[\w{_NAME}])"
    rf"|\b(?:was|were|been) (?:\w+ )?{_USE} (?:by|in) (?:[\w’'-]+ ){{0,3}}{_CITED}",
    re.IGNORECASE,
)
_CITED_SUBJECT = re.compile(
    rf"\W*(?:(?:and|but|while|whereas|although|though|however|unlike) )?(?:[\w’'&-]+ ){{0,4}}{_CITED} ?"
    rf"(?:ha(?:s|ve|d) )?(?:\w+ly |also |first )?(?:{_USE}|\w+ed\b|found|built|took)",
    re.IGNORECASE,
)
_CREDIT = re.compile(r"\b(?:of|by|from|in|following|after)\b", re.IGNORECASE)
_USE_VERB = re.compile(rf"\b{_USE}", re.IGNORECASE)
_FINITE_VERB = re.compile(r"\b(?:is|are|was|were|has|have)\b")
_BREAK = re.compile(
    r"[()\[\]]|[,;:]\s|\s(?=(?:whereas|while|whilst|but|although|unlike|and (?:we|here|this|in this)|which|who)\b)"
)
_NEW_CLAUSE = re.compile(r"(?:whereas|while|whilst|but|although|however)\b")
_CONTRAST = re.compile(
    r"\b(?:whereas|unlike|instead|(?:in|by) contrast|contrary to|while|although|but|however)\b", re.IGNORECASE
)
# The authors take over what others did: "..., and we apply it here".
_TAKEN_UP = re.compile(
    rf"\b(?:{_USE}|follow\w*|extend\w*|adapt\w*) (?:it|them|their|his|her|the same"
    rf"|th(?:is|ese|at) (?:method|model|approach|technique)s?)\b"
    r"|\bwhich (?:we|is|was|are|were) (?:also )?(?:us|appl|adopt|employ)"
    r"|\bit (?:is|was) (?:also )?(?:us|appl|adopt|employ|chos|select)"
    r"|\b(?:so do we|as do we|we do the same|we do too)\b|^(?:following|like|as in|similar(?:ly)? to)\b",
    re.IGNORECASE,
)

# A denial reaches forward over one noun phrase or a list of names, or back to its subject.
_DENIAL = re.compile(
    r"\b(?:instead of|rather than|in (?:place|lieu) of|as opposed to|(?<!with and )(?<!with or )without|unlike"
    r"|in contrast (?:to|with)|neither"
    rf"|(?:\w*not|\w+n['’]t|never|no longer|unable to) (?:to |\w+ly )?"
    rf"(?:{_USE}|requir\w+|need\w*|consider\w*|includ\w+|based)"
    rf"|no need (?:for|of|to)|avoid(?:s|ed|ing)?(?= {_USE}| the (?:use|need))|(?:decided|opted) against"
    rf"|(?:used|applied|employed) no"
    rf"|not(?= (?:the |an? )?{_NAME})|no(?= {_NAME}+ (?:\w+ )?(?:was|were|is|are)\b))\b",
    re.IGNORECASE,
)
_LISTED = (
    rf"{_NAME}+[ )]*(?:(?:model|method)s? ?)?(?:\(|/|,? ?(?:and|or|nor) |, (?=(?:{_NAME}+,? ){{1,4}}(?:and|or|nor) ))"
)
_MODIFIER = (
    r"(?!(?:in|for|to|with|by|from|and|but|we|is|are|was|were|using|when|that|which|because|as|of|on)\b)[\w'’-]+[ -]"
)
_DENIED_OBJECT = re.compile(
    rf" (?:(?:(?:the )?(?:use|need) (?:of|for)|{_USE}(?: on)?|resorting to|on|with|by|from) )?(?:{_MODIFIER}){{0,4}}"
    rf"(?:such as |like )?(?:{_LISTED}(?:{_MODIFIER}){{0,2}})*",
    re.IGNORECASE,
)
_DENIED_SUBJECT = re.compile(
    rf"(?:[ ,/()]|{_NAME}|\band\b|\bor\b)*+(?:{_MODIFIER}){{0,2}}"
    rf"(?:(?:was|were|is|are|has|have|had|could|can|will) ?(?:not|n['’]t|never) (?:be |been )?(?:\w+ly )?"
    rf"(?:{_USE}|considered|included|needed|required|available)"
    r"|(?:was|were) (?:rejected|discarded|ruled out))"
)
_LONGEST_DENIAL = 300


class _Clause(NamedTuple):
    start: int
    voice: Literal["own", "others"] | None
    """Whose work it tells of; None when it does not say."""
    acts: bool
    """Whether it says that they use or propose something."""


def relations(text: str, spans: Sequence[Span], label: Label) -> list[Relation | None]:
    """The relation of each span, in the order given."""
    if not spans or (label == "other" and not _OWN_USE.search(text)):
        return [None] * len(spans)
    masked = mask_text(text, ((span.start, span.end) for span in spans), _NAME)
    clauses = _clauses(masked)
    homes = [clauses[bisect_right(clauses, span.start, key=lambda clause: clause.start) - 1] for span in spans]
    denials = [_is_denied(masked, span) for span in spans]
    # The network may class as `other` a sentence that sets the authors' choice against one that they reject.
    voices = {clause.voice for clause in clauses if clause.acts}
    if label == "other" and not ("own" in voices and ("others" in voices or any(denials))):
        return [None] * len(spans)

    # In a usage sentence, what others did may be only the pedigree of what the authors do.
    borrowed = bool(_TAKEN_UP.search(masked)) or (
        all(home.voice == "others" for home in homes)
        and not (_CONTRAST.search(masked) and any(clause.voice == "own" for clause in clauses))
    )
    found: list[Relation | None] = []
    for denied, home in zip(denials, homes, strict=True):
        if denied:
            found.append("quotes" if home.voice == "others" and _is_contrasted(masked, home) else None)
        elif home.voice == "others":
            found.append("uses" if label == "usage" and borrowed else "quotes")
        else:
            found.append("uses" if home.voice == "own" and home.acts else _BY_LABEL[label])
    return found


def _clauses(masked: str) -> list[_Clause]:
    """Pieces between commas and conjunctions. One with no subject or verb of its own continues the one before."""
    starts, depth = [0], 0
    for mark in _BREAK.finditer(masked):
        if mark[0] in "()[]":
            depth = max(0, depth + (1 if mark[0] in "([" else -1))
        elif not depth:
            starts.append(mark.end())
    clauses: list[_Clause] = []
    for start, end in zip(starts, [*starts[1:], len(masked)], strict=True):
        piece = masked[start:end]
        acts = bool(_USE_VERB.search(piece))
        if _OWN.search(piece):
            clauses.append(_Clause(start, "own", bool(_OWN_USE.search(piece))))
        elif _OTHERS.search(piece) or _has_cited_subject(piece):
            clauses.append(_Clause(start, "others", acts))
        elif not clauses or _NEW_CLAUSE.match(piece) or (_FINITE_VERB.search(piece) and not piece.startswith("which")):
            clauses.append(_Clause(start, None, acts))
        else:
            clauses.append(_Clause(start, clauses[-1].voice, acts or clauses[-1].acts))
    return clauses


def _has_cited_subject(piece: str) -> bool:
    """`Lee (2016) applied`, but not `the method of Lee (2016) applied`."""
    subject = _CITED_SUBJECT.match(piece)
    return bool(subject and not _CREDIT.search(subject[0]))


def _is_contrasted(masked: str, clause: _Clause) -> bool:
    """`Unlike earlier studies using X` sets others' use of X apart; it does not deny it."""
    return masked[clause.start :].lower().startswith(("unlike", "in contrast"))


def _is_denied(masked: str, span: Span) -> bool:
    cues = _DENIAL.finditer(masked, max(0, span.start - _LONGEST_DENIAL), span.end + _LONGEST_DENIAL)
    return bool(_DENIED_SUBJECT.match(masked, span.end)) or any(
        (reach := _DENIED_OBJECT.match(masked, cue.end())) and cue.end() < span.start <= reach.end() for cue in cues
    )
