"""One run of a study as a flat ini file, with copies of the files that it reads, so that it runs anywhere."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from rcpsim.errors import UserError
from rcpsim.omnet.config import Config
from rcpsim.omnet.ini import GENERAL, Entry, IniFile
from rcpsim.omnet.modules import Module
from rcpsim.omnet.own_types import OWN, LibraryWithOwn
from rcpsim.omnet.values import quote
from rcpsim.scenario.network import Network

# A key and its value.
Line = tuple[str, str]

MOST_FILE_BYTES = 10_000_000
# The lab sets these itself.
_LEFT_OUT = ("sampleInterval", "flowsFile", "recordVectors", "packetTraceFlows")
_SAMPLES, _MOST_SAMPLES = 500, 2000


@dataclass(frozen=True)
class PortableStudy:
    """It has no script, no warm-up period and no sim-time-limit."""

    lines: list[Line]
    # By their paths from the ini file.
    files: dict[str, bytes]

    def unpacked(self, folder: Path, seconds: float) -> Config:
        lines = [*self.lines, ("sim-time-limit", f"{seconds!r}s")]
        text = "".join(f"{key} = {value}\n" for key, value in lines)
        for name, content in {**self.files, "lab.ini": text.encode()}.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
        return Config(IniFile(folder / "lab.ini"), GENERAL)


def key_of(module: Module, name: str) -> str:
    return ".".join(["*", *module.path.split(".")[1:], name])


def display_entry(network: Network, name: str) -> Entry | None:
    return next(iter(network.run.matching(f"{network.module.path}.display.{name}")), None)


def portable_study(network: Network, seconds: float) -> PortableStudy:
    inputs = _input_names(network)
    if sum(path.stat().st_size for path in inputs) > MOST_FILE_BYTES:
        raise UserError(
            f"a page holds at most {MOST_FILE_BYTES // 10**6} MB of traces and distributions", network.run.config.place
        )
    ned_files = _own_ned_files(network)
    own_name = network.module.declared.type
    name = own_name.removeprefix(OWN) if own_name.startswith(OWN) else network.run.variables["network"]
    in_force = {*_entries_in_force(network), display_entry(network, "caption"), display_entry(network, "speed")}
    lines = [
        ("network", name),
        *[("ned-path", "ned")] * bool(ned_files),
        ("seed-set", network.run.variables["seedset"]),
        *_sampling(network, seconds),
        *((key_of(module, name), quote(inputs[module.file(name)])) for module, name in _inputs(network)),
        *((entry.key, re.sub(r"\n\s*", " ", entry.value)) for entry in network.run.entries if entry in in_force),
    ]
    return PortableStudy(lines, {name: path.read_bytes() for path, name in (inputs | ned_files).items()})


def _sampling(network: Network, seconds: float) -> Iterator[Line]:
    """The default would follow the length of the run, which in the lab is open."""
    own = network.module.number("sampleInterval")
    yield "*.sampleInterval", f"{own if own >= seconds / _MOST_SAMPLES else seconds / _SAMPLES:.3g}s"
    ports = (port for port in network.interfaces if "recordVectors" in port.type.parameters)
    if not all(port.setting("recordVectors").value for port in ports):
        yield "**.ppp[*].recordVectors", "true"


def _entries_in_force(network: Network) -> Iterator[Entry]:
    for module in network.modules():
        parameters = module.type.parameters
        own = (name for name in parameters if name not in _LEFT_OUT and "inputFile" not in parameters[name].properties)
        for name in [*own, *["typename"] * bool(module.declared.choice)]:
            yield from [] if module.is_fixed(name) else module.entries_for(name)[:1]


def _inputs(network: Network) -> Iterator[tuple[Module, str]]:
    for module in network.every_module():
        for name, parameter in module.type.parameters.items():
            if "inputFile" in parameter.properties and module.text(name):
                yield module, name


def _input_names(network: Network) -> dict[Path, str]:
    """They tell nothing of the author's folders, and need no care in any file system."""
    paths = dict.fromkeys(module.file(name) for module, name in _inputs(network))
    return {path: f"inputs/{number}-{_plain(path.name)}" for number, path in enumerate(paths)}


def _own_ned_files(network: Network) -> dict[Path, str]:
    library = network.module.model.library
    types = library.own_types_used() if isinstance(library, LibraryWithOwn) else []
    packages = {Path(each.place.file): each.package for each in types}
    return {path: str(Path("ned", *package.split("."), path.name)) for path, package in packages.items()}


def _plain(name: str) -> str:
    return re.sub(r"[^\w.-]", "_", name, flags=re.ASCII)
