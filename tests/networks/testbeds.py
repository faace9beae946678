"""What the tests of Testbeds build their studies from."""

import textwrap

from rcpsim.omnet.config import load_config
from rcpsim.run.embedded import EmbeddedEngine

IMPORTS = "".join(f"import rcpsim.networks.{name}; " for name in ("Cable", "Host", "Switch", "Testbed")) + "\n"


def study(lab, network, lines):
    """An ini file in which `lines` begin at line 3. `network` is a built-in one, or NED for Own, from line 2."""
    if "{" in network:
        lab.write("Own.ned", IMPORTS + textwrap.dedent(network).lstrip("\n"))
    name = "Own" if "{" in network else f"rcpsim.networks.{network}"
    return lab.write("study.ini", f"[General]\nnetwork = {name}\n" + textwrap.dedent(lines).lstrip("\n"))


def run(lab, network, lines, *options, engine="embedded"):
    return lab.run(study(lab, network, lines), *options, engine=engine)


def refusal(lab, network, lines, engine="embedded"):
    """The message, which must come before any run."""
    study(lab, network, textwrap.dedent(lines) + "\nsim-time-limit = 1s\n")
    done = lab.rcpsim("run", "study.ini", "--engine", engine, "--out", "refused")
    assert done.returncode == 2, done.stdout + done.stderr
    assert not list(lab.folder.glob("refused/*.sca"))
    return done.stderr


def built(lab, network, lines=""):
    """Its modules, as the embedded engine has them."""
    config = load_config(study(lab, network, lines), None, ())
    return EmbeddedEngine(config).network(config.runs[0])


def short(path):
    return path.partition(".")[2]


def of(results, module, name):
    """`module` is without the network's name."""
    return results.scalars[f"{results.groups[0].partition('.')[0]}.{module}", name]


def cable_script(*changes):
    """An ini line for changes given as (time, attributes that name the connection, parameter, value)."""
    commands = "".join(f"<set-channel-param t='{t}' {which} par='{p}' value='{v}'/>" for t, which, p, v in changes)
    return f'*.scenarioManager.script = xml("<scenario>{commands}</scenario>")\n'


def water_filling(capacities, paths):
    """Max-min fair rates, by raising all flows together until a link stops some."""
    rates, rising = dict.fromkeys(paths, 0.0), set(paths)
    while rising:
        room = {
            link: (capacity - sum(rates[flow] for flow in paths if link in paths[flow])) / count
            for link, capacity in capacities.items()
            if (count := sum(link in paths[flow] for flow in rising))
        }
        full = min(room, key=room.get)
        rates |= {flow: rates[flow] + room[full] for flow in rising}
        rising -= {flow for flow in rising if full in paths[flow]}
    return rates
