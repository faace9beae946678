"""Runs in OMNeT++ and INET."""

import json
import re
import shlex
from contextlib import suppress
from functools import cache, cached_property
from pathlib import Path

from rcpsim.errors import UnsupportedError, UserError, blamed_on, did_you_mean
from rcpsim.locations import NED_FOLDER, model_library
from rcpsim.omnet import keys
from rcpsim.omnet.config import Config, Run
from rcpsim.omnet.ini import Entry
from rcpsim.omnet.iteration import without_min_and_max
from rcpsim.omnet.library import NedLibrary
from rcpsim.omnet.ned import simple_name
from rcpsim.omnet.options import time_resolution
from rcpsim.omnet.own_types import own_ned_folders
from rcpsim.omnet.patterns import last_name
from rcpsim.omnet.values import quote
from rcpsim.programs import inet_prerequisites, opp_run_command
from rcpsim.run.engines import Engine, clock_limits
from rcpsim.run.files import RunFiles
from rcpsim.run.same_runs import check_same_runs
from rcpsim.run.task import file_digest
from rcpsim.scenario.library import is_chain, is_modelled, library_for, shipped_networks, testbed_of
from rcpsim.scenario.requests import RECORDING_FILES

_NAMED_FILE = re.compile(r'\b(?:xmldoc|read[A-Z]\w*)\(\s*"([^"\0]*)"')
# INET 4.6 renamed it. A file for both versions sets both.
_OTHER_NAME = {"crcMode": "checksumMode", "checksumMode": "crcMode"}


@cache
def _library_of(*folders: Path) -> NedLibrary:
    return NedLibrary(folders)


