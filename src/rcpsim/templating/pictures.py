"""A figure as a page holds it: one picture for a desk and one for a phone."""

import base64
import io
from dataclasses import dataclass
from pathlib import Path

from PIL import Image

# After a figure's name, for each of the frames of analysis/R/fit.R.
ENDINGS = {"wide": "", "narrow": "-1col"}
# A plot has a few colours, and their blends at the edges of lines and letters. So few make it a third of the size.
_COLOURS = 64


@dataclass(frozen=True)
class Picture:
    address: str
    width: int
    height: int


def pictures(stem: Path) -> dict[str, Picture]:
    """By frame."""
    return {frame: _picture(stem.with_name(f"{stem.name}{ending}.png")) for frame, ending in ENDINGS.items()}


def _picture(file: Path) -> Picture:
    content = io.BytesIO()
    with Image.open(file) as image:
        small = image.convert("RGB").quantize(_COLOURS, Image.Quantize.FASTOCTREE)
    # The paper has been averaged with the palest of those blends.
    palette, paper = small.getpalette() or [], 3 * small.tobytes()[0]
    palette[paper : paper + 3] = [255] * 3
    small.putpalette(palette)
    small.save(content, "PNG", optimize=True)
    return Picture(f"data:image/png;base64,{base64.b64encode(content.getvalue()).decode()}", *small.size)
