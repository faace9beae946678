"""A script's changes as a Scenario has them: to the links and groups that the engine knows."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from rcpsim.omnet.modules import Module
from rcpsim.omnet.values import as_quantity
from rcpsim.scenario.changes import Series, in_time, scripted_series
from rcpsim.scenario.encoding import Scenario, users_text
from rcpsim.scenario.network import Network

RATES = ("datarate", "reverseDatarate")


def describe_series(network: Network) -> Iterator[Scenario]:
    """Each has the columns of one parameter, and the links or the group that they are for."""
    series = scripted_series(network)
    links = _links_by_module(network) if series else {}
    parted = {each.module for each in series if each.name == "reverseDatarate"}
    for each in series:
        own = links.get(each.module, [])
        if each.name in RATES:
            follows = each.module not in parted and _reverse_follows(each.module)
            own = [p for p in own if not network.links[p].has_trace and (follows or not _is_reverse(network, p))]
        if each.module in network.groups:
            yield _columns(each) | {"group": each.module.index or 0}
        elif own and each.name != "reverseDatarate":
            yield _columns(each) | {"links": own}
    for holder in sorted(parted, key=lambda module: module.path):
        if own := [p for p in links[holder] if not network.links[p].has_trace and _is_reverse(network, p)]:
            rates = [each for each in series if each.module is holder and each.name in RATES]
            yield _reverse_rates(holder, rates) | {"links": own}


def describe_changes(network: Network) -> list[Scenario]:
    """The same one by one, in the order written."""
    found = [
        (position, {"time": time, "name": series["name"], "value": value, **target})
        for series in describe_series(network)
        for time, value, position in zip(series["times"], series["values"], series["positions"], strict=True)
        for target in _targets(series)
    ]
    return [change for _, change in sorted(found, key=lambda each: each[0])]


def _targets(series: Scenario) -> list[Scenario]:
    return [{"link": link} for link in series["links"]] if "links" in series else [{"group": series["group"]}]


def _links_by_module(network: Network) -> dict[Module, list[int]]:
    links = defaultdict(list)
    for position, link in enumerate(network.links):
        if link.interface:
            for module in (link.holder, link.interface.child("queue")):
                links[module].append(position)
    return links


def _is_reverse(network: Network, position: int) -> bool:
    interface = network.links[position].interface
    return interface is not None and interface.name == "reverse"


def _reverse_follows(holder: Module) -> bool:
    return "reverseDatarate" in holder.type.parameters and holder.number("reverseDatarate") < 0


def _columns(series: Series) -> Scenario:
    parameter = series.module.type.parameters[series.name]
    values: Sequence[object]
    if parameter.type == "string":
        values = [*map(users_text, series.values)]
    elif parameter.type == "bool":
        values = [1 if value else 0 for value in series.values]
    else:
        values = [number / 8 for number in series.numbers] if parameter.unit == "b" else series.numbers
    return {"name": series.name, "times": series.seconds, "values": values, "positions": series.positions}


def _reverse_rates(holder: Module, series: list[Series]) -> Scenario:
    """In a Chain the way back has the link's rate for as long as its own is negative."""
    changes, rates, values = in_time(series), {name: holder.number(name) for name in RATES}, []
    for change in changes:
        rates[change.name] = as_quantity(change.value).number
        values.append(rates["reverseDatarate" if rates["reverseDatarate"] >= 0 else "datarate"])
    times, positions = [change.seconds for change in changes], [change.position for change in changes]
    return {"name": "datarate", "times": times, "values": values, "positions": positions}
