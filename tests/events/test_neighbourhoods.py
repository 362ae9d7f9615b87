"""Properties of resolution, on random claims that are crowded enough to contend for each other."""

from collections import defaultdict
from datetime import date, timedelta
from random import Random

import pytest

from kg.resolve.claims import Links
from kg.resolve.events import counterpart, neighbourhood_keys, resolve_events

PLACES = [(), ("CN",), ("CN-510000",), ("CN-513221",), ("CN-511826",), ("CN-440000", "CN-460000"), ("NP",), ("US",)]
TITLES = [
    "发生事故",
    "救援持续",
    "十周年",
    "再次发生",
    "发生余震",
    "震感强烈",
    "汶川地震灾区",
    "金穗大厦配电室",
    "台风海燕",
    "多地降雨",
    "翠鸟航空致慰问电",
]
NAMES = {"cyclone": ["海燕", "桑迪"], "flood": ["海燕", "1·2"], "air_accident": ["XY123", "ZZ900"], "fire": ["1·2"]}
DAYS = [date(2008, 5, 12), date(2012, 12, 28), date(2020, 5, 25)]
HAZARDS = ["earthquake", "tsunami", "landslide", "explosion", "epidemic", *NAMES]


@pytest.fixture
def crowd(report, paper):
    def claim(random, id):
        def perhaps(*values):
            return random.choice([None, random.choice(values)])

        hazard, places = random.choice(HAZARDS), random.choice(PLACES)
        day = random.choice(DAYS) + timedelta(random.choice([0, 0, 1, 2, 5, 9, 40]))
        if random.random() < 0.2:
            when = perhaps(str(day), str(day)[:7], str(day)[:4])
            return paper(id, hazard, when, *places, name=perhaps("Haiyan", "Sandy", "Wenchuan", "Texas", "Gard"))
        return report(
            id,
            hazard,
            random.choice([None, *[str(day + timedelta(random.choice([0, 1, 3, 400])))] * 5]),
            random.choice(TITLES),
            *places,
            date=perhaps(str(day)),
            names=tuple(filter(None, [perhaps(*NAMES.get(hazard, [None]))])),
            localities=tuple(filter(None, [perhaps("得州", "金穗大厦")])),
            magnitude=perhaps(5.0, 7.8, 8.0) if hazard == "earthquake" else None,
            dead=perhaps(0, 3, 12, 400),
        )

    def build(seed):
        random = Random(seed)
        claims = [claim(random, f"claim {number}") for number in range(120)]
        must, cannot = (tuple(tuple(each.id for each in random.sample(claims, 2)) for _ in range(n)) for n in (3, 60))
        return claims, Links(must=must, cannot=cannot)

    return build


def neighbourhoods(claims, must=()):
    keys = {claim: neighbourhood_keys(each) for claim, each in enumerate(claims)}
    holders = defaultdict(set)
    for claim, each in enumerate(claims):
        keys[claim] |= {f"link {pair}" for pair in must if each.id in pair}
        for key in keys[claim]:
            holders[key].add(claim)
    while keys:
        found = [next(iter(keys))]
        for claim in found:
            found += {other for key in keys.pop(claim) for other in holders.pop(counterpart(key), ())} - set(found)
        yield [claims[claim] for claim in found]


@pytest.mark.parametrize("seed", range(12))
def test_resolving_by_neighbourhoods_in_any_order_equals_resolving_all(crowd, seed):
    claims, links = crowd(seed)
    whole = resolve_events(claims, links)
    Random(seed).shuffle(claims)
    parts = list(neighbourhoods(claims, links.must))
    assert sorted((event for part in parts for event in resolve_events(part, links)), key=lambda e: e.id) == whole
    assert 1 < len(parts) < len(whole) < len(claims)
    assert sorted(id for event in whole for id in event.claims) == sorted(claim.id for claim in claims)
    assert not [pair for pair in links.cannot for event in whole if set(pair) <= set(event.claims)]


def test_years_of_news_from_one_place_are_not_one_neighbourhood(report):
    claims = []
    for week in range(150):
        day = date(2030, 1, 1) + timedelta(weeks=week)
        claims.append(report(f"fire {week}", "fire", str(day), "仓库起火", "CN-110105", date=str(day)))
        claims.append(report(f"quake {week}", "earthquake", str(day), "发生地震", "JP", date=str(day), magnitude=5.0))
        if 5 <= day.month <= 9:
            claims.append(report(f"flood {week}", "flood", str(day), "暴雨持续", "CN-430000"))
    one_rainy_season = 23
    assert max(map(len, neighbourhoods(claims))) <= one_rainy_season


def test_a_day_name_and_a_follow_up_chain_no_decades_together(report):
    claims = []
    for year in range(2030, 2060, 5):
        day = f"{year}-08-12"
        claims.append(report(f"fire {year}", "fire", day, "仓库起火", "CN-110105", date=day))
        claims.append(report(f"inquiry {year}", "fire", f"{year}-10-01", "火灾调查", "CN-110105", names=("8·12",)))
    assert set(map(len, neighbourhoods(claims))) == {2}
