"""What the embedded engine's result files say besides the results, and which results they hold."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from rcpsim.errors import INET_HINT, UnsupportedError, blamed_on
from rcpsim.omnet.config import Run, text_option
from rcpsim.omnet.expression import evaluate
from rcpsim.omnet.ini import Entry
from rcpsim.omnet.modules import Module
from rcpsim.omnet.patterns import last_name
from rcpsim.omnet.values import as_bool, quote, show
from rcpsim.scenario.network import Network

_RUN_ATTRIBUTES = (
    "configname experiment inifile iterationvars measurement network repetition replication runnumber seedset"
)


@dataclass(frozen=True)
class Statistic:
    module: Module
    name: str
    # Its one recording mode: "vector", or "result" for a scalar.
    mode: str
    attributes: dict[str, str]

    @property
    def switch(self) -> str:
        """The key that turns its result on or off, from its module on."""
        return f"{self.name}:vector.vector-recording" if self.mode == "vector" else f"{self.name}.scalar-recording"


def declared_statistics(network: Network) -> Iterator[Statistic]:
    """Without those of modules that are like another."""
    for module in network.modules():
        for key, text in module.type.properties.items():
            if key.startswith("statistic["):
                attributes = dict(re.findall(r'(\w+)=("[^"]*"|[^;]*)', text))
                yield Statistic(module, key[len("statistic[") : -1], attributes.pop("record", ""), attributes)


def statistics(network: Network) -> Iterator[dict[str, str | list[str]]]:
    """Those that NED declares and the ini file does not turn off."""
    paths: dict[Module, list[str]] = defaultdict(list)
    for module in network.every_module():
        paths[module.original].append(module.path)
    for statistic in declared_statistics(network):
        module, name = statistic.module, statistic.name
        if statistic.mode == "vector" and is_without_vectors(module):
            continue
        if (
            _is_on(module, f"{name}.statistic-recording")
            and _is_on(module, statistic.switch)
            and _keeps_mode(statistic)
        ):
            lines = "".join(f"attr {key} {value}\n" for key, value in sorted(statistic.attributes.items()))
            yield {"modules": paths[module], "name": name, "attributeLines": lines}


def _option(module: Module, key: str) -> Entry | None:
    return next((entry for entry in module.entries_for(key) if "-" in last_name(entry.key)), None)


def _is_on(module: Module, key: str) -> bool:
    entry = _option(module, key)
    if entry is None:
        return True
    with blamed_on(entry.place, entry.key):
        return as_bool(evaluate(entry.value))


def _keeps_mode(statistic: Statistic) -> bool:
    entry = _option(statistic.module, f"{statistic.name}.result-recording-modes")
    if entry is None:
        return True
    with blamed_on(entry.place, entry.key):
        text = text_option(entry.value)
        modes = {statistic.mode} if text.startswith(("+", "-")) and text != "-" else set()
        for word in filter(None, map(str.strip, text.split(","))):
            if word.startswith("-"):
                modes.discard(word[1:])
            else:
                modes.add(statistic.mode if word in ("default", "all") else word.removeprefix("+"))
        if others := modes - {statistic.mode}:
            kind = "a vector" if statistic.mode == "vector" else "a scalar"
            raise UnsupportedError(
                f"the embedded engine records {statistic.name} only as {kind}, not as '{min(others)}'. {INET_HINT}"
            )
    return bool(modes)


def _word(text: str) -> str:
    """A field of a result file."""
    return quote(text) if not text or re.search(r'[\s"\\#]', text) else text


def preamble(run: Run) -> str:
    moment = datetime.now().strftime("%Y%m%d-%H:%M:%S")
    attributes = {name: run.variables[name] for name in _RUN_ATTRIBUTES.split()}
    attributes |= {"datetime": moment, "processid": str(os.getpid()), "engine": "embedded"}
    lines = [
        "version 3",
        f"run {run.config.name}-{run.number}-{moment}-{os.getpid()}",
        *(f"attr {name} {_word(value)}" for name, value in sorted(attributes.items())),
        *(f"itervar {name} {_word(value)}" for name, value in sorted(run.iteration_values.items())),
        *(f"config {_word(entry.key)} {_word(entry.value)}" for entry in run.entries),
    ]
    return "\n".join(lines) + "\n\n"


def recorded_parameters(network: Network) -> dict[tuple[str, str], str]:
    """By module and name, as a result file has them."""
    return {(module.path, name): text for module in network.every_module() for name, text in _recorded(module).items()}


def parameter_lines(network: Network) -> Iterator[str]:
    endings: dict[Module, list[str]] = {}
    for module in network.every_module():
        if not module.like:
            wanted = (pair for pair in _recorded(module).items() if _is_on(module, f"{pair[0]}.param-recording"))
            endings[module] = [f"{name} {_word(text)}\n" for name, text in wanted]
        yield from (f"par {module.path} {ending}" for ending in endings[module.original])


def _recorded(module: Module) -> dict[str, str]:
    """Cables and nodes are in the results as such. Of a port without vectors, only what tells its queue is."""
    is_brief = is_without_vectors(module)
    if module.type.kind == "channel" or "ppp" in module.type.submodules or (is_brief and module.name != "queue"):
        return {}
    names = ("packetCapacity", "dataCapacity") if is_brief else module.type.parameters
    return {"typename": quote(module.type.name), **{name: show(module.setting(name).value) for name in names}}


def is_without_vectors(module: Module) -> bool:
    """Whether it is a Testbed's port that records none, or the queue of one."""
    port = module.parent if module.name == "queue" and module.parent else module
    return "recordVectors" in port.type.parameters and not port.setting("recordVectors").value
