"""Has the engine, which holds the one evaluator, judge a rateLaw."""

from collections.abc import Mapping

from rcpsim.errors import UserError
from rcpsim.omnet.modules import Module
from rcpsim.programs import ask_engine
from rcpsim.scenario.encoding import about_one_link, users_text

_SHOWN_AROUND = 40


def has_own_law(queue: Module) -> bool:
    return "rateLaw" in queue.type.parameters and bool(queue.text("rateLaw").strip())


def check_law_of(queue: Module, law: str) -> None:
    is_integer = int(bool(queue.setting("integerArithmetic").value))
    check_law(law, {"integerArithmetic": is_integer, "knownCapacity": queue.text("knownCapacity")})


def check_law(law: str, queue: Mapping[str, float | str] | None = None) -> None:
    """Raises UserError, which points at the mistake."""
    given = {"rateLaw": users_text(law), **(queue or {"integerArithmetic": 0, "knownCapacity": "current"})}
    if answer := ask_engine("--check-law", about_one_link(given)):
        # All before a mistake is ASCII, so bytes count as characters.
        offset = int(answer[0])
        start = max(offset - _SHOWN_AROUND, 0)
        shown = "".join(c if c.isprintable() else " " for c in law[start : offset + _SHOWN_AROUND])
        before, after = "..." * bool(start), "..." * (offset + _SHOWN_AROUND < len(law))
        raise UserError(f"{answer[1]}\n    {before}{shown}{after}\n    {' ' * (len(before) + offset - start)}^")
