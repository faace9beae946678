"""A study says which figures it wants."""

from support import read_csv

STUDY = "sim-time-limit = 2s\n**.datarate = 2Mbps\n**.delay = 5ms\n**.numFlows = ${flows=1, 2}\n"


def drawn(lab):
    done = lab.rcpsim("report", "out")
    assert done.returncode == 0, done.stderr
    return [
        row["file"].removeprefix("General-") for row in read_csv(lab.folder / "out/tables/figures.csv")
    ], done.stderr


def test_it_gets_those_in_its_order_and_another_choice_costs_no_run(lab, engine):
    def run(choice):
        done = lab.rcpsim("run", lab.chain(f"report-figures = {choice}\n{STUDY}"), "--engine", engine, "--out", "out")
        assert done.returncode == 0, done.stderr
        return done.stdout

    run('"Links, packetsDelivered-by-*"')
    assert drawn(lab) == (["links", "packetsDelivered-by-flows"], "")
    assert "2 runs done, 2 of them earlier" in run("maxQueue-by-flows u-curve t(me")
    names, warnings = drawn(lab)
    assert names == ["maxQueue-by-flows"]
    assert [line.split("'")[1] for line in warnings.splitlines()] == ["u-curve", "t(me"]
