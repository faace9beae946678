"""Runs on the embedded engine."""

import json
from functools import lru_cache

from rcpsim.errors import INET_HINT, UnsupportedError
from rcpsim.omnet import keys
from rcpsim.omnet.config import Config, Run
from rcpsim.omnet.ini import Entry
from rcpsim.programs import embedded_engine
from rcpsim.run.engines import Engine
from rcpsim.run.files import RunFiles
from rcpsim.run.task import file_digest
from rcpsim.scenario.chain import NETWORK_NAMES, embedded_library
from rcpsim.scenario.description import describe_network, describe_run
from rcpsim.scenario.encoding import to_json, users_text


class EmbeddedEngine(Engine):
    name = "embedded"
    seconds_to_start = 0.05
    hops_per_second = 4e6

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        self._network_of = lru_cache(maxsize=500)(describe_network)

    def _command(self, run: Run, files: RunFiles, *, with_flows: bool) -> tuple[list[str], str]:
        flows_file = files[".flows.csv"] if with_flows else None
        scenario = describe_run(self._network_of(self.chain(run)), run, files[".sca"], files[".vec"], flows_file)
        return [str(embedded_engine())], to_json(scenario)

    def _identify(self, run: Run) -> tuple[str, dict[str, str]]:
        reads = {str(file): file_digest(file) for file in (embedded_engine(), *self._input_files(run))}
        settings = to_json(self._network_of(self.chain(run)))
        for path, digest in reads.items():
            settings = settings.replace(json.dumps(users_text(path)), digest)
        return settings + reads[str(embedded_engine())], reads

    def _check_network(self, network: str) -> None:
        embedded_engine()
        if network not in NETWORK_NAMES:
            raise UnsupportedError(
                f"the embedded engine runs only rcpsim.Chain, not the network '{network}'. {INET_HINT}"
            )

    def _check_key(self, entry: Entry, network: str) -> None:
        if not keys.fits(entry.key, network, embedded_library()):
            raise UnsupportedError(
                f"{keys.why_not(entry.key, network, embedded_library())} If the key is for one of INET's own modules, "
                "which the embedded engine does not have, use --engine inet."
            )

    def _check_run(self, run: Run) -> None:
        super()._check_run(run)
        self._network_of(self.chain(run))
