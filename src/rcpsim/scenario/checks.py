"""Finds the mistakes in one run of a network before it starts, so that they can be given a line."""

from collections.abc import Iterator
from contextlib import contextmanager

from rcpsim.errors import Place, UnsupportedError, UserError, blamed_on
from rcpsim.omnet.modules import Module, Setting
from rcpsim.omnet.values import Draw, Value, as_quantity, as_text
from rcpsim.scenario.cabling import is_host
from rcpsim.scenario.chain import Chain
from rcpsim.scenario.changes import scripted_series
from rcpsim.scenario.functions import find_sender
from rcpsim.scenario.inputs import check_inputs, check_traced_flows
from rcpsim.scenario.links import Link, mean_rate
from rcpsim.scenario.network import Network
from rcpsim.scenario.rate_law import check_law_of, has_own_law
from rcpsim.scenario.timed import RATES

PPP_FRAMING = 7
# Far beyond it, sums of times overflow.
_LONGEST_FLOW_DELAY = 86400
_FINITE_FLOWS = ("load", "webLoad", "concurrentFlows", "traceFile")
_SMALLEST_BUFFERS = {"packetCapacity": 1, "dataCapacity": 8}


class NetworkChecker:
    """On the INET engine, what cannot be worked out here is left for INET to judge."""

    def __init__(self, network: Network) -> None:
        self.network = network
        self.in_inet = network.in_inet

    def check(self) -> None:
        with self._unless_only_inet_knows():
            self._check_values(self.network.module)
            for router in self.network.routers[:-1] if isinstance(self.network, Chain) else []:
                with self._unless_only_inet_knows():
                    _check_first_rate(router)
            for group in self.network.groups:
                self._check_protocol(group)
            for group in self.network.groups:
                with self._unless_only_inet_knows():
                    self.network.path(group)
            for module in self.network.modules():
                with self._unless_only_inet_knows():
                    self._check_values(module)
            with self._unless_only_inet_knows():
                self._check_traces()
            for group in self.network.groups:
                checks = self._check_traffic, self._check_feedback, self.check_edge
                for check in (*checks, self._check_buffers):
                    with self._unless_only_inet_knows():
                        check(group)
            self._check_stacks()
            checked = (s for s in scripted_series(self.network) if s.name in (*_SMALLEST_BUFFERS, "rateLaw"))
            for change in (change for series in checked for change in series.distinct()):
                with blamed_on(change.place):
                    _check_limit(change.name, change.value)
                    if change.name == "rateLaw":
                        check_law_of(change.module, as_text(change.value))

    @contextmanager
    def _unless_only_inet_knows(self) -> Iterator[None]:
        try:
            yield
        except UnsupportedError:
            if not self.in_inet:
                raise

    def _blame(self, *settings: Setting) -> Place:
        """The first of these that the user wrote."""
        return next((setting.place for setting in settings if setting.entry), self.network.run.config.place)

    def _check_values(self, module: Module) -> None:
        for name in module.type.parameters:
            with self._unless_only_inet_knows():
                module.setting(name)
        for name, parameter in module.type.parameters.items():
            lower = parameter.properties.get("exceeds")
            if lower and 0 <= module.number(name) <= module.number(lower):
                cause = f"{module.path}: {name} must be above {lower}"
                raise UserError(cause, self._blame(module.setting(name), module.setting(lower)))
            needed = parameter.properties.get("needs")
            if needed and module.setting(name).value and not module.setting(needed).value:
                cause = f"{module.path}: {name} works only with {needed}"
                raise UserError(cause, self._blame(module.setting(name), module.setting(needed)))
        if has_own_law(module):
            with blamed_on(module.setting("rateLaw").place):
                check_law_of(module, module.text("rateLaw"))

    def _check_traces(self) -> None:
        for link in self.network.links:
            if link.interface and not link.interface.like:
                mean_rate(link.interface, link.holder)

    def _check_protocol(self, group: Module) -> None:
        with blamed_on(self._blame(group.setting("protocol"))):
            sender = find_sender(group, group.text("protocol"))
            if "inetOnly" in sender.properties and not self.in_inet:
                raise UserError(f"the protocol '{group.text('protocol')}' runs only with --engine inet")

    def _check_traffic(self, group: Module) -> None:
        if group.number("maxSize") == 0:
            raise UserError("maxSize must be at least 1, or -1 for no limit", group.setting("maxSize").place)
        if group.text("sizeDistribution") == "uniform" and group.number("minSize") > group.number("meanSize"):
            raise UserError(f"{group.path}: minSize must not be above meanSize", group.setting("minSize").place)
        if 0 <= group.number("stopTime") < group.number("startTime"):
            raise UserError(f"{group.path}: stopTime comes before startTime", group.setting("stopTime").place)
        check_inputs(self.network, group)
        check_traced_flows(group)
        protocol, properties = group.setting("protocol"), group.child("scheme").type.properties
        if "needsRate" in properties and group.number("rate") == 0:
            cause = f"{group.path}.rate must be above 0bps for {protocol.value} flows"
            raise UserError(cause, self._blame(group.setting("rate"), protocol))
        if "datagrams" in properties and _has_finite_flows(group):
            cause = f"{group.path}: {protocol.value} flows must be long-lived; use numFlows"
            raise UserError(cause, self._blame(*_settings(group, *_FINITE_FLOWS, "pattern")))
        delay = group.setting("flowDelay")
        if isinstance(delay.value, Draw):
            offset, scale = delay.value.offset.number, delay.value.scale.number
            lowest = min(offset, offset + scale if delay.value.shape == "uniform" else scale)
            typical = offset + scale
        else:
            lowest = typical = as_quantity(delay.value).number
        if not typical <= _LONGEST_FLOW_DELAY:
            raise UserError("flowDelay must be at most 1d", delay.place)
        if lowest < 0:
            raise UserError("flowDelay must not be negative, in any draw", delay.place)

    def _check_feedback(self, group: Module) -> None:
        needed = group.child("scheme").type.properties.get("needs")
        if not needed or not self._has_flows(group):
            return
        queues = [interface.child("queue") for interface in self.network.path(group)]
        if all(queue.type.properties.get("feedback") != needed for queue in queues):
            ours = self.network.module.model.library
            fitting = [
                n for n in ours.implementations("IPacketQueue") if ours.get(n).properties.get("feedback") == needed
            ]
            raise UserError(
                f"{group.path} has {group.text('protocol')} flows, but no queue on their path gives them a rate. "
                f'Set {queues[0].path}.typename to "{min(fitting, key=len)}", or choose another protocol.',
                self._blame(*(queue.setting("typename") for queue in queues), *_settings(group, "reverse")),
            )

    def _check_stacks(self) -> None:
        """A host has one TCP, which is INET's own for the protocol inet."""
        over_tcp = [g for g in self.network.groups if "datagrams" not in g.child("scheme").type.properties]
        if isinstance(self.network, Chain) or all(group.text("protocol") != "inet" for group in over_tcp):
            return
        first_at: dict[int, Module] = {}
        for group in over_tcp:
            acks = self.network.crossed(group, of_acks=True)
            for host in {link.start for link in [*self.network.crossed(group), *acks] if _leaves_host(link)}:
                if _stack_of(other := first_at.setdefault(host, group)) != _stack_of(group):
                    raise UserError(
                        f"{other.path} and {group.path} share host {host}, which has one TCP. A group with the "
                        "protocol inet can share a host only with cbr flows, and with its like of one packetLength",
                        self._blame(group.setting("protocol"), other.setting("protocol")),
                    )

    def check_edge(self, group: Module) -> None:
        edge, sender = group.child("edge"), group.child("scheme")
        place = self._blame(edge.setting("typename"))
        if "scheme" in edge.type.properties and sender.type.properties.keys() & {"datagrams", "inetOnly"}:
            raise UserError(f"{edge.path}: an edge cannot act on {group.text('protocol')} flows", place)
        has_ecn = "ecn" in sender.type.parameters and sender.setting("ecn").value
        if "signal" in edge.type.parameters and edge.text("signal") == "mark" and not has_ecn:
            raise UserError(f'{edge.path} marks, which needs scheme.ecn = true; or set its signal to "drop"', place)
        if "probeGap" in edge.type.parameters and 2 * edge.number("probeGap") >= edge.number("probeInterval"):
            cause = f"{edge.path}: probeGap must be less than half of probeInterval"
            raise UserError(cause, self._blame(edge.setting("probeGap"), edge.setting("probeInterval")))

    def _check_buffers(self, group: Module) -> None:
        for interface in [*self.network.path(group), *self.network.path(group, of_acks=True)]:
            queue = interface.child("queue")
            for name in queue.type.parameters:
                if queue.setting(name).entry:
                    with blamed_on(queue.setting(name).place):
                        _check_limit(name, queue.setting(name).value)
        needed = group.number("packetLength") - PPP_FRAMING
        for interface in self.network.path(group) if self._has_flows(group) else []:
            queue = interface.child("queue")
            if queue.type.parameters and 0 <= queue.number("dataCapacity") < 8 * needed:
                holders = dict.fromkeys(link.holder.original for link in self.network.links if link.interface)
                delays = [
                    setting for holder in (self.network.module, *holders) for setting in _settings(holder, "delay")
                ]
                rule = [*(interface.setting(name) for name in interface.type.parameters), *delays]
                raise UserError(
                    f"{queue.path} has a buffer of {queue.number('dataCapacity') // 8} B, which cannot hold one "
                    f"packet of {group.path} ({needed} B). Give it a larger dataCapacity or a packetCapacity.",
                    self._blame(queue.setting("dataCapacity"), *rule),
                )

    def _has_flows(self, group: Module) -> bool:
        is_scripted = any(series.module is group for series in scripted_series(self.network))
        return bool(group.number("numFlows") or _has_finite_flows(group) or is_scripted)


