"""Gives runs of version 0.1.0 the links and routes that they did not record. Its one network was the Chain.

This describes that version, and so stays as it is when today's Chain changes.
"""

from itertools import count, pairwise, takewhile

from rcpsim.results.data import Link, RunResults, in_base_unit


def add_routes_of_chain(run: RunResults) -> None:
    """Does nothing unless the run has recorded a Chain's parameters."""

    def modules(kind: str, parameter: str) -> list[str]:
        paths = (f"Chain.{kind}[{index}]" for index in count())
        return [*takewhile(lambda path: (path, parameter) in run.parameters, paths)]

    def number(module: str, name: str) -> float:
        return in_base_unit(run.parameters.get((module, name), ""))[0]

    routers, links, routes = modules("router", "datarate"), [], {}
    for near, far in pairwise(routers):
        loss = 1 if run.parameters.get((near, "down")) == "true" else number(near, "randomLoss")
        wire = number(near, "datarate"), number(near, "delay"), loss
        links += [Link(near, far, f"{near}.forward", *wire), Link(far, near, f"{far}.reverse", *wire)]
    for group in modules("group", "reverse"):
        first, last = number(group, "firstLink"), number(group, "lastLink")
        if not 0 <= first <= last < len(routers) - 1:
            return
        is_reverse = run.parameters[group, "reverse"] == "true"
        crossed = [2 * link + is_reverse for link in range(int(first), int(last) + 1)]
        routes[group] = dict.fromkeys([*crossed, len(links)], 1.0)
        sender, router = f"{group}.sender", routers[int(last + 1 if is_reverse else first)]
        wire = number(group, "accessDatarate"), number(group, "accessDelay"), 0
        links += [Link(sender, router, "", *wire), Link(router, sender, "", *wire)]
    if routes:
        run.links, run.routes = dict(enumerate(links)), routes
