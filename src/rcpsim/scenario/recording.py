"""What the embedded engine's result files say besides the results, and which results they hold."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from rcpsim.errors import INET_HINT, UnsupportedError, blamed_on
from rcpsim.omnet.config import Run, text_option
from rcpsim.omnet.expression import evaluate
from rcpsim.omnet.ini import Entry
from rcpsim.omnet.patterns import last_name
from rcpsim.omnet.values import as_bool, quote, show
from rcpsim.scenario.chain import Chain

_RUN_ATTRIBUTES = (
    "configname experiment inifile iterationvars measurement network repetition replication runnumber seedset"
)


@dataclass(frozen=True)
class Statistic:
    module: str
    name: str
    # Its one recording mode: "vector", or "result" for a scalar.
    mode: str
    attributes: dict[str, str]

    @property
    def path(self) -> str:
        return f"{self.module}.{self.name}"

    @property
    def switch(self) -> str:
        """The key that turns its result on or off."""
        return f"{self.path}:vector.vector-recording" if self.mode == "vector" else f"{self.path}.scalar-recording"


def declared_statistics(chain: Chain) -> Iterator[Statistic]:
    for module in chain.modules():
        for key, text in module.type.properties.items():
            if key.startswith("statistic["):
                attributes = dict(re.findall(r'(\w+)=("[^"]*"|[^;]*)', text))
                yield Statistic(module.path, key[len("statistic[") : -1], attributes.pop("record", ""), attributes)


def statistics(chain: Chain) -> Iterator[dict[str, str]]:
    """Those that NED declares and the ini file does not turn off."""
    for statistic in declared_statistics(chain):
        is_on = _is_on(chain, f"{statistic.path}.statistic-recording") and _is_on(chain, statistic.switch)
        if is_on and _keeps_its_mode(chain, statistic):
            lines = "".join(f"attr {name} {value}\n" for name, value in sorted(statistic.attributes.items()))
            yield {"module": statistic.module, "name": statistic.name, "attributeLines": lines}


def _option(chain: Chain, key: str) -> Entry | None:
    return next((entry for entry in chain.run.matching(key) if "-" in last_name(entry.key)), None)


def _is_on(chain: Chain, key: str) -> bool:
    entry = _option(chain, key)
    if entry is None:
        return True
    with blamed_on(entry.place, entry.key):
        return as_bool(evaluate(entry.value))


def _keeps_its_mode(chain: Chain, statistic: Statistic) -> bool:
    entry = _option(chain, f"{statistic.path}.result-recording-modes")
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


def recorded_parameters(chain: Chain) -> dict[tuple[str, str], str]:
    """By module and name, as a result file has them."""
    parameters = {}
    for module in chain.modules():
        parameters[module.path, "typename"] = quote(module.type.name)
        parameters |= {(module.path, name): show(module.setting(name).value) for name in module.type.parameters}
    return parameters


def parameter_lines(chain: Chain) -> Iterator[str]:
    for (path, name), text in recorded_parameters(chain).items():
        if _is_on(chain, f"{path}.{name}.param-recording"):
            yield f"par {path} {name} {_word(text)}\n"
