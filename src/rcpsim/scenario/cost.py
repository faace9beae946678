"""Guesses how much work a run of a Chain is."""

from rcpsim.scenario.chain import Chain


def packet_hops(chain: Chain) -> float:
    """Data packets, times the links that each crosses with its access link."""
    seconds = chain.run.seconds("sim-time-limit") or float("inf")
    hops = 0.0
    crossed = {group: set(chain.routers_of(group)) for group in chain.groups}
    for router in chain.routers[:-1]:
        groups = [group for group in chain.groups if router in crossed[group]]
        is_filled = any(g.number("numFlows") or g.number("concurrentFlows") or g.text("traceFile") for g in groups)
        load = 1 if is_filled else min(sum(group.number("load") + group.number("webLoad") for group in groups), 1)
        if load:
            hops += 2 * seconds * load * router.number("datarate") / (8 * min(g.number("packetLength") for g in groups))
    return hops
