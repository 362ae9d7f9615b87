"""Turns claims into Events: one for each real occurrence, whatever the order of the claims."""

from collections.abc import Sequence

from kg.resolve.claims import Claim, Event, Links, PaperClaim, ReportClaim
from kg.resolve.events.consensus import describe
from kg.resolve.events.joining import join_papers
from kg.resolve.events.keys import offered_keys, sought_keys
from kg.resolve.events.links import Barriers, with_links
from kg.resolve.events.merging import merge_reports
from kg.resolve.events.reports import Report, read_report
from kg.resolve.events.studies import Study, interpret, news_keys, paper_keys

_OFFERED, _SOUGHT = "+", "?"


def neighbourhood_keys(claim: Claim) -> frozenset[str]:
    """Two claims are neighbours when one has the `counterpart` of a key of the other.

    Claims that no chain of neighbours and must-links joins have no effect on each other's Events.
    """
    if isinstance(claim, ReportClaim):
        report = read_report(claim)
        offered, sought = offered_keys(report), sought_keys(report)
    else:
        study = interpret(claim)
        offered = paper_keys(study)
        sought = offered | news_keys(study)
    return frozenset({*(_OFFERED + key for key in offered), *(_SOUGHT + key for key in sought)})


def counterpart(key: str) -> str:
    """The sought form of an offered key, and the other way round. A key of any other origin is its own."""
    return {_OFFERED: _SOUGHT, _SOUGHT: _OFFERED}.get(key[0], key[0]) + key[1:]


def resolve_events(claims: Sequence[Claim], links: Links) -> list[Event]:
    """Every claim is part of exactly one of the Events, which come in the order of their ids."""
    reports, studies = _read(claims)
    barriers = Barriers(links.cannot)
    groups = join_papers(studies.values(), merge_reports(reports.values(), barriers), barriers)
    events = [
        describe([reports[id] for id in ids if id in reports], [studies[id] for id in ids if id in studies])
        for ids in with_links(groups, links)
    ]
    return sorted(events, key=lambda event: event.id)


def describe_claims(claims: Sequence[Claim]) -> Event:
    """The Event that these claims would make by themselves, taken as being of one occurrence."""
    reports, studies = _read(claims)
    return describe(list(reports.values()), list(studies.values()))


def _read(claims: Sequence[Claim]) -> tuple[dict[str, Report], dict[str, Study]]:
    reports = {claim.id: read_report(claim) for claim in claims if isinstance(claim, ReportClaim)}
    return reports, {claim.id: interpret(claim) for claim in claims if isinstance(claim, PaperClaim)}
