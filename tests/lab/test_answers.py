"""The answers of the lab's tasks are what the page gives, and its ini files repeat every lesson."""

from statistics import mean

import pytest
from playing import assert_repeats, page_of, play

from rcpsim.lab.shipped import demonstrations, shipped_texts

LINK, OTHER_LINK = "router[0].forward", "router[1].forward"


def late(saved, module, name):
    """Over the last 15% of the run."""
    return saved.values(module, name, 0.85 * max(float(row["time_s"]) for row in saved.rows))


def rate(value):
    return f"{value / 1e6:.3g} Mbit/s" if value >= 1e6 else f"{value / 1e3:.3g} kbit/s"


def offer(saved, link=LINK, summary=mean):
    return rate(summary(late(saved, f"{link}.queue", "fairRate")))


def afct(saved, group=0, config="General"):
    seconds = saved.scalar(f"group[{group}]", "afct", config)
    return f"{seconds:.3g} s" if seconds >= 1 else f"{1000 * seconds:.3g} ms"


def loss(saved, config="General"):
    return f"{100 * saved.scalar(LINK, 'lossProbability', config):.3g}%"


def if_true(holds, text):
    return text if holds else f"not {text}"


def is_lossless(saved, link=LINK):
    return if_true(saved.scalar(link, "lossProbability") == 0, "Nothing is dropped")


# For each task, what its answer must say.
FIGURES = {
    "Handshake": [
        lambda s: [rate(s.values(f"{link}.queue", "fairRate")[0]) for link in (LINK, OTHER_LINK)],
        lambda s: [rate(s.scalar("group[0]", "throughput", config)) for config in ("General", "Rival")],
    ],
    "FairShare": [lambda s: [offer(s)], lambda s: [offer(s), loss(s)]],
    "SlowStart": [lambda s: [f"{afct(s)} against {afct(s, 1)}"], lambda s: [f"{afct(s, 1)}, and RCP {afct(s)}"]],
    "MaxMin": [lambda s: [offer(s), offer(s, OTHER_LINK)], lambda s: [offer(s)]],
    "Gains": [
        lambda s: [offer(s, summary=min), offer(s, summary=max)],
        lambda s: [offer(s), f"{mean(late(s, LINK, 'queueLength')):.0f} packets"],
    ],
    "Coexistence": [
        lambda s: [rate(mean(late(s, f"group[{group}]", "deliveryRate"))) for group in (2, 3)],
        lambda s: [offer(s)],
    ],
    "FlashCrowd": [
        lambda s: [is_lossless(s), f"{s.scalar(LINK, 'maxQueue'):g} packets", offer(s)],
        lambda s: [f"{loss(s)} of the packets against {loss(s, 'Rival')}"],
    ],
    "Bufferbloat": [lambda s: [f"{afct(s, 1)} on the left", f"{afct(s, 3)} on the right"], lambda s: [afct(s, 1)]],
    "Incast": [
        lambda s: [is_lossless(s, "switch.ppp[4]"), afct(s)],
        lambda s: [f"{afct(s, 0, 'Rival')} on average, and RCP's {afct(s)}"],
    ],
    "Sandbox": [
        lambda s: [if_true(max(late(s, f"{LINK}.queue", "fairRate")) < 1000, "to under 1 kbit/s")],
        lambda s: [
            if_true(s.scalar(LINK, "meanQueueingDelay") < 0.01, "wait under 10 ms"),
            if_true(s.scalar(LINK, "utilization") > 0.8, "is over 80% busy"),
            if_true(s.scalar(LINK, "meanQueueingDelay", "Rival") > 0.1, "wait over 100 ms"),
        ],
    ],
}


def test_each_demonstration_is_a_lesson():
    assert [*shipped_texts()] == [*demonstrations(), "Sandbox"] == [*FIGURES]


@pytest.mark.parametrize("name", FIGURES)
def test_a_lesson_gives_its_answers_and_its_ini_file_repeats_it(lab, name):
    tasks = shipped_texts()[name]["tasks"]
    plain, *answered = play(lab, page_of(lab), *(f"lesson={name}&{task['setUp']}" for task in [{"setUp": ""}, *tasks]))
    for task, saved, figures in zip(tasks, answered, FIGURES[name], strict=True):
        for figure in figures(saved):
            assert figure in task["answer"]
    for saved in (plain, *answered):
        assert saved.ini.suffix == ".ini"
        assert not [*saved.folder.glob("*.zip")]
        for config in {row["config"] for row in saved.rows}:
            assert_repeats(lab, saved, config)
    if name != "Sandbox":
        assert_repeats(lab, plain, name, demonstrations()[name].ini.path)
