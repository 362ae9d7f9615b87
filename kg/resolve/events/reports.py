"""A report's claim in the terms by which it is matched: its days, its storm, its famous disaster."""

import re
from dataclasses import dataclass
from functools import cached_property

from extractors.places.gazetteer import CHINA, common_place
from extractors.places.mentions import find_mentions
from kg.resolve.claims import ReportClaim
from kg.resolve.events.days import day_of
from kg.resolve.events.famous import is_flare_up, recalled_disaster
from kg.resolve.events.names import Disaster, cyclone_key, cyclones_called, region_called
from kg.resolve.events.places import region_of
from kg.resolve.events.sorts import COVID
from kg.resolve.events.traits import STORM_BORNE, TRAITS
from kg.resolve.events.wording import Wording, read_wording, telling_pairs

_DAY_NAME = re.compile(r"\d+·\d+")
_OPENING = 100


@dataclass
class Report:
    """A claim with its dates parsed and its wording read."""

    claim: ReportClaim
    wording: Wording
    published: int | None
    onset: int | None
    places: tuple[str, ...]
    storm: str | None
    """The key of the first storm that it names: the others are usually comparisons."""
    names: frozenset[str]
    """Flights, ships, mines and volcanoes."""
    day_names: frozenset[str]
    localities: frozenset[str]
    disaster: Disaster | None
    flare_up: bool
    """Whether it tells of a pandemic's return to some provinces, which is an outbreak of its own."""

    @cached_property
    def pairs(self) -> frozenset[str]:
        return telling_pairs(self.wording.text)

    @cached_property
    def headlined(self) -> frozenset[str]:
        """The provinces of its places that its headline names."""
        named = {region_of(id) for mention in find_mentions(self.wording.headline) for id in mention.ids}
        return frozenset(named & set(map(region_of, self.places)) - {CHINA})

    @property
    def site(self) -> tuple[str, ...]:
        """An accident has one site, so several divisions mean that it lies somewhere in what holds them."""
        one_site = not TRAITS[self.claim.hazard].lasting and self.claim.hazard != "earthquake"
        return (holder.id,) if one_site and (holder := common_place(self.places)) else self.places

    @property
    def only_felt(self) -> bool:
        """Whether its places are where a quake was felt. One that gives the magnitude also gives the epicentre."""
        return self.wording.felt and not self.claim.occurrence.magnitude

    @property
    def when(self) -> int | None:
        return self.published or self.onset


def read_report(claim: ReportClaim) -> Report:
    occurrence, wording = claim.occurrence, read_wording(claim)
    published, onset = day_of(claim.published), day_of(occurrence.date)
    places = occurrence.place_ids or ((occurrence.country,) if occurrence.country else ())
    names = [name for name in occurrence.names if not _DAY_NAME.fullmatch(name)]
    storm = None
    if claim.hazard in STORM_BORNE:
        # A round-up of the week's floods may mention a storm in passing.
        opening = wording.text[:_OPENING] if TRAITS[claim.hazard].lasting else wording.headline
        leading = [name for name in names if claim.hazard == "cyclone" or name in opening]
        first = min(leading, key=lambda name: (not cyclones_called(name), name not in wording.headline), default=None)
        storm, names = first and cyclone_key(first), []
    if wording.aftershock or (wording.retrospect and onset and published and published - onset <= 1):
        onset = None  # The day of the aftershock or of the ceremony.
    disaster = recalled_disaster(claim, wording, places, published, onset)
    flare_up = disaster is not None and is_flare_up(disaster, wording, places, published)
    if flare_up:
        disaster, wording = None, wording._replace(sorts=frozenset({COVID}))
    # A report with a day of its own may name another day's disaster for comparison.
    day_names = () if onset and not wording.follow_up else filter(_DAY_NAME.fullmatch, occurrence.names)
    localities = (region.chinese[0] if (region := region_called(name)) else name for name in occurrence.localities)
    return Report(
        claim=claim,
        wording=wording,
        published=published,
        onset=disaster.first if disaster else onset,
        places=places,
        storm=None if disaster else storm,
        names=frozenset(names),
        day_names=frozenset(day_names),
        localities=frozenset(localities),
        disaster=disaster,
        flare_up=flare_up,
    )
