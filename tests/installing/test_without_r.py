"""A machine that has no R."""

import shutil

from support import succeeds

STUDY = """
sim-time-limit = 5s
*.router[0].datarate = 2Mbps
*.group[0].load = 0.5
*.group[0].protocol = ${protocol="rcp", "sack"}
"""


def test_run_gives_its_finding_and_names_the_command_that_gets_r(lab):
    bare = {"PATH": str(lab.folder), "XDG_CACHE_HOME": str(lab.folder)}
    said = succeeds(lab.rcpsim("run", lab.chain(STUDY), **bare))
    assert "RCP" in said.partition("95% interval")[2]
    assert "run: rcpsim setup" in said
    assert "run: rcpsim setup" in lab.rcpsim("doctor", **bare).stdout
    assert "rcpsim setup" not in succeeds(lab.rcpsim("run", lab.chain(STUDY)))


def test_setup_leaves_an_r_that_is_complete_alone(lab):
    done = lab.rcpsim("setup")
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.startswith("Ready to draw figures: R ")


def test_setup_says_why_it_failed(lab):
    lab.write("bin/micromamba", "#!/bin/sh\necho no route to the channel\nexit 1\n").chmod(0o755)
    for name in ("bash", "tr", "tail"):
        (lab.folder / "bin" / name).symlink_to(shutil.which(name))
    done = lab.rcpsim("setup", PATH=str(lab.folder / "bin"), XDG_CACHE_HOME=str(lab.folder))
    assert done.returncode == 1
    assert "no route to the channel" in done.stderr
    assert "Could not install R with the packages ggplot2" in done.stderr
