"""Where the letters of a figure's PDF lie, as a reader of PDF finds them."""

import unicodedata
from itertools import combinations, pairwise

from pdfminer.converter import PDFPageAggregator
from pdfminer.layout import LTChar
from pdfminer.pdfinterp import PDFPageInterpreter, PDFResourceManager
from pdfminer.pdfpage import PDFPage


def page_of(file):
    resources = PDFResourceManager()
    device = PDFPageAggregator(resources)
    with file.open("rb") as content:
        (page,) = PDFPage.get_pages(content)
        PDFPageInterpreter(resources, device).process_page(page)
    return device.get_result()


def letters(page):
    return [item for item in page if isinstance(item, LTChar) and item.get_text().strip()]


def text_of(file):
    """Without blanks, so that it is the same wherever lines are broken, and without ligatures."""
    return unicodedata.normalize("NFKC", "".join(letter.get_text() for letter in letters(page_of(file))))


def type_size(letter):
    return letter.height if letter.upright else letter.width


def faults_of(file):
    """Letters beyond the edge, on top of each other, or below 10 points; at one column's width, below 8."""
    page = page_of(file)
    every = letters(page)
    outside = [x for x in every if min(x.x0, x.y0) < 0 or x.x1 > page.width or x.y1 > page.height]
    # The box of a letter is a good deal larger than its ink, and kerning tucks a full stop under a P.
    kerned = {(a, b) for a, b in pairwise(every) if a.y0 == b.y0 and b.x0 > (a.x0 + a.x1) / 2}
    colliding = [
        letter
        for a, b in combinations(every, 2)
        if min(a.x1, b.x1) - max(a.x0, b.x0) > 2 and min(a.y1, b.y1) - max(a.y0, b.y0) > 2
        if (a, b) not in kerned
        for letter in (a, b)
    ]
    small = [letter for letter in every if type_size(letter) < (7.95 if file.stem.endswith("-1col") else 9.95)]
    found = {"outside": outside, "colliding": colliding, "small": small}
    faults = {kind: "".join(x.get_text() for x in dict.fromkeys(some)) for kind, some in found.items() if some}
    return faults if every else {"no text": ""}
