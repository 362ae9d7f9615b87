"""Chooses, for each kind of count, the report's latest total."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import get_args

from extractors.places.gazetteer import contains
from extractors.reports.facts.features import HEADLINE_REACH, family, held, pairs, report_traits, words_around
from extractors.reports.facts.figures import Figure
from extractors.reports.facts.lines import Line, title_text
from extractors.reports.facts.patterns import any_of
from extractors.reports.facts.ranker import MAX_CLUES, SAME, Clue, Option, Question, Ranker
from extractors.reports.facts.tallies import GRADE, Tally
from extractors.reports.facts.whereabouts import Whereabouts
from extractors.reports.results import Count, CountName

TOLLS: tuple[CountName, ...] = ("dead", "injured", "missing")
"""The counts that a ranker chooses. No labels exist for the others."""

ADDEND, ROUNDED, SMALLER, LARGER, UNWANTED = range(SAME + 1, SAME + 6)
"""How a figure stands to an option. The last is for the option that the report gives no such toll."""

ROUNDING = 1.15
"""An inexact figure within this factor of another is the same figure, rounded."""

_SEVERAL = any_of("[两三多数]起 [两多]地 [两多]国 接连 连环 连续 系列")
# The cues that bar a figure from being a toll, a part of a sum, or one of the other counts.
_NO_OPTION = frozenset({"graded_part", "since_dead", "since_found", "beyond_the_outbreak", "of_a_famous_quake"})
_NO_ADDEND = _NO_OPTION - {"graded_part"} | {"background", "of_several", "attackers", "supposed"}
_NO_TOTAL = frozenset({"background", "supposed", "increase", "not_all"})


def read_counts(
    tallies: Mapping[str, Sequence[Tally]], lines: Sequence[Line], hazard: str, where: Whereabouts, ranker: Ranker
) -> dict[CountName, Count]:
    counts = {}
    for name in get_args(CountName):
        if not (found := tallies.get(name)):
            continue
        chosen = _ranked(found, ask_toll(name, tallies, lines, hazard), ranker) if name in TOLLS else _largest(found)
        if chosen:
            counts[name] = _count(chosen, partial=family(hazard) != "spot" and _is_partial(chosen, found, where))
    return counts


def ask_toll(name: str, tallies: Mapping[str, Sequence[Tally]], lines: Sequence[Line], hazard: str) -> Question[int]:
    found = tallies.get(name, ())[:MAX_CLUES]
    figures = [tally.figure for tally in found]
    stated = [figure.value for figure in figures if figure.voice == "stated"]
    plain = [figure.value for figure, cues, _ in found if "plain" in cues]
    headed = {figure.value for figure in figures if not figure.line.rank and figure.voice != "described"}
    title = title_text(lines)
    story = {name} | held(several_headed=_SEVERAL.search(title), toll_headed=headed, any_stated=stated)
    headline = pairs(title[:HEADLINE_REACH])
    clues = []
    for figure, own, _ in found:
        cues = own | held(
            headed=figure.line.rank and figure.value in headed,
            largest=figure.value == max(stated, default=None),
            largest_plain=figure.value == max(plain, default=None),
            first_stated=stated and figure.value == stated[0],
            repeated=stated.count(figure.value) > 1,
        )
        words = words_around(figure.line.text, figure.start, figure.end)
        if figure.voice in ("loose", "described"):
            # Only its context says whether such a figure is a toll at all.
            words |= {f"{name} {figure.voice} {bag}": each for bag, each in words.items()}
        own_words = {"figure": pairs(figure.words), figure.voice: (*cues, *story, hazard)}
        clues.append(Clue(cues, words | own_words | {"headline": headline, name: cues, family(hazard): cues}))

    sums = dict(_sums(found))
    options = [Option[int](None, [UNWANTED] * len(found), {"is_none": 1})]
    dead = [tally.figure.value for tally in tallies.get("dead", ()) if tally.figure.voice == "stated"]
    given = {figure.value for figure, cues, _ in found if figure.value and cues.isdisjoint(_NO_OPTION)}
    for value in sorted(given | sums.keys()):
        addends = [figures[n] for n in sums.get(value, ())]
        relations = [ADDEND if figure in addends else _relation(figure, value) for figure in figures]
        traits = {
            "size": math.log10(value),
            "over_first": math.log10(value / max(stated[0], 1)) if stated else 0,
            "over_headline": math.log10(value / max(*headed, 1)) if headed else 0,
            "over_dead": math.log10(value / max(*dead, 1)) if dead else 0,
            "first_given": relations.index(SAME) if SAME in relations else MAX_CLUES,
            "is_sum": bool(addends),
            "added_scenes": len({found[n].scene for n in sums.get(value, ())} - {None}),
            "added_lines": len({figure.line for figure in addends}),
            "completes": len(addends) == 2 and _complete_each_other(*addends),
        }
        options.append(Option(value, relations, traits))
    shared = {"any_dead": bool(dead), "values": len(set(stated))}
    return Question(clues, options, report_traits(lines, hazard) | dict.fromkeys(story, 1) | shared)


def _relation(figure: Figure, value: int) -> int:
    if figure.value == value:
        return SAME
    if figure.precision != "exact" and value / ROUNDING <= figure.value <= value * ROUNDING:
        return ROUNDED
    return SMALLER if figure.value < value else LARGER


def _sums(tallies: Sequence[Tally]) -> Iterator[tuple[int, Sequence[int]]]:
    """Totals that the report may leave to its reader, with the numbers of their figures."""
    plain = {
        n: tally.figure
        for n, tally in enumerate(tallies)
        if tally.figure.voice == "stated" and tally.figure.value and tally.cues.isdisjoint(_NO_ADDEND)
    }
    by_line: dict[Line, list[int]] = {}
    for n, figure in plain.items():
        by_line.setdefault(figure.line, []).append(n)
    tops = (max(numbers, key=lambda n: plain[n].value) for line, numbers in by_line.items() if line.rank)
    distinct: list[int] = []
    for n in tops:
        # An equal figure is a repeat unless it is given for another place.
        scenes = {tallies[earlier].scene for earlier in distinct if plain[earlier].value == plain[n].value}
        if not scenes or (tallies[n].scene and scenes.isdisjoint({None, tallies[n].scene})):
            distinct.append(n)
    neighbours = (pair for numbers in (distinct, *by_line.values()) for pair in pairwise(numbers))
    for group in (distinct, *by_line.values(), *neighbours):
        if len(group) > 1:
            yield sum(plain[n].value for n in group), group


def _complete_each_other(first: Figure, second: Figure) -> bool:
    """1人重伤、4人轻伤, and 2人当场死亡，1人送医后不治."""
    grades, others = set(GRADE.findall(first.words)), GRADE.findall(second.words)
    return bool(grades and others and grades.isdisjoint(others)) or "当场" in first.before + first.words


def _ranked(tallies: Sequence[Tally], question: Question[int], ranker: Ranker) -> list[Figure]:
    """The one figure that gives the toll, or those that add up to it."""
    choice = ranker.choose(question)
    same = [tallies[n].figure for n in choice.clues(SAME)]
    if plain := [figure for figure in same if figure.voice not in ("loose", "described")]:
        return [min(plain, key=lambda figure: figure.line.rank == 0)]
    return [tallies[n].figure for n in choice.clues(ADDEND)] or same[:1]


def _largest(tallies: Sequence[Tally]) -> list[Figure]:
    """Such counts only rise, so the largest is the latest."""
    totals = [figure for figure, cues, _ in tallies if figure.voice == "stated" and cues.isdisjoint(_NO_TOTAL)]
    return [max(totals, key=lambda figure: (figure.value, figure.line.rank > 0))] if totals else []


def _count(figures: Sequence[Figure], *, partial: bool) -> Count:
    top = max(figures, key=lambda figure: figure.value)
    # Other places or incidents may have tolls that the report leaves out.
    apart = any(figure.line is not top.line for figure in figures)
    least_exact = min(figures, key=lambda figure: figure.precision == "exact").precision
    total = sum(figure.value for figure in figures)
    return Count(total, "at_least" if apart else least_exact, top.line.sentence, partial)


def _is_partial(chosen: Sequence[Figure], tallies: Sequence[Tally], where: Whereabouts) -> bool:
    figure, *others = chosen
    if others or any(not other.line.rank and other.value == figure.value for other, *_ in tallies):
        return False
    scene = next(tally.scene for tally in tallies if tally.figure is figure)
    return scene is not None and not all(contains(scene, id) for id in where.ids)
