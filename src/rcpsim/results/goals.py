"""What schemes are ranked by, with the words for it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from rcpsim.results.groups import Flows
from rcpsim.results.numbers import measured


@dataclass(frozen=True)
class Goal:
    of: Callable[[Flows], float]
    unit: str
    # As a sentence first names it, and as a table does.
    name: str
    brief: str
    # "... with RCP".
    best: str
    # "Twice ...".
    as_much: str

    @property
    def is_time(self) -> bool:
        """Then less is better."""
        return self.unit == "s"

    def amount(self, value: float, among: Iterable[float] = ()) -> str:
        return measured(value, self.unit, among)


TIME = Goal(
    lambda flows: flows.mean("afct"),
    "s",
    "the average flow completion time (AFCT)",
    "time",
    "flows finished soonest",
    "as long",
)
BURST_TIME = Goal(
    lambda flows: flows.burst_time,
    "s",
    "the mean time until the last flow of a burst was done",
    "time",
    "bursts finished soonest",
    "as long",
)
RATE = Goal(
    lambda flows: flows.rate_per_flow,
    "bps",
    "the throughput per flow",
    "rate",
    "flows got the most throughput",
    "as much",
)
FAIRNESS = Goal(
    lambda flows: flows.fairness, "", "Jain's fairness index", "index", "flows shared most equally", "as high"
)
