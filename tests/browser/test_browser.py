"""Runs the browser tests, so that they count with the others."""

import re

import pytest
from playing import node


@pytest.mark.parametrize("name", ["report", "lab", pytest.param("endurance", marks=pytest.mark.long)])
def test_in_chromium(lab, name):
    said = node(lab, "node", "--test", f"tests/browser/{name}.test.js", timeout=1200)
    assert re.search(r"\bpass [1-9]", said), said
