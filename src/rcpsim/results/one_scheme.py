"""The finding of a study that has no rivals to rank."""

import math
from collections.abc import Iterator

from rcpsim.results import phrases
from rcpsim.results.contest import Comparison, Side
from rcpsim.results.contrast import contrast
from rcpsim.results.estimate import Estimate
from rcpsim.results.goals import TIME
from rcpsim.results.groups import Flows
from rcpsim.results.numbers import listed, percent
from rcpsim.results.phrases import margin
from rcpsim.results.sides import Kind
from rcpsim.results.variables import point_in_words
from rcpsim.results.words import module_in_words

_MOST_GROUPS_NAMED = 4


def finding_of_one_scheme(comparison: Comparison) -> Iterator[str]:
    lineup = comparison.lineup
    sides = [side for contest in comparison.contests for side in contest.sides if side.scores]
    if not sides:
        yield "no flow finished, so there is no completion time." if lineup.is_timed else "no flow ran."
        return
    last = sides[-1]
    # With several variables, the first one's effect is told at the last values of the others.
    along = [side for contest in comparison.contests if last in contest.sides for side in contest.sides if side.scores]
    point = point_in_words(last.example.run, lineup.conditions)
    at = f"at {point}, " * bool(point)
    if lineup.kind == Kind.SWEEP and along[1:]:
        answer, *details = _trend(along)
        yield from (at + answer, *details)
        where = f"{at or 'at '}{last.name}, "
    else:
        # Rivals come here if only one of them has a result.
        name = f"{'at' if lineup.kind == Kind.SWEEP else 'with'} {last.name}, " * bool(last.name)
        yield at + name + _result(last)
        yield _by_group(last)
        where = ""
    if price := phrases.price(last):
        yield f"{where}{price}."
    if last.unfinished:
        there = "there " * bool(where)
        yield f"the times {there}leave out the {percent(last.unfinished)} of flows that had not finished."
    if len(sides) > len(along):
        low, high = (comparison.goal.amount(extreme(side.score for side in sides)) for extreme in (min, max))
        yield f"over all {len(sides):,} points of the study, {comparison.goal.name} ranged from {low} to {high}."


def _result(side: Side) -> str:
    estimate = Estimate.of(list(side.scores.values()), least=0)
    text = f"{side.goal.name} was {side.goal.amount(estimate.mean)}"
    if estimate.half_width > 0:
        ends = estimate.spread or (estimate.mean - estimate.half_width, estimate.mean + estimate.half_width)
        low, high = (side.goal.amount(end, [estimate.mean]) for end in ends)
        text += f" ({'repetitions ranged from' if estimate.spread else '95% interval'} {low} to {high})"
    ideals = side.values(lambda flows: flows.mean("psAfct"))
    if side.goal == TIME and ideals:
        by = margin(contrast(ideals, side.scores), TIME)
        text += f". That is {by} as the same flows would take under processor sharing, which is ideally fair"
    return f"{text}."


def _by_group(side: Side) -> str:
    groups = side.example.groups
    if len(groups) < 2:
        return ""
    parts = [
        Side(group, side.goal, {seed: Flows(flows.run, [group]) for seed, flows in side.repetitions.items()})
        for group in groups
    ]
    parts = [part for part in parts if part.scores]
    is_many = len(parts) > _MOST_GROUPS_NAMED
    shown = [extreme(parts, key=lambda part: part.score) for extreme in (min, max)] if is_many else parts
    values = (f"{side.goal.amount(part.score)} in {module_in_words(part.name)}" for part in shown)
    return f"it ranged from {' to '.join(values)}." if is_many else f"it was {listed(values)}."


def _trend(sides: list[Side]) -> Iterator[str]:
    """The ends of the sweep are compared, since they were not chosen for their results."""
    first, last, goal = sides[0], sides[-1], sides[0].goal
    change = contrast(first.scores, last.scores)
    start, end = (goal.amount(side.score, [first.score, last.score]) for side in (first, last))
    ends = f"from {start} at {first.name} to {end} at {last.name}"
    if change.tells_apart:
        yield f"{goal.name} {'rose' if change.difference > 0 else 'fell'} {ends}: {margin(change, goal)}."
    else:
        why = f"the difference has a {phrases.interval_of_difference(change, goal)}"
        why = why if change.half_width > 0 else "their results are the same"
        yield f"these runs cannot tell the ends of the sweep apart: {why}."
        yield f"{goal.name} went {ends}."
    for word, extreme in (("lowest", min), ("highest", max)):
        side = extreme(sides, key=lambda side: side.score)
        if not any(math.isclose(side.score, end.score, rel_tol=0.01) for end in (first, last)):
            yield f"it was {word}, {goal.amount(side.score)}, at {side.name}."
    if not change.has_interval:
        yield "one repetition gives no interval, so it cannot say how much of a difference is chance."
