"""Advice on RCP's gains before a run."""

import csv
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import groupby
from pathlib import Path

from rcpsim.errors import Place
from rcpsim.omnet.modules import Module
from rcpsim.omnet.values import as_quantity
from rcpsim.scenario.changes import Series, in_time, scripted_series
from rcpsim.scenario.network import Network
from rcpsim.scenario.rate_law import has_own_law

# A run must not need R, so `make parameters` writes down what its `fluid_boundary` gives.
STABLE_GAINS = Path(__file__).with_name("stable_gains.csv")
_MOST_LISTED = 4


@cache
def stable_boundary() -> list[tuple[float, float]]:
    """Rising values of beta, each with the highest stable alpha."""
    return [(float(row["beta"]), float(row["alpha"])) for row in csv.DictReader(STABLE_GAINS.read_text().splitlines())]


def is_stable(alpha: float, beta: float) -> bool:
    """Whether a small disturbance of the fluid model dies out (Dukkipati Eq. 5.14)."""
    points = stable_boundary()
    above = min(bisect_right(points, beta, key=lambda point: point[0]), len(points) - 1)
    (low, at_low), (high, at_high) = points[above - 1 : above + 1]
    return 0 < alpha <= at_low + (at_high - at_low) * min((beta - low) / (high - low), 1)


def warn_of_gains(networks: Iterable[Network]) -> Iterator[str]:
    unstable: dict[tuple[float, float], Place] = {}
    for network in networks:
        for gains, place in _gains_in(network):
            if not is_stable(*gains):
                unstable.setdefault(gains, place)
    if unstable:
        (alpha, beta), place = next(iter(unstable.items()))
        listed = ", ".join(f"({a:g}, {b:g})" for a, b in list(unstable)[:_MOST_LISTED])
        more = f" and {len(unstable) - _MOST_LISTED} more" if len(unstable) > _MOST_LISTED else ""
        yield (
            f"{place}: RCP's fluid model is unstable at (alpha, beta) = {listed}{more}, so the rate may not settle. "
            f"See: rcpsim theory stability --alpha {alpha:g} --beta {beta:g}"
        )


def _gains_in(network: Network) -> Iterator[tuple[tuple[float, float], Place]]:
    """Each pair that an RCP router has at some time, with a line that sets it."""
    scripted: dict[Module, list[Series]] = defaultdict(list)
    for series in scripted_series(network):
        if series.module.name == "queue":
            scripted[series.module].append(series)
    for queue in dict.fromkeys([*(interface.child("queue") for interface in network.interfaces), *scripted]):
        # The fluid model's verdicts are of the thesis's law.
        laws = (series.name == "rateLaw" for series in scripted[queue])
        if "rateLaw" not in queue.type.parameters or has_own_law(queue) or any(laws):
            continue
        gains = {name: queue.number(name) for name in ("alpha", "beta")}
        written = next(
            (queue.setting(name).place for name in gains if queue.setting(name).entry), network.run.config.place
        )
        yield (gains["alpha"], gains["beta"]), written
        own = in_time(series for series in scripted[queue] if series.name in gains)
        for _, together in groupby(own, lambda change: change.seconds):
            at_once = list(together)
            gains |= {change.name: as_quantity(change.value).number for change in at_once}
            yield (gains["alpha"], gains["beta"]), at_once[0].place