def _leaves_host(link: Link) -> bool:
    return bool(link.interface and link.interface.parent and is_host(link.interface.parent))


def _stack_of(group: Module) -> float:
    return group.number("packetLength") if group.text("protocol") == "inet" else 0


def _check_first_rate(router: Module) -> None:
    for name in (name for name in RATES if router.number(name) == 0):
        cause = f"{router.path}.{name} must be above 0bps at the start, since buffers and loads follow from it"
        raise UserError(f"{cause}; only a script can set 0bps", router.setting(name).place)


def _settings(module: Module, *names: str) -> list[Setting]:
    """Of those parameters that it has."""
    return [module.setting(name) for name in names if name in module.type.parameters]


def _has_finite_flows(group: Module) -> bool:
    is_incast = "pattern" in group.type.parameters and group.text("pattern") == "incast"
    if is_incast and (group.number("burstInterval") or not group.number("numFlows")):
        return True
    return any(group.text(name) if name == "traceFile" else group.number(name) for name in _FINITE_FLOWS)


def _check_limit(name: str, value: Value) -> None:
    smallest = _SMALLEST_BUFFERS.get(name)
    if smallest and as_quantity(value).number != -1 and as_quantity(value).number < smallest:
        raise UserError(f"{name} must hold a packet, or be -1 for no limit")
