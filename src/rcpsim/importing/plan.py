"""A network and its flows, as any of the formats gives them."""

from dataclasses import dataclass, field
from statistics import median_low

from rcpsim.errors import Place


@dataclass(frozen=True)
class Choices:
    """The flags, each of which overrules an assumption. Rates are in bit/s, and times in seconds."""

    datarate: float | None = None
    delay: float | None = None
    host_datarate: float | None = None
    all_flows: bool = False
    keep_starts: bool = False


@dataclass
class Node:
    # What the file refers to it by.
    key: str
    is_host: bool = False
    label: str = ""
    # From the left and from the top.
    spot: tuple[float, float] | None = None


@dataclass(frozen=True)
class Wire:
    datarate: float
    delay: float
    loss: float = 0


@dataclass(frozen=True)
class Cable:
    # The keys of its nodes.
    start: str
    end: str
    there: Wire
    back: Wire


@dataclass
class Plan:
    nodes: dict[str, Node]
    cables: list[Cable]
    # The file's keys that a flow list may use, each with the key of the host that it means.
    host_keys: dict[str, str] = field(default_factory=dict)

    @property
    def hosts(self) -> list[str]:
        return [key for key, node in self.nodes.items() if node.is_host]


@dataclass(frozen=True)
class Flow:
    start: float
    size_bytes: int
    source: int
    destination: int
    place: Place


@dataclass(frozen=True)
class FlowList:
    flows: list[Flow]
    tool: str
    # What the tool has by default, on the wire.
    packet_length: int
    # Whether its numbers count all nodes, as HPCC's do, and not just the hosts.
    counts_switches: bool
    # The hosts that it says the network has.
    host_count: int = 0


def usual(values: list[float], otherwise: float) -> float:
    return median_low(values) if values else otherwise


def some_of(names: list[str], most: int = 5) -> str:
    return ", ".join(names[:most]) + f" and {len(names) - most} more" * (len(names) > most)
