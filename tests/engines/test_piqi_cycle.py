"""PIQI-RCP's limit cycle on two links is in Zhang's Eqs. 6 to 9: they show it without any packets too."""

from itertools import pairwise

import pytest
from support import SIMULATIONS

STUDY = SIMULATIONS / "zhang" / "explicit-feedback.ini"
STEP, LINK_DELAY, SECONDS, SETTLED = 0.01, 0.025, 100, 60
CAPACITIES = (155e6, 77.5e6)
# A lone flow crosses the first link, and three cross both.
COUNTS = (1, 3)


def fluid_rates(alpha):
    """The lone flow's rate in each control interval."""
    targets = [0.95 * capacity for capacity in CAPACITIES]
    offers, errors, queues, mean_rtts = [[0.05 * c for c in CAPACITIES]], [0, 0], [0, 0], [0.2, 0.2]
    rates, heard, shares, passed, lone = [1e5, 1e5], [None, None], [], [], []

    def ago(history, seconds):
        return history[max(0, len(history) - 1 - round(seconds / STEP))]

    for _ in range(round(SECONDS / STEP)):
        waits = [queue / capacity for queue, capacity in zip(queues, CAPACITIES, strict=True)]
        rtts = [2 * LINK_DELAY + waits[0], 4 * LINK_DELAY + sum(waits)]
        sent = [count * rate for count, rate in zip(COUNTS, rates, strict=True)]
        shares.append(sent[1] / sum(sent))
        passed.append(ago(shares, waits[0]) * min(CAPACITIES[0], sum(sent) + queues[0] / STEP))
        inputs = [sum(sent), ago(passed, LINK_DELAY)]
        samples = [rtts[0] + shares[-1] * (rtts[1] - rtts[0]), rtts[1]]
        offer = []
        for link in range(2):
            queues[link] = max(0, queues[link] + (inputs[link] - CAPACITIES[link]) * STEP)
            weight = STEP / (STEP + mean_rtts[link])
            mean_rtts[link] += weight * (samples[link] - mean_rtts[link])
            error = 1 - inputs[link] / targets[link]
            offer.append(min(targets[link], offers[-1][link] * (1 + alpha * weight * (error + errors[link]))))
            errors[link] = error
        offers.append(offer)
        # Rates are stamped as packets leave a queue.
        on_paths = [
            (ago(offers, 2 * LINK_DELAY)[0], 0),
            min((ago(offers, 4 * LINK_DELAY + waits[1])[0], 0), (ago(offers, 3 * LINK_DELAY)[1], 1)),
        ]
        for flow, (rate, router) in enumerate(on_paths):
            change = rate - heard[flow][0] if heard[flow] and heard[flow][1] == router else 0
            rates[flow] += 0.01 * (rate - rates[flow]) + 0.1 * change
        heard = on_paths
        lone.append(rates[0])
    return lone[round(SETTLED / STEP) :]


def packet_rates(lab, alpha):
    settings = [f"**.forward.queue.alpha = {alpha}", "*.sampleInterval = 100ms"]
    options = ["-c", "MaxMinFailure", "-r", '$protocol == "piqi" && $n == 2']
    (outcome,) = lab.run(STUDY, *options, *(part for setting in settings for part in ("--set", setting))).by_run()
    return outcome.vector("group[0]", "deliveryRate", SETTLED)


def period(rates):
    middle = (min(rates) + max(rates)) / 2
    rises = [index for index, (before, after) in enumerate(pairwise(rates)) if before < middle <= after]
    return (rises[-1] - rises[0]) / (len(rises) - 1) * (SECONDS - SETTLED) / len(rates)


def test_packets_swing_as_the_equations_do(lab):
    packets, fluid = packet_rates(lab, 0.5), fluid_rates(0.5)
    assert max(packets) > 2 * min(packets)
    assert (min(packets), max(packets), period(packets)) == pytest.approx(
        (min(fluid), max(fluid), period(fluid)), rel=0.15
    )


def test_half_the_gain_calms_both(lab):
    for rates in (packet_rates(lab, 0.25), fluid_rates(0.25)):
        assert (min(rates), max(rates)) == pytest.approx([0.95 * 155e6 / 2] * 2, rel=0.03)
