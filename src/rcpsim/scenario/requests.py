"""Warns of ini lines that ask for a result which the run will not record."""

from collections.abc import Iterable, Iterator
from functools import cache

from rcpsim.errors import Place, did_you_mean
from rcpsim.locations import SIMULATIONS
from rcpsim.omnet.ini import GENERAL, Entry, IniFile
from rcpsim.omnet.library import NedLibrary
from rcpsim.omnet.patterns import last_name, matches
from rcpsim.scenario.chain import Chain
from rcpsim.scenario.recording import declared_statistics

_SWITCH, _MODES = "statistic-recording", "result-recording-modes"
_REST_ARE_OFF = f"Chain.**.{_SWITCH}"


def warn_of_requests(chains: Iterable[Chain]) -> Iterator[str]:
    """A line is fine if it has an effect in any of the runs."""
    complaints: dict[Place, str] = {}
    for chain in chains:
        for entry in filter(_asks, chain.run.entries):
            if complaints.get(entry.place) != "":
                complaints[entry.place] = _why_unmet(entry, chain)
    return (f"{place}: this line records nothing: {why}" for place, why in complaints.items() if why)


@cache
def _shipped_lines() -> set[tuple[str, str]]:
    return {(entry.key, entry.value) for entry in IniFile(SIMULATIONS / "recording.ini").sections[GENERAL].entries}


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


def _why_unmet(entry: Entry, chain: Chain) -> str:
    option, own = last_name(entry.key), [*declared_statistics(chain)]
    for statistic in own:
        if matches(entry.key, f"{statistic.path}.{option}") or matches(entry.key, statistic.switch):
            return ""
    name, library = _result_name(entry).partition(":")[0], chain.module.model.other_types
    if library and any(matches(name, other) for other in library.statistic_names):
        return _why_off_in_inet(entry, name, chain, library)
    # INET's C++ code records some scalars and vectors that NED does not declare.
    if library and option not in (_SWITCH, _MODES) and ":" not in _result_name(entry):
        return ""
    hint = did_you_mean(name, (statistic.name for statistic in own))
    if library or hint:
        return f"the network has no such result.{hint}"
    return "the embedded engine has no such result there. If it is one of INET's, use --engine inet."


def _why_off_in_inet(entry: Entry, name: str, chain: Chain, library: NedLibrary) -> str:
    wanted = [other for other in library.statistic_names if matches(name, other)]
    for line in chain.run.entries:
        if line.key == _REST_ARE_OFF and line.value == "false":
            break
        turns_on = last_name(line.key) == _SWITCH and _asks(line) and (line is entry or last_name(entry.key) != _SWITCH)
        if turns_on and any(matches(_result_name(line), other) for other in wanted):
            return ""
    switch = f"{entry.key.rpartition('.')[0].removesuffix(_result_name(entry))}{name}.{_SWITCH}"
    return f"INET's own statistics are off in a Chain. Write {switch} = true, before any include of recording.ini."
