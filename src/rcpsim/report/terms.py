"""Spells a term out where a page first uses it."""

import re

# Each with the pattern that finds it.
_TERMS = {
    r"(?<!\()\bAFCT\b": "AFCT is the average flow completion time.",
    r"\bSYN\b": "A SYN is the packet that opens a connection.",
    r"\bACKs?\b": "An ACK is an acknowledgement.",
    r"\bRTTs?\b": "RTT is the round-trip time.",
    r"\bR\b(?!-)": "R is the fair rate that a router offers each flow.",
    r"\bC/[N\d]": "C is the link's rate, and N the number of flows.",
    r"[Ss]lowdown": "A flow's slowdown is its completion time over what it would take on an empty path.",
    r"Jain": "Jain's index is 1 if all flows get the same, and 1/N if one of N flows gets all.",
    r"[Pp]rocessor sharing": "Under processor sharing, an ideal, each flow has its fair rate from the start.",
    r"Shortest first": "Shortest first, another ideal, gives the link to the flow with the least left to send.",
    r"Sharing formula": "The sharing formula predicts processor sharing from the load alone.",
    r"Slow start": "Slow start is the time that TCP needs if it doubles its window each round trip and loses nothing.",
    r"Max-min": "Max-min fair rates are the most equal ones that the links allow.",
    r"[Ff]luid model": "The fluid model is RCP's rate equation, solved without packets.",
}


class Glossary:
    """One for each page, asked in the order of the page."""

    def __init__(self) -> None:
        self._waiting = dict(_TERMS)

    def explain(self, *texts: str) -> str:
        """The terms of these texts that no earlier one had."""
        text = "\n".join(texts)
        return " ".join(self._waiting.pop(pattern) for pattern in list(self._waiting) if re.search(pattern, text))
