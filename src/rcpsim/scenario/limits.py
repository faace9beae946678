"""Refuses a run that could not end, by the work that its values imply. docs/reference/ini-files.md has the limits."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property

from rcpsim.errors import Place, UnsupportedError, UserError
from rcpsim.omnet.config import Run
from rcpsim.omnet.expression import evaluate
from rcpsim.omnet.modules import Module
from rcpsim.omnet.ned import Parameter
from rcpsim.omnet.patterns import last_name
from rcpsim.omnet.values import as_quantity, show
from rcpsim.scenario.chain import Chain
from rcpsim.scenario.changes import Change, Series, in_time, scripted_series
from rcpsim.scenario.library import embedded_library
from rcpsim.scenario.network import Network


@dataclass(frozen=True)
class Limit:
    of: str
    most: float


SAMPLES = Limit("samples", 1e8)
TICKS = Limit("timer events", 1e11)
PACKETS = Limit("packets", 1e12)
FLOWS_AT_ONCE = Limit("flows at once", 1e7)
PACKETS_AT_ONCE = Limit("packets at once", 1e8)

# Events any closer fall on one picosecond, where time stands still.
_MOST_PER_SECOND = 1e12
# The parameters by which a module repeats some work. A floor, such as minUpdateInterval, is none of them.
_PERIOD = re.compile(r"(?!min[A-Z])(\w*(Interval|Period)|timescale|binTime|initialRtt)")
# Heavy tails let a link finish most flows of a lesser overload.
_HOPELESS_LOAD = 2
# In packets. A size file is not read here, so its flows get the benefit of the doubt.
_LARGE_MEAN_SIZE = 1e4
_MANY_DRAWS = 1e9
# In seconds: where the engines stop counting, at 46 days.
_NEVER = 4e6

# A module's parameter that has a part in some work.
Cause = tuple[Module, str]
# Gives a parameter's value at some moment of the script.
Values = Callable[[Module, str], float]


def check_limits(network: Network) -> None:
    if end := network.run.seconds("sim-time-limit"):
        for module in network.modules():
            # On the INET engine, a value that cannot be worked out here must not hide the others.
            for name, parameter in module.type.parameters.items():
                with suppress(UnsupportedError):
                    if _is_period(parameter) and (period := module.number(name)) > 0:
                        _require(_limit_of(name), end / period, end, module, [(module, name)])
        for group in network.groups:
            traffic = _Traffic(network, group, end)
            for check in (traffic.check_arrivals, traffic.check_counts, traffic.check_rates, traffic.check_pauses):
                with suppress(UnsupportedError):
                    check()


def check_periods_elsewhere(run: Run) -> None:
    """Of a network that is no Chain or Testbed, only the plain values given to rcpsim's parameters are known."""
    end = run.seconds("sim-time-limit") or 0
    for entry in run.entries:
        name, period = last_name(entry.key), 0.0
        if name in _names_of_periods() and run.option(entry.key) is entry:
            with suppress(UserError):
                period = as_quantity(evaluate(entry.value)).to("s")
        if period > 0 and (excess := _excess(_limit_of(name), end / period, end)):
            raise UserError(f"with {name} = {entry.value}, a module {excess}", entry.place)


