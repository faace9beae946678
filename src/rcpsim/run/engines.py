"""What the two engines share: the checks before a run, and what decides its results."""

import hashlib
import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path

from rcpsim.errors import UnsupportedError, UserError, blamed_on
from rcpsim.omnet.config import CLOCK_LIMITS, Config, Run
from rcpsim.omnet.ini import Entry
from rcpsim.omnet.library import NedLibrary
from rcpsim.omnet.ned import read_types
from rcpsim.omnet.options import check_options, is_option, warn_of_options
from rcpsim.omnet.own_types import own_ned_folders
from rcpsim.omnet.plug_in_types import PROPERTY, plug_in_files
from rcpsim.run.clock_limits import limited
from rcpsim.run.files import RunFiles
from rcpsim.run.plug_ins import PlugIn, PlugIns
from rcpsim.scenario.chain import Chain
from rcpsim.scenario.checks import NetworkChecker
from rcpsim.scenario.cost import packet_hops
from rcpsim.scenario.gains import warn_of_gains
from rcpsim.scenario.ineffective_keys import check_keys_take_effect, warn_of_settings
from rcpsim.scenario.inputs import warn_of_inputs
from rcpsim.scenario.library import is_chain, is_modelled, library_for
from rcpsim.scenario.limits import check_limits, check_periods_elsewhere
from rcpsim.scenario.misfits import warn_of_misfits
from rcpsim.scenario.network import Network
from rcpsim.scenario.requests import warn_of_requests
from rcpsim.scenario.testbed import Testbed

# Below the 106 days that simulation time can hold, with room for timers.
_LONGEST_RUN = 30 * 86400


@dataclass(frozen=True)
class Identity:
    """Runs with one digest and one seed set have the same results."""

    digest: str
    # The files that it depends on, by absolute path, with their own digests.
    reads: dict[str, str]


