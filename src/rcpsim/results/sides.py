"""Finds what a study compares: which flows stand against which, and under what conditions."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from rcpsim.results.data import RunResults
from rcpsim.results.groups import Flows, by_protocol
from rcpsim.results.variables import Variable, point_in_words, variables_of
from rcpsim.results.words import label_of


class Kind(Enum):
    # Runs that differ in their scheme, or in their folder.
    RIVALS = auto()
    # The protocols of one run.
    NEIGHBOURS = auto()
    # One scheme, at each point of a sweep.
    SWEEP = auto()
    ALONE = auto()


@dataclass(frozen=True)
class Lineup:
    kind: Kind
    # Whether the flows end, so that their times count. Otherwise their rates do.
    is_timed: bool
    # The variables that the sides of one contest have alike.
    conditions: list[Variable]
    # The sides that a run has, by their names.
    sides_of: Callable[[RunResults], dict[str, list[str]]]


def lineup_of(runs: Sequence[RunResults]) -> Lineup:
    variables = [each for each in variables_of(runs) if len({each.value(run) for run in runs}) > 1]
    every = list(dict.fromkeys(group for run in runs for group in run.groups))
    ending = {group for run in runs for group in run.groups if Flows(run, [group]).started}

    def across_runs(
        kind: Kind, groups: list[str], conditions: list[Variable], name: Callable[[RunResults], str]
    ) -> Lineup:
        # Flows that end are the ones to watch, and long-lived ones beside them are their background.
        counted = {group for group in groups if group in ending} or set(groups)
        return Lineup(
            kind, counted <= ending, conditions, lambda run: {name(run): [g for g in run.groups if g in counted]}
        )

    if len({run.folder for run in runs}) > 1:
        return across_runs(Kind.RIVALS, every, variables, lambda run: f"“{run.folder}”")
    if choosers := _scheme_variables(runs, variables):
        changed = [group for group in every if len({run.protocol_of(group) for run in runs if group in run.groups}) > 1]
        names = _scheme_names(runs, choosers, changed or every)
        conditions = [variable for variable in variables if variable not in choosers]
        return across_runs(Kind.RIVALS, changed or every, conditions, lambda run: names[_values(run, choosers)])
    is_timed = bool(ending)

    def neighbours(run: RunResults) -> dict[str, list[str]]:
        groups = (group for group in run.groups if (group in ending) == is_timed)
        return {label_of("protocol", name): own for name, own in by_protocol(run, groups).items()}

    if any(len(neighbours(run)) > 1 for run in runs):
        return Lineup(Kind.NEIGHBOURS, is_timed, variables, neighbours)
    # Values in words are alternatives, such as two schedulers. Numbers are a sweep.
    in_words = [each for each in variables if not all(map(each.is_number, runs))]
    main = (in_words or variables)[:1]
    others = [each for each in variables if not _determines(runs, main, each.value)]
    if in_words:
        return across_runs(Kind.RIVALS, every, others, lambda run: f"“{point_in_words(run, main)}”")
    return across_runs(Kind.SWEEP if main else Kind.ALONE, every, others, lambda run: point_in_words(run, main))


def _values(run: RunResults, variables: Iterable[Variable]) -> tuple[str, ...]:
    return tuple(variable.value(run) for variable in variables)


def _determines(runs: Sequence[RunResults], variables: list[Variable], trait: Callable[[RunResults], Hashable]) -> bool:
    traits: dict[tuple[str, ...], set[Hashable]] = defaultdict(set)
    for run in runs:
        traits[_values(run, variables)].add(trait(run))
    return all(len(found) == 1 for found in traits.values())


def _devices(run: RunResults) -> frozenset[str]:
    """The types of the edges, and of the queues that data passes."""
    queues = {f"{run.links[link].interface}.queue" for route in run.routes.values() for link in route}
    modules = [*queues, *(f"{group}.edge" for group in run.groups)]
    return frozenset(filter(None, map(run.type_of, modules)))


def _scheme_variables(runs: Sequence[RunResults], variables: list[Variable]) -> list[Variable]:
    """Those that change a protocol, a queue's type or an edge's, and those that go in step with them."""
    points = list({_values(run, variables): run for run in runs}.values())
    schemes = {id(run): (frozenset(map(run.protocol_of, run.groups)), _devices(run)) for run in points}

    def chooses(variable: Variable) -> bool:
        in_step = [other for other in variables if _determines(points, [variable], other.value)]
        return not _determines(points, [v for v in variables if v not in in_step], lambda run: schemes[id(run)])

    choosers = list(filter(chooses, variables))
    return [each for each in variables if choosers and _determines(points, choosers, each.value)]


def _scheme_names(
    runs: Sequence[RunResults], choosers: list[Variable], groups: list[str]
) -> dict[tuple[str, ...], str]:
    """By the choosers' values. Each scheme gets the shortest name that no other has."""
    examples = {_values(run, choosers): run for run in runs}
    common = frozenset.intersection(*map(_devices, examples.values()))
    has_rivals = len({tuple(map(run.protocol_of, groups)) for run in examples.values()}) > 1
    telling = [each for each in choosers if len({each.value(run) for run in runs}) == len(examples)][:1] or choosers

    def choices(run: RunResults) -> list[str]:
        protocols = "/".join(
            label_of("protocol", name) for name in by_protocol(run, (g for g in run.groups if g in groups))
        )
        own = _devices(run) - common or (frozenset() if has_rivals else common)
        devices = sorted(label_of("type", name) for name in own - {"NoEdge"} or own)
        named = " + ".join([protocols] * (has_rivals or not devices) + devices)
        return [protocols, named, f"“{point_in_words(run, telling)}”"]

    options = {values: choices(run) for values, run in examples.items()}
    uses = [Counter(level) for level in zip(*options.values(), strict=True)]
    return {
        values: next((name for name, used in zip(names, uses, strict=True) if used[name] == 1), names[-1])
        for values, names in options.items()
    }