class _Traffic:
    def __init__(self, network: Network, group: Module, end: float) -> None:
        self.network, self.group, self.end = network, group, end

    @cached_property
    def span(self) -> tuple[float, float]:
        """When the group's flows start and stop."""
        start, stop = min(self.group.number("startTime"), self.end), self.group.number("stopTime")
        return start, self.end if stop < 0 else min(max(stop, start), self.end)

    @property
    def seconds(self) -> float:
        return self.span[1] - self.span[0]

    @property
    def packet_bits(self) -> float:
        return 8 * self.group.number("packetLength")

    def check_arrivals(self) -> None:
        group, links = self.group, self.network.load_links(self.group)
        capacity = sum(link.datarate for link in links)
        size = _LARGE_MEAN_SIZE if group.text("sizeFile") else group.number("meanSize")
        size = min(size, group.number("maxSize")) if group.number("maxSize") > 0 else size
        load = group.number("load") + group.number("webLoad")
        causes = [(group, name) for name in sorted(("load", "webLoad"), key=group.number, reverse=True)]
        if load and group.text("arrivalDistribution") == "pareto":
            load *= _haste(group.number("arrivalShape"))
            causes.insert(0 if _haste(group.number("arrivalShape")) > 10 else 2, (group, "arrivalShape"))
        causes.insert(len(causes) if load > _HOPELESS_LOAD else 0, (links[0].holder, "datarate"))
        carried = self.seconds * capacity / self.packet_bits
        if "burstInterval" in group.type.parameters and (interval := group.number("burstInterval")) and carried:
            bursts = self.seconds / interval * self.network.flows_to_an_arrival(group)
            load += bursts * (1 if group.text("sizeFile") else size) / carried
            causes.insert(0, (group, "burstInterval"))
        if load and carried:
            _require(PACKETS, load * carried, self.seconds, group, causes)
            _require(FLOWS_AT_ONCE, (load - _HOPELESS_LOAD) * carried / size, None, group, causes)

    def check_counts(self) -> None:
        group, is_tcp = self.group, "sack" in self.group.child("scheme").type.parameters
        counts = [(group, name) for name in sorted(("numFlows", "concurrentFlows"), key=group.number, reverse=True)]
        most = self._highest(counts)
        largest_burst = most(group, "numFlows") * group.number("initialWindow") * is_tcp
        if self._flows(most) <= FLOWS_AT_ONCE.most and largest_burst <= PACKETS_AT_ONCE.most:
            return
        for _, value, changes in self._stretches(counts):
            _require(FLOWS_AT_ONCE, self._flows(value), None, group, counts, changes)
            burst = value(group, "numFlows") * group.number("initialWindow") * is_tcp
            _require(PACKETS_AT_ONCE, burst, None, group, [(group, "initialWindow"), (group, "numFlows")], changes)

    def check_rates(self) -> None:
        group, scheme = self.group, self.group.child("scheme")
        counts = [(group, "numFlows"), (group, "concurrentFlows")]
        if "needsRate" in scheme.type.properties:
            rates = [(group, "rate")]
        else:
            is_chain = isinstance(self.network, Chain)
            links = self.network.data_links(group) if is_chain else self.network.load_links(group)

            def bottleneck(value: Values) -> float:
                rates = [link.datarate if link.has_trace else value(link.holder, link.rate_name) for link in links]
                flows = self._flows(value)
                return min(rates) * bool(flows) if is_chain else min(sum(rates), flows * max(rates))

            causes = [*((link.holder, link.rate_name) for link in links if link.interface), *counts]
            self._require_over_time(PACKETS, lambda value: bottleneck(value) / self.packet_bits, causes)
            rates = []
        # A sender's own rates hold whatever the links can carry.
        rates += [(scheme, name) for name, p in scheme.type.parameters.items() if p.unit == "bps" and name[:3] != "max"]
        for module, name in rates:
            self._require_of_each_flow(PACKETS, module.number(name) / self.packet_bits, [(module, name)])

    def check_pauses(self) -> None:
        scheme = self.group.child("scheme")
        if "offTime" in scheme.type.parameters and scheme.number("offTime"):
            haste = _haste(scheme.number("periodShape")) if scheme.text("periodDistribution") == "pareto" else 1
            cycles = haste / (scheme.number("onTime") + scheme.number("offTime"))
            causes = [(scheme, name) for name in ("onTime", "offTime", "periodShape")]
            self._require_of_each_flow(TICKS, cycles, causes)
            # The periods before a flow's next packet are all drawn at once, even if they lie beyond the end.
            if rate := self.group.number("rate"):
                ahead = min(self.packet_bits / rate / scheme.number("onTime") * haste, _NEVER * cycles)
                _require(TICKS, ahead, None, self.group, [(self.group, "rate"), *causes])

    def _flows(self, value: Values) -> float:
        at_once = self.network.flows_to_an_arrival(self.group)
        return value(self.group, "numFlows") + value(self.group, "concurrentFlows") * at_once

    def _require_of_each_flow(self, limit: Limit, per_second: float, causes: list[Cause]) -> None:
        if per_second > _MOST_PER_SECOND:
            _require(limit, per_second * self.end, self.end, self.group, causes)
        causes = [*causes, (self.group, "numFlows"), (self.group, "concurrentFlows")]
        self._require_over_time(limit, lambda value: self._flows(value) * per_second, causes)

    def _require_over_time(self, limit: Limit, per_second: Callable[[Values], float], causes: list[Cause]) -> None:
        length = self.span[1] - self.span[0]
        if length > 0 and not _excess(limit, length * per_second(self._highest(causes)), length):
            return
        total = 0.0
        for seconds, value, changes in self._stretches(causes):
            total += (work := seconds * per_second(value))
            _require(limit, total, None, self.group, causes, changes)
            _require(limit, work, seconds, self.group, causes, changes)

    def _stretches(self, causes: list[Cause]) -> Iterator[tuple[float, Values, list[Change]]]:
        """Between the script's changes to these parameters: each one's length, values and changes in force."""
        changes = in_time(self._series(causes))
        changed: dict[Cause, Change] = {}

        def value(module: Module, name: str) -> float:
            change = changed.get((module, name))
            return as_quantity(change.value).number if change else module.number(name)

        now, stop = self.span
        for change in [*changes, None]:
            until = min(change.seconds, stop) if change else stop
            if until > now:
                yield until - now, value, [*changed.values()]
                now = until
            if change:
                changed[change.module, change.name] = change

    def _series(self, causes: list[Cause]) -> list[Series]:
        wanted = set(causes)
        return [series for series in scripted_series(self.network) if (series.module, series.name) in wanted]

    def _highest(self, causes: list[Cause]) -> Values:
        """A run that is within a limit at these values throughout needs no look at each of its changes."""
        highest: dict[Cause, float] = {}
        for series in self._series(causes):
            cause = series.module, series.name
            highest[cause] = max(highest.get(cause, series.module.number(series.name)), *series.numbers)
        return lambda module, name: highest[module, name] if (module, name) in highest else module.number(name)