class InetEngine(Engine):
    name = "inet"
    seconds_to_start = 1.5
    hops_per_second = 2e4
    _CHANNEL_PARAMETERS = ("delay", "datarate", "ber", "per", "disabled", "length")

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        self.prerequisites = inet_prerequisites()
        self.plain_copies = config.ini.plain_copies()

    def check(self, runs: list[Run], *, with_flows: bool) -> None:
        super().check(runs, with_flows=with_flows)
        if self.config.has_iterations:
            check_same_runs(
                self.config, [*opp_run_command(self.prerequisites), *self._arguments({})], self.plain_copies
            )

    def warnings(self, runs: list[Run]) -> list[str]:
        found = super().warnings(runs)
        found += dict.fromkeys(text for run in self._distinct(runs) for text in _warn_of_raw_bytes(run))
        with suppress(UnsupportedError):
            found += dict.fromkeys(text for run in self._distinct(runs) if (text := self._warn_of_rounding(run)))
        return found

    def _command(self, run: Run, files: RunFiles, *, with_flows: bool) -> tuple[list[str], str]:
        options = {
            "output-scalar-file": quote(str(files[".sca"])),
            "output-vector-file": quote(str(files[".vec"])),
            "fname-append-host": "false",
            "cmdenv-express-mode": "true",
            "cmdenv-redirect-output": "false",
            "cmdenv-interactive": "false",
            "cmdenv-autoflush": "true",
            "cmdenv-status-frequency": "0.5s",
            # rcpsim imposes these itself.
            **dict.fromkeys(clock_limits(run), "-1s"),
            **(
                {f"{simple_name(run.variables['network'])}.flowsFile": quote(str(files[".flows.csv"]))}
                if with_flows
                else {}
            ),
        }
        return [
            *opp_run_command(self.prerequisites, self._own_ned_folders),
            *(word for plug_in in self.plug_ins(run) for word in ("-l", str(plug_in.library))),
            *self._arguments(options),
            # A later file's [General] is tried last, so the user's own lines come first.
            *(("-f", str(RECORDING_FILES[0 if is_chain(run) else 1])) if is_modelled(run) else ()),
            *("-r", str(run.number)),
        ], ""

    def _arguments(self, options: dict[str, str]) -> list[str]:
        """What gives opp_run the config."""
        # As on the embedded engine, the first of two equal keys wins.
        options = {entry.key: entry.value for entry in reversed(self.config.overrides)} | options
        if constraint := self.config.find("constraint"):
            with blamed_on(constraint.place, constraint.key):
                if (plainer := without_min_and_max(constraint.value)) != constraint.value:
                    options["constraint"] = plainer
        ini = str(next(iter(self.config.ini.texts)) if self.plain_copies else self.config.ini.path)
        settings = (f"--{key}={value}" for key, value in options.items())
        return ["-u", "Cmdenv", "-c", self.config.name, "-f", ini, *settings]

    def _check_run(self, run: Run) -> None:
        super()._check_run(run)
        if resolution := time_resolution(run):
            tick, entry = resolution
            with suppress(UnsupportedError):
                if (run.seconds("sim-time-limit") or 0) >= tick * 2**63:
                    longest = f"{tick * 2**63:.4g}s"
                    raise UserError(f"at this resolution OMNeT++ cannot count beyond {longest}", entry.place)

    def _warn_of_rounding(self, run: Run) -> str:
        if is_modelled(run) and (resolution := time_resolution(run)):
            network, (tick, entry) = self.network(run), resolution
            bits = 8 * min(group.number("packetLength") for group in network.groups)
            if tick * max(link.datarate for link in network.links if link.interface) > bits / 100:
                return f"{entry.place}: {entry.key} is over 1% of a packet's time on a link, so rates will be wrong"
        return ""

    def _identify(self, run: Run) -> tuple[str, dict[str, str]]:
        """Here the ini entries stand for the parameters, which only OMNeT++ can resolve in full."""
        files = [*self._program_files, *(e.folder / name for e in run.entries for name in _NAMED_FILE.findall(e.value))]
        files += [plug_in.library for plug_in in self.plug_ins(run)]
        with suppress(UnsupportedError):
            files += self._input_files(run)
        digests = {str(file.absolute()): file_digest(file) for file in files}
        settings = [[(entry.key, entry.value) for entry in run.settings], [*digests.values()]]
        # OMNeT++ reads the ini files anew for each run.
        return json.dumps(settings), digests | {str(file): file_digest(file) for file in self.config.ini.texts}

    @cached_property
    def _program_files(self) -> list[Path]:
        entry = self.config.find("load-libs")
        own = [entry.folder / name for name in shlex.split(entry.value)] if entry else []
        libraries = [
            model_library(),
            *(path.with_name(f"lib{path.name}{model_library().suffix}") for path in own),
            *own,
        ]
        ned = (file for folder in (NED_FOLDER, *self._own_ned_folders) for file in sorted(folder.rglob("*.ned")))
        return [*libraries, *self.prerequisites.inet.glob("src/libINET.*"), *RECORDING_FILES, *ned]

    @cached_property
    def _own_ned_folders(self) -> tuple[Path, ...]:
        return own_ned_folders(self.config)

    @cached_property
    def _inet_library(self) -> NedLibrary:
        return _library_of(*self._own_ned_folders, *self.prerequisites.ned_folders)

    def _check_network(self, run: Run) -> None:
        network = run.variables["network"]
        name = simple_name(network)
        is_known = name in self._inet_library and self._inet_library.full_name(name) not in shipped_networks()
        if not is_modelled(run) and not is_known:
            self._inet_library.check_all_read()
            hint = did_you_mean(simple_name(network), self._inet_library.names())
            raise UserError(f"there is no network '{network}'.{hint} rcpsim's own are {', '.join(shipped_networks())}.")

    def _check_key(self, entry: Entry, run: Run) -> None:
        network = simple_name(run.variables["network"])
        library, name = testbed_of(run) or (library_for(self.config), network)
        if is_modelled(run) and keys.fits(entry.key, name, library):
            return
        reaches_channels = "**" in entry.key or ".channel." in entry.key
        if reaches_channels and last_name(entry.key) in self._CHANNEL_PARAMETERS:
            return
        if keys.fits(entry.key, network, self._inet_library):
            return
        name = last_name(entry.key)
        twin = entry.key.removesuffix(name) + _OTHER_NAME.get(name, name)
        if twin != entry.key and keys.fits(twin, network, self._inet_library):
            if any(other.key == twin for other in run.entries):
                return
            version = self.prerequisites.inet_version
            raise UserError(f"INET {version} calls that {last_name(twin)}. Set {twin}; this line may stay beside it.")
        self._inet_library.check_all_read()
        raise UserError(keys.why_not(entry.key, network, self._inet_library))


def _warn_of_raw_bytes(run: Run) -> list[str]:
    return [
        f"{entry.place}: with sendRawBytes the fields of congestion headers are rounded, and saturate. RCP's holds "
        "whole milliseconds, and XCP's at most 17 Gbit/s of feedback, so results on a short or fast path will differ."
        for entry in run.entries
        if last_name(entry.key) == "sendRawBytes" and entry.value == "true"
    ]
