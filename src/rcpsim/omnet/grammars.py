"""The parsers of the .lark files here."""

from contextlib import suppress
from functools import cache

from lark import Lark

from rcpsim.locations import cache_folder


@cache
def parser_of(grammar: str, *, with_positions: bool = False) -> Lark:
    """Building one would be a fifth of a short command, so Lark keeps it. It notices when the grammar changes."""
    kept = cache_folder() / "parsers" / grammar
    with suppress(OSError):
        kept.parent.mkdir(parents=True, exist_ok=True)
    return Lark.open(
        f"{grammar}.lark", rel_to=__file__, parser="lalr", propagate_positions=with_positions, cache=str(kept)
    )
