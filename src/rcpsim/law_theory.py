"""`rcpsim theory law`. The numerics are in src/rcp/router/LawAnalysis.cc, beside the one evaluator."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from rcpsim.errors import UserError
from rcpsim.programs import ask_engine
from rcpsim.scenario.encoding import about_one_link, users_text
from rcpsim.scenario.rate_law import check_law

_MOST_LISTED = 10


class _State(NamedTuple):
    rate: float
    queue: float


@dataclass(frozen=True)
class Question:
    flows: int
    datarate: float
    rtt: float
    alpha: float
    beta: float
    eta: float
    interval: float
    packet_length: float


def describe_rests(law: str, question: Question, min_bytes_per_rtt: float) -> str:
    if not law.strip():
        raise UserError("the expression is empty. For the thesis's law, see: rcpsim theory stability")
    check_law(law)
    for name in ("flows", "datarate", "rtt", "interval", "packet_length", "eta"):
        if not 0 < getattr(question, name) < math.inf:
            raise UserError(f"--{name.replace('_', '-')} must be above 0")
    if not (question.eta <= 1 and math.isfinite(question.alpha + question.beta)):
        raise UserError("--eta must be at most 1, and the gains must be finite")
    given = {"rateLaw": users_text(law), "maxUpdateInterval": question.interval, "minBytesPerRtt": min_bytes_per_rtt}
    rests = ask_engine("--rests", about_one_link(vars(question) | given))
    flows = f"{question.flows:,} flow{'s' * (question.flows != 1)}"
    lines = [f"{flows} on {question.datarate / 1e6:g} Mbit/s, with an RTT of {question.rtt * 1e3:g} ms."]
    for rest in rests[:_MOST_LISTED]:
        lines += ["", *_describe([float.fromhex(number) for number in rest.split()], question)]
    if rests[_MOST_LISTED:]:
        lines += ["", f"It has {len(rests) - _MOST_LISTED} more rests."]
    if not rests:
        lines += ["", "It rests nowhere: the flows are given more than the link has, and the queue grows without end."]
    return "\n".join(lines)


def _describe(numbers: list[float], question: Question) -> list[str]:
    first, last, lowest, highest = (_State(*numbers[at : at + 2]) for at in (0, 2, 5, 7))
    growth = numbers[4]

    def rates(low: _State, high: _State) -> str:
        return f"{_span(low.rate / 1e6, high.rate / 1e6)} Mbit/s"

    def queues(low: _State, high: _State) -> str:
        return f"{_span(*(round(state.queue / 8 / question.packet_length, 3) for state in (low, high)))} packets"

    used = _span(*(100 * question.flows * state.rate / question.datarate for state in (first, last)))
    place = f"{rates(first, last)} per flow, with {used}% of the link in use and a queue of {queues(first, last)}"
    if growth > 0:
        return [
            f"Unstable at {place}.",
            f"  A small disturbance doubles every {math.log(2) / growth:.3g} round trips.",
            f"  After 750 round trips the rate is {rates(lowest, highest)}, and the queue {queues(lowest, highest)}.",
        ]
    if growth == 0:
        return [f"Neutral at {place}.", "  A small disturbance neither grows nor dies out."]
    decay = "is gone within a few" if math.isinf(growth) else f"halves every {math.log(2) / -growth:.3g}"
    staying = ["  But what it leaves in the queue stays there."] * (last.queue > first.queue)
    return [f"Stable at {place}.", f"  A small disturbance {decay} round trips.", *staying]


def _span(low: float, high: float) -> str:
    if math.isinf(high):
        return f"{low:.4g} or more"
    return " to ".join(dict.fromkeys(f"{value:.4g}" for value in (low, high)))