def _haste(shape: float) -> float:
    """How much faster than their mean a run's Pareto gaps pass: with a shape near 1, the longest never come."""
    return 1 / max(1 - float(_MANY_DRAWS ** (1 / shape - 1)), 1e-300)


def _is_period(parameter: Parameter) -> bool:
    return parameter.unit == "s" and _PERIOD.fullmatch(parameter.name) is not None


def _limit_of(period: str) -> Limit:
    return SAMPLES if period == "sampleInterval" else TICKS


@cache
def _names_of_periods() -> set[str]:
    types = map(embedded_library().get, embedded_library().names())
    return {name for ned_type in types for name, parameter in ned_type.parameters.items() if _is_period(parameter)}


def _excess(limit: Limit, count: float, seconds: float | None) -> str:
    if count > limit.most:
        about = f"about {count:.2g}" if count < 1e100 else "countless"
        return f"would have {about} {limit.of} in one run, which could not end. The limit is {limit.most:,.0f}."
    if seconds and count / seconds > _MOST_PER_SECOND:
        return f"would have {limit.of} less than a picosecond apart, which is the smallest step of simulated time."
    return ""


def _require(
    limit: Limit,
    count: float,
    seconds: float | None,
    module: Module,
    causes: Sequence[Cause],
    changes: Sequence[Change] = (),
) -> None:
    """`causes` are in the order of their likely blame."""
    if excess := _excess(limit, count, seconds):
        lines = dict(_written(module.model.run, causes, changes))
        raise UserError(f"with {', '.join(lines)}, {module.path} {excess}", next(iter(lines.values())))


def _written(run: Run, causes: Sequence[Cause], changes: Sequence[Change]) -> Iterator[tuple[str, Place]]:
    for change in reversed(changes):
        yield f"{change.name} = {show(change.value)} from {change.seconds:g}s on", change.place
    for module, name in causes:
        if entry := module.setting(name).entry:
            yield f"{name} = {entry.value}", entry.place
    if end := run.option("sim-time-limit"):
        yield f"{end.key} = {end.value}", end.place
