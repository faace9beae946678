"""Results that no engine made, so that what is said of them can be worked out by hand."""

from rcpsim.results.data import Link, RunResults

GROUP, LINK = "Chain.group[0]", "Chain.router[0].forward"


def run_of(protocol="rcp", seed=0, *, load=None, loss=0, queue=0, **scalars):
    """One group on one link, whose protocol is an iteration variable. So is its load, if that is given."""
    variables = {"protocol": f'"{protocol}"'} | ({} if load is None else {"load": str(load)})
    scalars = {"flowsCompleted": 100, "flowsUnfinished": 0, "offeredLoad": 0.5} | scalars
    return RunResults(
        attributes={"seedset": str(seed), "repetition": str(seed), "configname": "Study"},
        variables=variables,
        settings={f"*.group[0].{name}": value for name, value in variables.items()} | {"sim-time-limit": "60s"},
        parameters={(GROUP, name): value for name, value in ({"load": "0.5"} | variables).items()}
        | {(GROUP, "typename"): '"rcpsim.FlowGroup"', (GROUP, "meanSize"): "25"},
        scalars={(GROUP, name): value for name, value in scalars.items()}
        | {(LINK, "lossProbability"): loss, (LINK, "meanQueue"): queue, (LINK, "utilization"): 0.5},
        links={0: Link("Chain.router[0]", "Chain.router[1]", LINK, 10e6, 0.05, 0)},
        routes={GROUP: {0: 1}},
        study="Study",
    )


def runs_of(protocol, times, first_seed=0, **others):
    """A repetition for each average completion time."""
    return [run_of(protocol, seed, afct=time, **others) for seed, time in enumerate(times, first_seed)]
