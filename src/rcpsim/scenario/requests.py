"""Warns of ini lines that ask for a result which the run will not record."""

from collections.abc import Iterable, Iterator
from functools import cache

from rcpsim.errors import Place, did_you_mean
from rcpsim.locations import SIMULATIONS
from rcpsim.omnet.ini import GENERAL, Entry, IniFile
from rcpsim.omnet.library import NedLibrary
from rcpsim.omnet.patterns import last_name, matches
from rcpsim.scenario.chain import Chain
from rcpsim.scenario.network import Network
from rcpsim.scenario.recording import declared_statistics, is_without_vectors

# What plain opp_run must include to record as rcpsim run does: for a Chain, and for a Testbed.
RECORDING_FILES = (SIMULATIONS / "recording.ini", SIMULATIONS / "recording-testbed.ini")
_SWITCH, _MODES = "statistic-recording", "result-recording-modes"
_REST_ARE_OFF = (f"Chain.**.{_SWITCH}", f"**.{_SWITCH}")


def warn_of_requests(networks: Iterable[Network]) -> Iterator[str]:
    """A line is fine if it has an effect in any of the runs."""
    complaints: dict[Place, str] = {}
    for network in networks:
        for entry in filter(_asks, network.run.entries):
            if complaints.get(entry.place) != "":
                complaints[entry.place] = _why_unmet(entry, network)
    return (f"{place}: this line records nothing: {why}" for place, why in complaints.items() if why)


@cache
def _shipped_lines() -> set[tuple[str, str]]:
    return {(e.key, e.value) for file in RECORDING_FILES for e in IniFile(file).sections[GENERAL].entries}


@cache
def _asks(entry: Entry) -> bool:
    option = last_name(entry.key)
    if option == _MODES:
        return any(mode.strip()[:1] not in ("", "-") for mode in entry.value.strip('"').split(","))
    is_switch = option in (_SWITCH, "scalar-recording", "vector-recording")
    return is_switch and entry.value == "true" and (entry.key, entry.value) not in _shipped_lines()


def _result_name(entry: Entry) -> str:
    """As the key has it: perhaps with wildcards, or with a mode as in queueingTime:vector."""
    return last_name(entry.key.rpartition(".")[0])


def _why_unmet(entry: Entry, network: Network) -> str:
    option, own = last_name(entry.key), [*declared_statistics(network)]
    asked = [
        s for s in own if any(matches(entry.key, f"{s.module.path}.{k}") for k in (f"{s.name}.{option}", s.switch))
    ]
    if any(statistic.mode != "vector" or not is_without_vectors(statistic.module) for statistic in asked):
        return ""
    if asked:
        return "in so large a network, a port records vectors only with recordVectors = true."
    name, library = _result_name(entry).partition(":")[0], network.module.model.other_types
    if library and any(matches(name, other) for other in library.statistic_names):
        return _why_off_in_inet(entry, name, network, library)
    # INET's C++ code records some scalars and vectors that NED does not declare.
    if library and option not in (_SWITCH, _MODES) and ":" not in _result_name(entry):
        return ""
    hint = did_you_mean(name, (statistic.name for statistic in own))
    if library or hint:
        return f"the network has no such result.{hint}"
    return "the embedded engine has no such result there. If it is one of INET's, use --engine inet."


def _why_off_in_inet(entry: Entry, name: str, network: Network, library: NedLibrary) -> str:
    wanted = [other for other in library.statistic_names if matches(name, other)]
    for line in network.run.entries:
        if line.key in _REST_ARE_OFF and line.value == "false":
            break
        turns_on = last_name(line.key) == _SWITCH and _asks(line) and (line is entry or last_name(entry.key) != _SWITCH)
        if turns_on and any(matches(_result_name(line), other) for other in wanted):
            return ""
    switch = f"{entry.key.rpartition('.')[0].removesuffix(_result_name(entry))}{name}.{_SWITCH}"
    kind, file = ("a Chain", RECORDING_FILES[0]) if isinstance(network, Chain) else ("a Testbed", RECORDING_FILES[1])
    return f"INET's own statistics are off in {kind}. Write {switch} = true, before any include of {file.name}."
