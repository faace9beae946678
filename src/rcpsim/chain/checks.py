"""Finds the mistakes in one run of a Chain before it starts, so that they can be given a line."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from rcpsim.chain.functions import sender_type
from rcpsim.chain.network import Chain
from rcpsim.errors import Place, UnsupportedError, UserError, blamed_on, nearest
from rcpsim.omnet.library import NedLibrary
from rcpsim.omnet.modules import Module, Setting
from rcpsim.omnet.values import Draw, as_quantity
from rcpsim.run.programs import check_trace

PPP_FRAMING = 7


class ChainChecker:
    """`inet_library` is given for a run on the INET engine, which can do more than is checked here."""

    def __init__(self, chain: Chain, inet_library: NedLibrary | None) -> None:
        self.chain = chain
        self.in_inet = inet_library is not None
        self.library = inet_library or chain.module.model.library

    def check(self) -> None:
        with self._unless_only_inet_knows():
            for group in self.chain.groups:
                self._check_protocol(group)
            for interface in self.chain.interfaces:
                self._check_queue_type(interface.child("queue"))
            for module in self.chain.modules():
                with self._unless_only_inet_knows():
                    self._check_values(module)
            for group in self.chain.groups:
                for check in (self._check_links, self._check_traffic, self._check_feedback, self._check_buffers):
                    with self._unless_only_inet_knows():
                        check(group)

    @contextmanager
    def _unless_only_inet_knows(self) -> Iterator[None]:
        try:
            yield
        except UnsupportedError:
            if not self.in_inet:
                raise

    def _blame(self, *settings: Setting) -> Place:
        """The first of these that the user wrote."""
        return next((setting.place for setting in settings if setting.entry), self.chain.run.config.place)

    def _check_values(self, module: Module) -> None:
        for name in module.type.parameters:
            with self._unless_only_inet_knows():
                module.setting(name)

    def _check_protocol(self, group: Module) -> None:
        protocol = group.text("protocol")
        known = [
            self.library.get(name).properties.get("scheme", "") for name in self.library.implementations("ISender")
        ]
        if protocol not in known or sender_type(protocol) not in self.library:
            raise UserError(
                f"there is no protocol '{protocol}'.{nearest(protocol, known)}", self._blame(group.setting("protocol"))
            )

    def _check_queue_type(self, queue: Module) -> None:
        name = queue.text("typename").rpartition(".")[2]
        known = self.library.implementations("IPacketQueue")
        if self.in_inet and name not in known:
            raise UserError(f"there is no queue type '{name}'.{nearest(name, known)}", queue.setting("typename").place)

    def _check_links(self, group: Module) -> None:
        count = len(self.chain.routers) - 1
        first, last = group.setting("firstLink"), group.setting("lastLink")
        for name in ("firstLink", "lastLink"):
            if group.number(name) >= count:
                raise UserError(
                    f"{group.path}.{name} is {group.number(name)}, but that link does not exist: numLinks is {count}. "
                    f"The nearest valid link is {count - 1}.",
                    self._blame(group.setting(name)),
                )
        if group.number("lastLink") < group.number("firstLink"):
            raise UserError(
                f"{group.path}: lastLink comes before firstLink; to go backwards, set reverse = true",
                self._blame(last, first),
            )

    def _check_traffic(self, group: Module) -> None:
        if group.number("maxSize") == 0:
            raise UserError("maxSize must be at least 1, or -1 for no limit", group.setting("maxSize").place)
        if 0 <= group.number("stopTime") < group.number("startTime"):
            raise UserError(f"{group.path}: stopTime comes before startTime", group.setting("stopTime").place)
        if group.text("traceFile"):
            with blamed_on(group.setting("traceFile").place, "traceFile"):
                _check_trace_once(group.file("traceFile"))
        delay = group.setting("flowDelay")
        if isinstance(delay.value, Draw):
            offset, scale = delay.value.offset.number, delay.value.scale.number
            lowest = min(offset, offset + scale if delay.value.shape == "uniform" else scale)
        else:
            lowest = as_quantity(delay.value).number
        if lowest < 0:
            raise UserError("flowDelay must not be negative, in any draw", delay.place)

    def _check_feedback(self, group: Module) -> None:
        needed = group.child("scheme").type.properties.get("needs")
        if not needed or not _has_flows(group):
            return
        queues = [interface.child("queue") for interface in self.chain.path(group)]
        if all(queue.type.properties.get("feedback") != needed for queue in queues):
            ours = self.chain.module.model.library
            fitting = [
                n for n in ours.implementations("IPacketQueue") if ours.get(n).properties.get("feedback") == needed
            ]
            raise UserError(
                f"{group.path} has {group.text('protocol')} flows, but no queue on their path gives them a rate. "
                f'Set {queues[0].path}.typename to "{min(fitting, key=len)}", or choose another protocol.',
                self._blame(*(queue.setting("typename") for queue in queues), group.setting("reverse")),
            )

    def _check_buffers(self, group: Module) -> None:
        for interface in [*self.chain.path(group), *self.chain.path(group, of_acks=True)]:
            queue = interface.child("queue")
            for name, smallest in (("packetCapacity", 1), ("dataCapacity", 8)):
                if queue.number(name) != -1 and queue.number(name) < smallest and queue.setting(name).entry:
                    raise UserError(f"{name} must hold a packet, or be -1 for no limit", queue.setting(name).place)
        needed = group.number("packetLength") - PPP_FRAMING
        for interface in self.chain.path(group) if _has_flows(group) else []:
            queue = interface.child("queue")
            if 0 <= queue.number("dataCapacity") < 8 * needed:
                delays = [router.setting("delay") for router in self.chain.routers]
                rule = [interface.setting("bufferBdps"), interface.setting("bufferRtt"), *delays]
                raise UserError(
                    f"{queue.path} has a buffer of {queue.number('dataCapacity') // 8} B, which cannot hold one "
                    f"packet of {group.path} ({needed} B). Give it a larger dataCapacity or a packetCapacity.",
                    self._blame(queue.setting("dataCapacity"), *rule),
                )


def _has_flows(group: Module) -> bool:
    return bool(group.number("numFlows") or group.number("load") or group.text("traceFile"))


@cache
def _check_trace_once(path: Path) -> None:
    check_trace(path)
