"""Groups reports by occurrence.

Reports are taken in a fixed order, the most definite first. Each joins the group that it is most like, or starts
one. Then each group gets the same chance, now that all are grown. Two groups become one only on their own
evidence, never because a third report is like both.
"""

import math
from collections.abc import Iterable

from extractors.places.gazetteer import CHINA
from kg.resolve.events.index import Index
from kg.resolve.events.keys import offered_keys, sought_keys
from kg.resolve.events.likeness import ENOUGH, likeness
from kg.resolve.events.links import Barriers
from kg.resolve.events.reports import Report
from kg.resolve.events.sketch import Sketch

_CLEAR_LEAD = 1.0
"""By how much the best group must beat the next; a report that could be about either joins neither."""
_FAME, _MOST_FAME = 0.4, 1.0
"""Evidence for each doubling of a group, as most follow-ups are about the disasters that are most reported."""


def merge_reports(reports: Iterable[Report], barriers: Barriers) -> Index[Sketch]:
    groups = Index[Sketch]()
    for report in sorted(reports, key=_turn):
        alone = Sketch.of([report])
        homes = _homes(alone, groups, barriers)
        if len(homes) == 1:
            homes[0].add(report)
            groups.offer(homes[0], offered_keys(report))
        else:
            # A report in doubt offers nothing, or every later one would have a third group to doubt.
            groups.offer(alone, () if homes else offered_keys(report))
    for group in groups:
        if group in groups and len(homes := _homes(group, groups, barriers)) == 1:
            _unite(group, homes[0], groups)
    return groups


def _turn(report: Report) -> tuple[int, int, bool, int, str]:
    if report.storm or report.disaster:
        rank = 0 if report.when else 3
    elif not report.when:
        rank = 4
    else:
        rank = 1 if set(report.site) - {CHINA} and not report.wording.felt else 2
    detail = len("".join(report.site)) + len(report.localities) + len(report.claim.occurrence.counts)
    return rank, report.when or 0, not report.onset, -detail, report.claim.id


def _homes(new: Sketch, groups: Index[Sketch], barriers: Barriers) -> list[Sketch]:
    """The group that it is most like, with any that come close. Those that prove to be one are united first."""
    alikeness, scores = {}, {}
    for group in groups.offering({key for report in new.sample for key in sought_keys(report)}):
        if group is not new and _allowed(new, group, barriers):
            score, fame = likeness(new, group), _FAME * math.log2(len(group.reports))
            if score + min(fame, _MOST_FAME / (1 + group.lasting)) >= ENOUGH:
                alikeness[group], scores[group] = score, score + fame
    if not scores:
        return []
    best, *rivals = sorted(scores, key=scores.__getitem__, reverse=True)
    leader, close = best, []
    for rival in rivals:
        earlier, later = sorted((best, rival), key=lambda group: _turn(group.reports[0]))
        if likeness(later, earlier) >= ENOUGH and _allowed(later, earlier, barriers):
            best = _unite(later, earlier, groups)
        elif scores[leader] - scores[rival] < _CLEAR_LEAD and alikeness[leader] - alikeness[rival] < 2 * _CLEAR_LEAD:
            close.append(rival)
    return [best, *close]


def _unite(group: Sketch, home: Sketch, groups: Index[Sketch]) -> Sketch:
    for report in sorted(group.reports, key=lambda report: report.when or 0):
        home.add(report)
    groups.offer(home, groups.withdraw(group))
    return home


def _allowed(one: Sketch, other: Sketch, barriers: Barriers) -> bool:
    return not barriers.between(one.ids(), other.ids())
