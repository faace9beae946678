"""What a study simulated, in sentences."""

import math
from collections.abc import Iterable, Sequence

from rcpsim.results.data import RunResults, in_base_unit, plain
from rcpsim.results.groups import Flows
from rcpsim.results.numbers import as_set, counted, listed, trimmed
from rcpsim.results.variables import Variable, variables_of
from rcpsim.results.words import capitalized, label_of, uncapitalized, word_for

_MOST_SPELLED_OUT = 8


def setting(runs: Sequence[RunResults]) -> list[str]:
    """`runs` are those of one study."""
    variables = variables_of(runs)
    points = list({(run.folder, *(each.value(run) for each in variables)): run for run in runs}.values())
    protocols = list(dict.fromkeys(run.protocol_of(group) for run in points for group in run.groups))
    sweeps = [text for variable in variables if (text := _sweep(variable, points, protocols))]
    lengths = span((in_base_unit(run.settings.get("sim-time-limit", ""))[0] for run in points), "s")
    lines = [
        f"the study sends {_traffic(points)} {_network(points)}." * bool(protocols),
        f"the senders use {_senders(protocols)}." * bool(protocols),
        counted(len(runs), "run")
        + f" of {lengths}" * bool(lengths)
        + (f" vary {listed(sweeps)}." if sweeps else f" {'were' if runs[1:] else 'was'} made."),
    ]
    return [capitalized(line) for line in lines if line]


def span(values: Iterable[float], unit: str = "") -> str:
    """Such as "2 Mbit/s", or "10 ms to 1 s". Empty if none is known."""
    known = [value for value in values if math.isfinite(value)]
    return listed((as_set(extreme(known), unit) for extreme in (min, max)), "to") if known else ""


def _senders(protocols: Sequence[str]) -> str:
    if len(protocols) > _MOST_SPELLED_OUT:
        return f"{len(protocols)} protocols"
    return "; ".join(map(_spelled_out, protocols)).replace("; ", "; and ", len(protocols) == 2)


def _spelled_out(protocol: str) -> str:
    word = word_for("protocol", protocol)
    return f"{word.label}, {word.meaning}" if word else f"the protocol {protocol}"


def _sweep(variable: Variable, points: Sequence[RunResults], protocols: Sequence[str]) -> str:
    shown = list(dict.fromkeys(variable.shown(run) for run in points))
    thing, _, unit = uncapitalized(variable.label).partition(", ")
    if len(shown) < 2:
        return ""
    if set(shown) <= {label_of("protocol", name) for name in protocols}:
        return f"the {thing}"
    numbers = [in_base_unit(run.variables.get(variable.name, "")) for run in points]
    if all(math.isfinite(number) for number, _ in numbers):
        return f"the {thing} from {span((number for number, _ in numbers), numbers[0][1])}{f' ({unit})' * bool(unit)}"
    return f"the {thing} ({listed(shown, 'or', most=5)})"


def _network(points: Sequence[RunResults]) -> str:
    is_testbed = all(run.nodes for run in points)
    counts, rates, trips, losses = [], [], [], []
    for run in points:
        crossed = [run.links[number] for number in {number for route in run.routes.values() for number in route}]
        shared = [*run.links.values()] if is_testbed else [link for link in crossed if link.interface]
        counts.append(len(shared) // 2 if is_testbed else len({frozenset((k.from_node, k.to_node)) for k in shared}))
        rates += [float(f"{link.datarate:.3g}") if run.has_trace(link) else link.datarate for link in shared]
        losses += [link.loss for link in shared]
        trips += [2 * sum(share * run.links[n].delay for n, share in route.items()) for route in run.routes.values()]
    if not rates:
        return "over its network"
    links = "one link" if set(counts) == {1} else f"{span(counts)} links"
    if is_testbed:
        trips = [float(f"{trip:.3g}") for trip in trips]
    hosts = span(sum(node.tier == 0 for node in run.nodes) for run in points)
    has_more_delay = any(
        run.number_of(g, "flowDelay") != 0 for run in points for g in run.groups if (g, "flowDelay") in run.parameters
    )
    extras = [
        f"a {'mean ' * is_testbed}round trip of {span(trips, 's')}" + " and each flow's own delay" * has_more_delay,
        *[f"random loss of {span(100 * loss for loss in losses)}%"] * any(loss > 0 for loss in losses),
        *["a rate that follows a trace"] * any(run.has_trace(k) for run in points for k in run.links.values()),
        *["changes by a script"] * any(run.is_scripted for run in points),
    ]
    return f"among {hosts} hosts, " * is_testbed + f"over {links} of {span(rates, 'bps')}, with {listed(extras)}"


def _traffic(points: Sequence[RunResults]) -> str:
    def total(name: str) -> list[float]:
        """An incast's loads and concurrent flows are told as its bursts."""
        told = ((run, [g for g in run.groups if name == "numFlows" or not run.is_incast(g)]) for run in points)
        return [sum(value for group in groups if (value := run.number_of(group, name)) > 0) for run, groups in told]

    def texts(name: str, of: str) -> set[str]:
        return {
            plain(run.parameters.get((g, name), "")) for run in points for g in run.groups if run.number_of(g, of) > 0
        }

    def sizes(of: str) -> str:
        if texts("sizeFile", of) != {""}:
            return "with sizes from a file"
        means = (run.number_of(g, "meanSize") for run in points for g in run.groups if run.number_of(g, of) > 0)
        shapes = texts("sizeDistribution", of)
        shape = "" if shapes == {"constant"} else " on average" + ", with a heavy tail" * (shapes == {"pareto"})
        return f"of {span(means)} packets{shape}"

    kinds = []
    if any(long_lived := total("numFlows")):
        kinds.append(f"{span(long_lived)} long-lived flow{'s' * (set(long_lived) != {1})}")
    bursting = [(run, g) for run in points for g in run.groups if run.is_incast(g) and Flows(run, [g]).started]
    if bursting:
        fan_ins = [run.number_of(group, "fanIn") for run, group in bursting]
        senders = f"{span(fan_ins)} sources" if all(fan_ins) else "all sources"
        kinds.append(f"bursts of flows from {senders} to one destination ({sizes('meanSize')})")
    if any(loads := total("load")):
        # Groups on different links have loads that do not add up.
        is_plain = len(set(loads)) == 1 and all(len(run.groups) == 1 for run in points)
        how = "at even intervals" if texts("arrivalDistribution", "load") == {"periodic"} else "at random"
        kinds.append(f"flows that arrive {how} ({sizes('load')}{f'; offered load {trimmed(loads[0], 3)}' * is_plain})")
    if any(concurrent := total("concurrentFlows")):
        kinds.append(f"{span(concurrent)} flow{'s' * (span(concurrent) != '1')} at a time ({sizes('concurrentFlows')})")
    if any(total("webLoad")):
        kinds.append("web sessions")
    if any(plain(run.parameters.get((group, "traceFile"), "")) for run in points for group in run.groups):
        kinds.append("flows from a trace")
    groups = [len(run.groups) for run in points]
    return (listed(kinds) or "no flows") + f", in {span(groups)} groups," * (max(groups) > 1)
