"""Pictures made from a page: views that fit an LLM provider, and the page with its findings."""

import io
import math
from collections.abc import Sequence

from PIL import Image, ImageDraw, ImageFont

from fairsense.contracts.bias import Box, Finding
from fairsense.vision.pictures import Page, opened

# The longest side, in pixels, that reaches each provider's models without being shrunk again.
LONGEST_SIDE = {"openai": 2048, "anthropic": 1568}
MOST_VIEWS, VIEW_OVERLAP = 10, 100
SHOWN_PIXELS, JPEG_SIDE = 3e6, 60_000
COLOURS = {"high": "#d00000", "medium": "#b85c00", "low": "#1060c0"}


def views(png: bytes, provider: str) -> list[bytes]:
    """A page as JPEG files. A very long one is cut up, since shrunk whole it would be a blur."""
    side = LONGEST_SIDE.get(provider, min(LONGEST_SIDE.values()))
    page = opened(png)
    short, long = sorted(page.size)
    if long <= max(side, 3 * short):
        return [_jpeg(_scaled(page, side / long))]
    step = side - VIEW_OVERLAP
    page = _scaled(page, min(side / short, MOST_VIEWS * step / long))
    width, height = page.size
    boxes = (
        (0, at, width, min(at + side, height))
        if height > width
        else (at, 0, min(at + side, width), height)
        for at in range(0, max(page.size) - VIEW_OVERLAP, step)
    )
    return [_jpeg(page.crop(box)) for box in boxes]


def annotated(pages: Sequence[tuple[Page, Sequence[Finding]]]) -> bytes:
    """The pages, one under another, with a labelled frame round each finding's box."""
    drawn = [_framed(page, findings) for page, findings in pages]
    size = max(each.width for each in drawn), sum(each.height for each in drawn)
    sheet, top = Image.new("RGB", size, "white"), 0
    for each in drawn:
        sheet.paste(each, (0, top))
        top += each.height
    return _jpeg(_scaled(sheet, JPEG_SIDE / max(size)))


def _framed(page: Page, findings: Sequence[Finding]) -> Image.Image:
    picture = opened(page.png)
    picture = _scaled(picture, math.sqrt(SHOWN_PIXELS / (picture.width * picture.height)))
    scale, pen = picture.width / page.size[0], max(2, min(picture.size) // 300)
    draw, font = ImageDraw.Draw(picture), ImageFont.load_default(max(11, 6 * pen))
    for finding in findings:
        if finding.box:
            box, colour = _around(finding.box, scale, pen + 2), COLOURS[finding.severity]
            # The white edge keeps the frame visible on a background of its own colour.
            draw.rectangle(box, outline="white", width=pen + 2)
            draw.rectangle(box, outline=colour, width=pen)
            label, corner = finding.type.replace("_", " "), (box[0] + pen, max(box[1], 7 * pen))
            left, top, right, bottom = draw.textbbox(corner, label, font, anchor="lb")
            draw.rectangle((left - pen, top - pen, right + pen, bottom), fill=colour)
            draw.text(corner, label, "white", font, anchor="lb")
    return picture


def _around(box: Box, scale: float, margin: int) -> Box:
    left, top, right, bottom = (round(edge * scale) for edge in box)
    return left - margin, top - margin, right + margin, bottom + margin


def _scaled(picture: Image.Image, scale: float) -> Image.Image:
    if scale >= 1:
        return picture
    width, height = (max(1, round(side * scale)) for side in picture.size)
    return picture.resize((width, height), Image.Resampling.LANCZOS, reducing_gap=2)


def _jpeg(picture: Image.Image) -> bytes:
    data = io.BytesIO()
    picture.save(data, "JPEG", quality=88)
    return data.getvalue()
