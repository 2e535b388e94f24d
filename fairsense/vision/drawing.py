"""Pictures made from a page: views that fit an LLM provider, and the page with its findings."""

import io
import math
from collections.abc import Sequence
from itertools import chain, count

from PIL import Image, ImageDraw, ImageFont, ImageOps

from fairsense.contracts.bias import Box
from fairsense.reports.highlight import COLOURS
from fairsense.vision.frames import Marks
from fairsense.vision.pictures import Page, opened

# The longest side, in pixels, that reaches each provider's models without being shrunk again.
LONGEST_SIDE = {"openai": 2048, "anthropic": 1568}
MOST_VIEWS, VIEW_OVERLAP = 10, 100
SHOWN_PIXELS, JPEG_SIDE = 3e6, 60_000
LEAST_NUMBER_SIDE = 18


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


def annotated(pages: Sequence[tuple[Page, Marks]]) -> bytes:
    """The pages, one under another, with each finding framed and numbered as its card is."""
    drawn = [_framed(page, marks) for page, marks in pages]
    size = max(each.width for each in drawn), sum(each.height for each in drawn)
    sheet, top = Image.new("RGB", size, "white"), 0
    for each in drawn:
        sheet.paste(each, (0, top))
        top += each.height
    # With colour at half resolution, as is usual, a thin frame would lose its own.
    return _jpeg(_scaled(sheet, JPEG_SIDE / max(size)), subsampling="4:4:4")


def _framed(page: Page, marks: Marks) -> Image.Image:
    picture = opened(page.png)
    picture = _scaled(picture, math.sqrt(SHOWN_PIXELS / (picture.width * picture.height)))
    scale, pen = picture.width / page.size[0], max(2, round(picture.width / 350))
    side, draw = max(LEAST_NUMBER_SIDE, picture.width // 30), ImageDraw.Draw(picture)
    taken = [_around(word, scale, 0) for word in marks.words]
    spots = []
    for frame in marks.frames:
        boxes = [_around(box, scale, pen) for box in frame.boxes]
        for box in boxes:
            # The white edge keeps the frame visible on a background of its own colour.
            draw.rectangle(box, outline="white", width=pen + 1)
            draw.rectangle(box, outline=COLOURS[frame.type], width=pen)
        spots.append(_free_spot(boxes, side, taken, picture.size))
        taken.append(spots[-1])
    margin = max([0, *(pen - spot[0] for spot in spots)])
    picture = ImageOps.expand(picture.convert("RGB"), (margin, 0, 0, 0), "white")
    draw, font = ImageDraw.Draw(picture), ImageFont.load_default(0.62 * side)
    for frame, (left, top, _, _) in zip(marks.frames, spots, strict=True):
        centre = margin + left + side / 2, top + side / 2
        draw.circle(centre, side / 2, COLOURS[frame.type], "white", max(1, pen // 2))
        draw.text(centre, str(frame.number), "white", font, "mm", stroke_width=side / 80)
    return picture


def _free_spot(boxes: list[Box], side: int, taken: list[Box], size: tuple[int, int]) -> Box:
    """A square for a number that covers no writing: by its frame, or else before its line."""
    (left, top, right, bottom), (_, end_top, end, end_bottom) = boxes[0], boxes[-1]
    level = max(min((top + bottom - side) // 2, size[1] - side), 0)
    beside = [
        (left - side, level),
        (left, top - side),
        (end, (end_top + end_bottom - side) // 2),
        (right - side, top - side),
        (end - side, end_bottom),
    ]
    inside = [(x, y) for x, y in beside if 0 <= x <= size[0] - side and 0 <= y <= size[1] - side]
    near = [box for box in taken if box[3] > top - side and box[1] < max(bottom, end_bottom) + side]
    # The way to the left ends in a margin that is added to the picture, so a spot is always found.
    corners = chain(inside, ((x, level) for x in count(left - side, -side // 4)))
    spots = ((x, y, x + side, y + side) for x, y in corners)
    return next(spot for spot in spots if not any(_overlap(spot, box) for box in near))


def _overlap(one: Box, other: Box) -> bool:
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]


def _around(box: Box, scale: float, margin: int) -> Box:
    left, top, right, bottom = (round(edge * scale) for edge in box)
    return left - margin, top - margin, right + margin, bottom + margin


def _scaled(picture: Image.Image, scale: float) -> Image.Image:
    if scale >= 1:
        return picture
    width, height = (max(1, round(side * scale)) for side in picture.size)
    return picture.resize((width, height), Image.Resampling.LANCZOS, reducing_gap=2)


def _jpeg(picture: Image.Image, subsampling: str = "4:2:0") -> bytes:
    data = io.BytesIO()
    picture.save(data, "JPEG", quality=88, subsampling=subsampling)
    return data.getvalue()
