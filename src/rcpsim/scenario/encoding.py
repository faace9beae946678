"""A Scenario as JSON. src/embedded/Scenario.h says what its parts are."""

import json
import re
from typing import Any

Scenario = dict[str, Any]

VERSION = 1
_STRAY_BYTE = re.compile("[\udc80-\udcff]")


def to_json(scenario: Scenario) -> str:
    return json.dumps({"version": VERSION, **scenario}, allow_nan=False)


def about_one_link(parameters: Scenario) -> str:
    """A question for the engine that needs only these."""
    link = {"from": 0, "to": 0, "parameters": parameters}
    return to_json({"nodes": [{"name": "", "forwards": False}], "links": [link]})


def users_text(text: object) -> str | list[int]:
    """JSON's strings are Unicode, which a path or a word of the command line need not be. Those go as bytes."""
    return [*str(text).encode(errors="surrogateescape")] if _STRAY_BYTE.search(str(text)) else str(text)
