"""What any network comes to: directed links between nodes."""

from dataclasses import dataclass
from typing import NamedTuple

from rcpsim.errors import blamed_on
from rcpsim.omnet.modules import Module
from rcpsim.programs import ask_engine
from rcpsim.scenario.encoding import about_one_link, users_text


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
        """The holder's parameter that sets its rate at the start."""
        return rate_name(self.interface, self.holder) if self.interface else "accessDatarate"

    @property
    def has_trace(self) -> bool:
        return bool(self.interface and self.interface.text("deliveryTrace"))

    @property
    def own_datarate(self) -> float:
        """As if it had no trace."""
        return self.holder.number(self.rate_name)

    @property
    def datarate(self) -> float:
        return mean_rate(self.interface, self.holder) if self.interface else self.own_datarate

    @property
    def delay(self) -> float:
        return self.holder.number("delay" if self.interface else "accessDelay")


def rate_name(interface: Module, holder: Module) -> str:
    is_set_apart = interface.name == "reverse" and holder.number("reverseDatarate") >= 0
    return "reverseDatarate" if is_set_apart else "datarate"


def mean_rate(interface: Module, holder: Module) -> float:
    """Raises UserError if it has a trace that cannot be read."""
    if not interface.text("deliveryTrace"):
        return holder.number(rate_name(interface, holder))
    question = about_one_link({"deliveryTrace": users_text(interface.file("deliveryTrace"))})
    with blamed_on(interface.setting("deliveryTrace").place, "deliveryTrace"):
        return float.fromhex(ask_engine("--trace-rate", question)[0])


class PathTimes(NamedTuple):
    """The longest, in seconds. rcp::Topology::Longest says what each is."""

    propagation: float
    rtt: float
    packet: float
