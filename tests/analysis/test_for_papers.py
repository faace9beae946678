"""A figure's files: the numbers in its CSV, its words and its unit of size."""

import pytest
from pdf_text import text_of
from scipy import stats
from support import read_csv

from rcpsim.results.load import load_runs


def test_a_log_axis_changes_no_number_in_the_csv(lab):
    # Heavy tails and three repetitions give intervals that end near 0, or below it.
    study = 'sim-time-limit = 10s\nrepeat = 3\n**.datarate = 2Mbps\n**.protocol = "sack"\n**.load = 0.8\n'
    folder = lab.run(study + "report-figures = afct-by-size").folder
    assert lab.rcpsim("report", folder).returncode == 0
    by_bin = {}
    for run in load_runs(folder):
        for (_, name), value in run.scalars.items():
            if name.startswith("binAfct[") and value > 0:
                by_bin.setdefault(int(name[8:-1]), []).append(value)
    points = [point for point in read_csv(folder / "figures" / "General-afct-by-size.csv") if point["series"] == "sack"]
    points.sort(key=lambda point: float(point["Flow size (packets)"]))
    lows = []
    drawn = [values for _, values in sorted(by_bin.items()) if len(values) > 1]
    for point, values in zip(points, drawn, strict=True):
        lows.append(low := stats.ttest_1samp(values, 0).confidence_interval().low)
        if low < 0:
            assert (point["low"], float(point["lowest"])) == ("", pytest.approx(min(values)))
        else:
            assert float(point["low"]) == pytest.approx(low)
    foot = min(float(point["mean"]) for point in points) / 2
    assert any(low < 0 for low in lows)
    assert any(0 < low < foot for low in lows), "no interval runs off the axis"


def test_sizes_are_in_bytes_on_request(lab):
    study = "sim-time-limit = 3s\n**.load = 0.5\n**.datarate = 5Mbps\n**.payloadLength = 500B\n"
    folder = lab.run(study + "report-figures = afct-by-size").folder
    sizes = {}
    for unit in ("packets", "bytes"):
        assert lab.rcpsim("report", folder, "--size-unit", unit).returncode == 0
        points = read_csv(folder / "figures" / "General-afct-by-size.csv")
        sizes[unit] = [float(point[f"Flow size ({unit})"]) for point in points]
        assert f"Flowsize({unit})" in text_of(folder / "figures" / "General-afct-by-size.pdf")
    assert sizes["bytes"] == pytest.approx([500 * size for size in sizes["packets"]])


def test_a_figure_has_words_where_its_csv_has_names(lab):
    study = (
        'sim-time-limit = 3s\n**.load = 0.5\n**.datarate = 2Mbps\n**.protocol = "sack"\n**.bufferBdps = ${b=0.1, 1}\n'
    )
    folder = lab.run(study + "report-figures = afct-by-b").folder
    assert lab.rcpsim("report", folder).returncode == 0
    text = text_of(folder / "figures" / "General-afct-by-b.pdf")
    assert all(words in text for words in ("Buffer,inbandwidth-delayproducts", "TCP(SACK)", "completiontime"))
    point = read_csv(folder / "figures" / "General-afct-by-b.csv")[0]
    assert (point["series"], point["b"], point["quantity"]) == ("sack", "0.1", "AFCT (s)")
