"""`rcpsim theory`. The papers' formulas are in the R package."""

import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from rcpsim.amounts import amount
from rcpsim.errors import UserError


class _AsInNed(click.Option):
    """Its default is the name of a NED parameter, and stands for that one's. NED is read only if it is needed."""

    def get_default(self, ctx: click.Context, call: bool = True) -> str:
        return _ned_default(str(self.default))


def _ned_default(parameter: str) -> str:
    from rcpsim.scenario.library import embedded_library

    ned_type, name = parameter.split(".")
    return next(a.expression for a in embedded_library().get(ned_type).assignments if a.target == name).strip('"')


def _as_in_ned(flag: str, parameter: str, **settings: Any) -> Callable[[Callable[..., None]], Callable[..., None]]:
    return click.option(flag, cls=_AsInNed, default=parameter, show_default=True, **settings)


_TIME = amount("time", "s", "100ms")
_datarate = _as_in_ned("--datarate", "ChainRouter.datarate", type=amount("rate", "bps", "1Gbps"))
_LENGTH = amount("length", "B", "1500B")
_packet_length = _as_in_ned("--packet-length", "FlowGroup.packetLength", type=_LENGTH)


def _ask(question: str, **arguments: float | str | None) -> str:
    from rcpsim.rscript import call_r

    return call_r(f"answer_{question}", "work out the answer", None, **arguments)


def _answer(question: str, **arguments: float | str | None) -> None:
    print(_ask(question, **arguments), end="")


@click.group(epilog="Example: rcpsim theory stability --alpha 0.1 --beta 1")
def theory() -> None:
    """Work out what the papers' models predict, without simulating."""


@theory.command(epilog="Example: rcpsim theory stability --alpha 0.1 --beta 1")
@click.option("--alpha", type=float, required=True, help="RCP's gain on the spare capacity.")
@click.option("--beta", type=float, required=True, help="RCP's gain on the queue.")
@click.option("--updates", default=10, show_default=True, help="The router's, per round trip: RTT / 10 ms, at least 1.")
@click.option(
    "--out", type=click.Path(path_type=Path), metavar="DIR", help="Also draw Bode, Nyquist, region and phase plots."
)
def stability(alpha: float, beta: float, updates: int, out: Path | None) -> None:
    """Say whether RCP's gains are stable, and by what margins."""
    from rcpsim.ownership.register import publish, staging

    if out is None:
        _answer("stability", alpha=alpha, beta=beta, updates=updates, out=None)
        return
    with staging(out) as stage:
        answer = _ask("stability", alpha=alpha, beta=beta, updates=updates, out=str(stage.absolute()))
        publish(stage, out)
    print(answer.replace(f"/{stage.name}", ""), end="")


@theory.command(
    epilog="Example: rcpsim theory law 'R * (1 + T/d * (alpha * (C - y) - beta * (q - 320000)/d) / C)'",
    # A law may begin with a minus.
    context_settings={"ignore_unknown_options": True},
)
@click.argument("expression")
@click.option("--flows", default=10, show_default=True, help="Long-lived ones, of one RTT.")
@_datarate
@click.option("--rtt", type=_TIME, default="100ms", show_default=True)
@_as_in_ned("--alpha", "RcpQueue.alpha", type=float)
@_as_in_ned("--beta", "RcpQueue.beta", type=float)
@_as_in_ned("--eta", "RcpQueue.eta", type=float)
@_as_in_ned("--interval", "RcpQueue.maxUpdateInterval", type=_TIME, help="Between updates, unless the RTT is shorter.")
@_packet_length
def law(expression: str, **question: Any) -> None:
    """Say where a rateLaw rests, and whether it is stable there."""
    from rcpsim.law_theory import Question, describe_rests

    print(describe_rests(expression, Question(**question), _LENGTH(_ned_default("RcpQueue.minBytesPerRtt"))))


@theory.command(epilog="Example: rcpsim theory fct --size 1000 --datarate 2.4Gbps --load 0.9")
@click.option("--size", type=float, required=True, help="In packets.")
@_datarate
@click.option("--rtt", type=_TIME, default="100ms", show_default=True)
@click.option("--load", type=float, default=0, show_default=True)
@click.option("--initial-window", type=int, default=2, show_default=True, help="Of slow start, in packets.")
@_packet_length
def fct(**arguments: float) -> None:
    """Give a flow's completion time under processor sharing and in slow start."""
    _answer("fct", **arguments)


@theory.command("u-curve", epilog="Example: rcpsim theory u-curve --load 0.8 --max-size 100000")
@_datarate
@click.option("--load", type=float, required=True)
@_as_in_ned(
    "--distribution", "FlowGroup.sizeDistribution", type=click.Choice(["pareto", "exponential", "uniform", "constant"])
)
@_as_in_ned("--mean-size", "FlowGroup.meanSize", type=float, help="In packets, before the cut.")
@_as_in_ned("--shape", "FlowGroup.shape", type=float)
@click.option("--max-size", type=float, default=-1, help="Larger flows are cut to this. [default: none]")
@_packet_length
def u_curve(**arguments: float | str) -> None:
    """Give the flow duration and the queue against a fixed rate, and the best rate."""
    _answer("u_curve", **arguments)


@theory.command(
    "max-min", epilog="Example: rcpsim theory max-min simulations/zhang/explicit-feedback.ini -c ParkingLot"
)
@click.argument("ini", metavar="FILE.ini", type=click.Path(path_type=Path))
@click.option("-c", "--config", metavar="CONFIG", help="A section of the ini file. [default: General]")
@click.option("-r", "--run", default="", metavar="RUN", help="Of several that this picks, the first. [default: 0]")
@click.option("--at", type=_TIME, help="[default: when the last group starts]")
def max_min(ini: Path, config: str | None, run: str, at: float | None) -> None:
    """Give the max-min fair rates of a Chain's long-lived flows."""
    from rcpsim.omnet.config import load_config
    from rcpsim.omnet.values import show
    from rcpsim.results import tables
    from rcpsim.results.data import Link, RunResults
    from rcpsim.scenario.chain import Chain
    from rcpsim.scenario.changes import in_time, scripted_series
    from rcpsim.scenario.checks import NetworkChecker
    from rcpsim.scenario.library import is_chain
    from rcpsim.scenario.recording import recorded_parameters
    from rcpsim.scenario.timed import describe_changes

    loaded = load_config(ini, config, ())
    runs = loaded.select(run)
    if not runs or not is_chain(runs[0]):
        raise UserError("this needs a run of network = rcpsim.Chain", loaded.place)
    chain = Chain(runs[0])
    NetworkChecker(chain).check()
    time = max(group.number("startTime") for group in chain.groups) if at is None else at
    changes = in_time(scripted_series(chain))
    changed = {(change.module.path, change.name): change.value for change in changes if change.seconds <= time}
    state = RunResults(parameters=recorded_parameters(chain) | {key: show(value) for key, value in changed.items()})
    nodes = chain.topology.nodes
    timed = sorted(describe_changes(chain), key=lambda change: change["time"])
    rates = {each["link"]: each["value"] for each in timed if each["name"] == "datarate" and each["time"] <= time}
    for number, link in enumerate(chain.topology.links):
        state.links[number] = Link(nodes[link.start], nodes[link.end], "", rates.get(number, link.datarate), link.delay)
    state.routes = {group.path: dict.fromkeys(chain.topology.route(group), 1.0) for group in chain.groups}
    with tempfile.TemporaryDirectory() as folder:
        tables.export([state], Path(folder, "tables"))
        _answer("max_min", folder=folder, time=time)