class Engine(ABC):
    name: str
    # Rough, for packing a cluster's tasks.
    seconds_to_start: float
    hops_per_second: float

    def __init__(self, config: Config) -> None:
        self.config = config
        self.parameter_entries = [entry for entry in config.entries if not is_option(entry.key)]
        self.plain_copies: dict[str, str] = {}
        self._first_alike: dict[tuple[str, ...], Run] = {}
        self._identities: dict[Run, Identity] = {}
        self._plug_ins_of = lru_cache(maxsize=500)(self._find_plug_ins)
        self._network_of = lru_cache(maxsize=500)(self._new_network)

    def check(self, runs: list[Run], *, with_flows: bool) -> None:
        """Raises UserError for whatever would go wrong, or be ignored, in these runs."""
        check_options(self.config, runs, embedded=self.name == "embedded")
        library_for(self.config)
        entry = self.config.find("network")
        if entry is None:
            raise UserError("no network is named; add the line: network = rcpsim.Chain", self.config.place)
        for run in {run.variables["network"]: run for run in runs}.values():
            with blamed_on(entry.place):
                self._check_network(run)
                if with_flows and not is_modelled(run):
                    raise UserError("--flows lists the flows of rcpsim.Chain or a Testbed, and this is another network")
            for parameter in self.parameter_entries:
                with blamed_on(parameter.place, parameter.key):
                    self._check_key(parameter, run)
        for run in self._distinct(runs):
            self._check_run(run)
        if all(map(is_modelled, runs)):
            with suppress(UnsupportedError):
                check_keys_take_effect(self.config, self.parameter_entries, self.network)
        for run in self._distinct(runs):
            self.plug_ins(run)

    def warnings(self, runs: list[Run]) -> list[str]:
        """What is allowed, but may not be what the user meant."""
        found = [
            f"{variable.place}: this line is overridden, so ${variable.name} labels the runs but changes nothing"
            for variable in self.config.overridden_sweeps()
        ]
        embedded, is_ours = self.name == "embedded", all(map(is_modelled, runs))
        found += dict.fromkeys(warn_of_options(self.config, runs, embedded=embedded, is_ours=is_ours))
        for warn in (warn_of_inputs, warn_of_gains, warn_of_misfits, warn_of_requests):
            with suppress(UnsupportedError):
                found += warn(self.network(run) for run in self._distinct(runs) if is_modelled(run))
        with suppress(UnsupportedError):
            # A sweep may have the part in runs that -r leaves out.
            if self.config.overrides and all(map(is_modelled, self.config.runs)):
                networks = [self.network(run) for run in self._distinct(self.config.runs)]
                found += warn_of_settings(self.config, networks)
        return found

    def network(self, run: Run) -> Network:
        """Shared by runs that differ only in their seeds."""
        return self._network_of(self._model_run(run))

    def _new_network(self, run: Run) -> Network:
        return Chain(run, self._inet_library) if is_chain(run) else Testbed(run, self._inet_library)

    def plug_ins(self, run: Run) -> list[PlugIn]:
        """Builds them if they have changed."""
        return self._plug_ins_of(self._model_run(run))

    def _find_plug_ins(self, run: Run) -> list[PlugIn]:
        with self._unless_only_inet_knows():
            if is_modelled(run):
                used = (module.type for module in self.network(run).modules())
                return self._all_plug_ins.of_types(each.name for each in used if PROPERTY in each.properties)
        # Only OMNeT++ knows which it needs.
        files = plug_in_files(own_ned_folders(self.config))
        return self._all_plug_ins.of_types(name for file in files for name in read_types(file))

    @cached_property
    def _all_plug_ins(self) -> PlugIns:
        return PlugIns(self._inet_library or library_for(self.config))

    def identity(self, run: Run) -> Identity:
        run = self._model_run(run)
        if run not in self._identities:
            settings, reads = self._identify(run)
            self._identities[run] = Identity(hashlib.sha256(settings.encode(errors="replace")).hexdigest(), reads)
        return self._identities[run]

    def likely_seconds(self, run: Run) -> float:
        with suppress(UnsupportedError):
            if is_modelled(run):
                return self.seconds_to_start + packet_hops(self.network(run)) / self.hops_per_second
        return math.inf

    def command(self, run: Run, files: RunFiles, *, with_flows: bool) -> tuple[list[str], str]:
        """The arguments, and the standard input."""
        arguments, description = self._command(run, files, with_flows=with_flows)
        # As in OMNeT++, setting the network up does not count.
        limits = {name: seconds + self.seconds_to_start for name, seconds in clock_limits(run).items()}
        return limited(arguments, limits), description

    @abstractmethod
    def _command(self, run: Run, files: RunFiles, *, with_flows: bool) -> tuple[list[str], str]: ...

    def _model_run(self, run: Run) -> Run:
        return self._first_alike.setdefault(tuple(entry.value for entry in run.settings), run)

    def _distinct(self, runs: Iterable[Run]) -> Iterator[Run]:
        return iter(dict.fromkeys(map(self._model_run, runs)))

    def _input_files(self, run: Run) -> list[Path]:
        return self.network(run).input_files() if is_modelled(run) else []

    @property
    def _inet_library(self) -> NedLibrary | None:
        return None

    def _check_run(self, run: Run) -> None:
        with self._unless_only_inet_knows():
            _check_times(run, can_end_by_clock=self.name == "inet")
        if is_modelled(run):
            NetworkChecker(self.network(run)).check()
        with self._unless_only_inet_knows():
            if is_modelled(run):
                check_limits(self.network(run))
            else:
                check_periods_elsewhere(run)

    def _unless_only_inet_knows(self) -> AbstractContextManager[None]:
        return suppress(UnsupportedError) if self.name == "inet" else nullcontext()

    @abstractmethod
    def _identify(self, run: Run) -> tuple[str, dict[str, str]]:
        """All that decides the results but the seeds, as text without paths; and the files that the run reads."""

    @abstractmethod
    def _check_network(self, run: Run) -> None: ...

    @abstractmethod
    def _check_key(self, entry: Entry, run: Run) -> None: ...


def clock_limits(run: Run) -> dict[str, float]:
    """Those that must fail a run, because it has a sim-time-limit to reach. A negative one is none."""
    limits = {name: run.seconds(name) for name in CLOCK_LIMITS if run.option("sim-time-limit")}
    return {name: seconds for name, seconds in limits.items() if seconds is not None and seconds >= 0}


def _check_times(run: Run, *, can_end_by_clock: bool) -> None:
    end, warmup = run.seconds("sim-time-limit"), run.seconds("warmup-period")
    limit_entry, warmup_entry = run.option("sim-time-limit"), run.option("warmup-period")
    if end is None and is_modelled(run) and not (can_end_by_clock and any(map(run.option, CLOCK_LIMITS))):
        raise UserError("the run would never end; add a line such as: sim-time-limit = 10s", run.config.place)
    if limit_entry and not 0 < (end or 0) <= _LONGEST_RUN:
        raise UserError("sim-time-limit must be above 0s and at most 30d", limit_entry.place)
    if warmup_entry and not 0 <= (warmup or 0) < (end or _LONGEST_RUN):
        raise UserError("warmup-period must be at least 0s, and shorter than sim-time-limit", warmup_entry.place)
