"""Judges the traces, distributions and lists of flows of a network's groups before a run."""

from collections.abc import Iterable

from rcpsim.errors import blamed_on
from rcpsim.omnet.modules import Module
from rcpsim.programs import ask_engine
from rcpsim.scenario.description import describe_input_file
from rcpsim.scenario.encoding import about_one_link, to_json, users_text
from rcpsim.scenario.network import INPUT_FILES, Network


def check_inputs(network: Network, group: Module) -> list[str]:
    """Raises UserError for a file that cannot be read, and returns the warnings about the others."""
    warnings = []
    for name in filter(group.text, INPUT_FILES):
        with blamed_on(group.setting(name).place, name):
            warnings += ask_engine("--check-files", to_json(describe_input_file(network, group, name)))
    return warnings


def check_traced_flows(group: Module) -> None:
    if flows := group.text("packetTraceFlows"):
        with blamed_on(group.setting("packetTraceFlows").place):
            ask_engine("--check-traced", about_one_link({"packetTraceFlows": users_text(flows)}))


def warn_of_inputs(networks: Iterable[Network]) -> list[str]:
    return [
        *dict.fromkeys(
            text for network in networks for group in network.groups for text in check_inputs(network, group)
        )
    ]
