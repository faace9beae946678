"""What any network comes to: directed links between nodes."""

from dataclasses import dataclass
from typing import NamedTuple

from rcpsim.omnet.modules import Module


@dataclass(frozen=True)
class Link:
    """One direction, between two positions among the nodes."""

    start: int
    end: int
    # The module whose parameters describe it: a cable, a Chain's router, or for a sender's link there its group.
    holder: Module
    # A Chain's sender has none, and so neither a buffer's limit nor results.
    interface: Module | None = None

    @property
    def rate_name(self) -> str:
        return "datarate" if self.interface else "accessDatarate"

    @property
    def datarate(self) -> float:
        return self.holder.number(self.rate_name)

    @property
    def delay(self) -> float:
        return self.holder.number("delay" if self.interface else "accessDelay")


class PathTimes(NamedTuple):
    """The longest, in seconds. rcp::Topology::Longest says what each is."""

    propagation: float
    rtt: float
    packet: float
