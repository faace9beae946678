"""Runs on the embedded engine."""

import json
from functools import lru_cache

from rcpsim.errors import INET_HINT, UnsupportedError, did_you_mean
from rcpsim.omnet import keys
from rcpsim.omnet.config import Config, Run
from rcpsim.omnet.ini import Entry
from rcpsim.omnet.ned import simple_name
from rcpsim.programs import embedded_engine
from rcpsim.run.engines import Engine
from rcpsim.run.files import RunFiles
from rcpsim.run.task import file_digest
from rcpsim.scenario.description import describe_network, describe_run
from rcpsim.scenario.encoding import to_json, users_text
from rcpsim.scenario.library import is_modelled, library_for, shipped_networks, testbed_of


class EmbeddedEngine(Engine):
    name = "embedded"
    seconds_to_start = 0.05
    hops_per_second = 4e6

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        self._described = lru_cache(maxsize=500)(describe_network)

    def _command(self, run: Run, files: RunFiles, *, with_flows: bool) -> tuple[list[str], str]:
        flows_file = files[".flows.csv"] if with_flows else None
        scenario = describe_run(self._described(self.network(run)), run, files[".sca"], files[".vec"], flows_file)
        libraries = [str(plug_in.library) for plug_in in self.plug_ins(run)]
        return [str(embedded_engine()), *["--with"] * bool(libraries), *libraries], to_json(scenario)

    def _identify(self, run: Run) -> tuple[str, dict[str, str]]:
        programs = [embedded_engine(), *(plug_in.library for plug_in in self.plug_ins(run))]
        reads = {str(file): file_digest(file) for file in (*programs, *self._input_files(run))}
        settings = to_json(self._described(self.network(run)))
        for path, digest in reads.items():
            settings = settings.replace(json.dumps(users_text(path)), digest)
        return settings + "".join(reads[str(program)] for program in programs), reads

    def _check_network(self, run: Run) -> None:
        embedded_engine()
        if not is_modelled(run):
            network = run.variables["network"]
            meant = [name for name in shipped_networks() if simple_name(name) == simple_name(network)]
            hint = f" Did you mean '{meant[0]}'?" if meant else did_you_mean(network, shipped_networks())
            raise UnsupportedError(
                f"the embedded engine runs only {', '.join(shipped_networks())} and your own networks that extend "
                f"rcpsim.networks.Testbed, not the network '{network}'.{hint} {INET_HINT}"
            )

    def _check_key(self, entry: Entry, run: Run) -> None:
        library, name = testbed_of(run) or (library_for(self.config), "Chain")
        if not keys.fits(entry.key, name, library):
            raise UnsupportedError(
                f"{keys.why_not(entry.key, name, library)} If the key is for one of INET's own modules, "
                "which the embedded engine does not have, use --engine inet."
            )

    def _check_run(self, run: Run) -> None:
        super()._check_run(run)
        self._described(self.network(run))
