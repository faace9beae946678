"""One run of a study as a lesson of the lab. src/lab/lesson.ts declares what this writes."""

import base64
import json
import math
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

from rcpsim.errors import UserError
from rcpsim.lab.choices import Choices, from_folder, queue_name
from rcpsim.lab.knobs import describe_groups, describe_ports, describe_script, shown_links
from rcpsim.lab.portable import display_entry, portable_study
from rcpsim.omnet.config import Run
from rcpsim.omnet.plug_in_types import PROPERTY
from rcpsim.results.lesson import Step, lesson_steps
from rcpsim.run.embedded import EmbeddedEngine
from rcpsim.scenario.chain import Chain
from rcpsim.scenario.description import describe_network
from rcpsim.scenario.encoding import VERSION, Scenario
from rcpsim.scenario.network import Network
from rcpsim.scenario.timed import describe_changes

# What a picture has room for.
MOST_GROUPS, MOST_LINKS_IN_A_CHAIN, MOST_CABLES = 12, 6, 150
_QUICK_LINKS = 40
_SECONDS_TO_WATCH = 30
_TICKS_TO_A_SAMPLE = 1000


def describe_lesson(run: Run, texts: Scenario) -> Scenario:
    engine = EmbeddedEngine(run.config)
    try:
        engine.check([run], with_flows=False)
    except UserError as error:
        if "--engine inet" in error.cause:
            error.cause = f"{error.cause.rstrip('.')}. The lab has only the embedded engine."
        raise
    original, seconds = engine.network(run), run.seconds("sim-time-limit") or 0
    _check_fits(original)
    study = portable_study(original, seconds)
    for remark in _remarks(original):
        print(f"rcpsim: {remark}", file=sys.stderr, flush=True)
    with tempfile.TemporaryDirectory(prefix="rcpsim-lab-") as folder:
        choices = Choices(study.unpacked(Path(folder), seconds))
        network = choices.own
        scenario = json.loads(from_folder(describe_network(network), Path(folder)))
        offered = choices.describe()
    del scenario["end"], scenario["links"], scenario["script"]
    own = {
        "version": VERSION,
        "seed": int(run.variables["seedset"]),
        "changes": describe_changes(original),
        "record": {"statistics": [*_plotted(network)]},
    }
    return {
        **{"watch": run.config.description, "tasks": [], "groupNames": [], "isEndless": False} | texts,
        "name": run.config.name,
        "seconds": seconds,
        "warmup": run.seconds("warmup-period") or 0,
        "tickDigits": min(12, math.ceil(-math.log10(scenario["sampleInterval"] / _TICKS_TO_A_SAMPLE))),
        "steps": [*map(asdict, _steps(original, seconds))],
        "scenario": scenario | own,
        "ports": [*describe_ports(original)],
        "groups": [*describe_groups(original)],
        "protocols": [group.text("protocol") for group in network.groups],
        "queues": [queue_name(network, scope.links) for scope in choices.scopes],
        "lines": study.lines,
        "script": [*describe_script(original)],
        "files": {name: base64.b64encode(content).decode() for name, content in study.files.items()},
        **offered,
    }


def _check_fits(network: Network) -> None:
    links = len(network.routers) - 1 if isinstance(network, Chain) else len(network.links) // 2
    most_links = MOST_LINKS_IN_A_CHAIN if isinstance(network, Chain) else MOST_CABLES
    for count, most, what in ((len(network.groups), MOST_GROUPS, "groups"), (links, most_links, "links")):
        if count > most:
            raise UserError(
                f"the network has {count:,} {what}, and the lab can draw {most} of this kind. "
                "Take a smaller one, or use rcpsim run and its report.",
                network.run.config.place,
            )
    if own := next((module for module in network.modules() if PROPERTY in module.type.properties), None):
        raise UserError(
            f"{own.path} is a plug-in, and the lab has only rcpsim's own schemes. A rateLaw does work there.",
            network.run.config.place,
        )


def _remarks(network: Network) -> Iterator[str]:
    name = network.run.config.name
    if network.run.seconds("warmup-period"):
        yield f"the lab leaves out the warmup-period of [{name}], so its results cover the whole run"
    if len(network.links) > _QUICK_LINKS:
        yield f"working out each queue for the {len(network.links) // 2} links of [{name}]; this can take a minute"


def _steps(network: Network, seconds: float) -> list[Step]:
    caption, speed = (display_entry(network, name) for name in ("caption", "speed"))
    usual = 1 if caption else seconds / _SECONDS_TO_WATCH
    steps = lesson_steps(caption.value if caption else '""', speed.value if speed else repr(usual), seconds)
    return steps or [Step(0, "", seconds / _SECONDS_TO_WATCH)]


def _plotted(network: Network) -> Iterator[Scenario]:
    ports = [port.path for link in shown_links(network) if (port := network.links[link].interface)]
    for modules, names in (
        (ports, ("queueLength", "busyShare", "fairShare")),
        ([f"{port}.queue" for port in ports], ("fairRate",)),
        ([group.path for group in network.groups], ("activeFlows", "deliveryRate", "recentQueueingDelay")),
    ):
        yield from ({"modules": modules, "name": name, "attributeLines": ""} for name in names)
