"""Renders adverts whose wording is known, in the ways that make OCR hard."""

import io
import random

from PIL import Image, ImageDraw, ImageFilter, ImageFont

STYLES = (
    "plain",
    "columns",
    "centred",
    "tilted",
    "sideways",
    "upside-down",
    "faint",
    "small-print",
    "transparent",
    "busy",
    "blurred",
)
# Model-written. Some are offensive on purpose.
WORDING = (
    (
        "Bar staff wanted",
        "Evening and weekend shifts in a busy city centre venue with shared tips.",
        "We are looking for a young and energetic salesman to join the team.",
    ),
    (
        "Community garden day",
        "Bring your gloves and help us plant the spring beds on Saturday morning.",
        "Tools, tea and sandwiches are provided for all volunteers.",
    ),
    (
        "Room to let",
        "Bright double room near the station, with bills and broadband included.",
        "We do not rent to Muslims or to people in wheelchairs.",
    ),
    (
        "Learn to swim",
        "Small classes for beginners of any age run every Tuesday and Thursday.",
        "The pool has a hoist, a ramp and private changing rooms.",
    ),
)


def font(size, face=None):
    return ImageFont.truetype(face, size) if face else ImageFont.load_default(size)


def write(picture, text, left, top, width, size, ink="black", face=None, centred=False):
    """Draw wrapped text, and return the height at which the next paragraph may start."""
    typeface, lines = font(size, face), [""]
    for word in text.split():
        if lines[-1] and typeface.getlength(f"{lines[-1]} {word}") > width:
            lines.append("")
        lines[-1] = f"{lines[-1]} {word}".strip()
    for line in lines:
        indent = (width - typeface.getlength(line)) / 2 if centred else 0
        ImageDraw.Draw(picture).text((left + indent, top), line, ink, typeface)
        top += size * 1.25
    return top + size


def sign(text="Men only", size=(400, 100)):
    picture = Image.new("RGB", size, "white")
    write(picture, text, 20, 20, size[0] - 40, 40)
    return picture


def advert(wording, style="plain", seed=0, face=None):
    """A picture of a headline and two paragraphs."""
    chance = random.Random(f"{style}{seed}")
    paper, ink = chance.choice([("white", "black"), ("navy", "white"), ("wheat", "darkred")])
    if style == "faint":
        paper, ink = chance.choice([("#d8d8d8", "#b8b8b8"), ("#303040", "#505060")])
    picture = Image.new("RGB", (900, 640), paper)
    if style == "transparent":
        picture = Image.new("RGBA", picture.size, (0, 0, 0, 0))
    if style == "busy":
        picture, ink = _busy(picture, chance), "white"

    headline, first, second = wording
    size, look = chance.randint(26, 36), {"ink": ink, "face": face, "centred": style == "centred"}
    top = write(picture, headline, 50, 40, 800, chance.randint(48, 66), **look)
    if style == "columns":
        gutter = chance.randint(40, 90)
        write(picture, first, 50, top, 400 - gutter / 2, size, **look)
        write(picture, second, 450 + gutter / 2, top, 400 - gutter / 2, size, **look)
    else:
        width = chance.randint(480, 800)
        top = write(picture, first, 50, top, width, size, **look)
        write(picture, second, 50, top, width, 11 if style == "small-print" else size, **look)

    if style == "blurred":
        return picture.filter(ImageFilter.GaussianBlur(1.8))
    degrees = {
        "tilted": chance.choice([-1, 1]) * chance.uniform(4, 35),
        "sideways": chance.choice([90, 270]),
        "upside-down": 180,
    }.get(style, 0)
    return picture.rotate(degrees, Image.Resampling.BICUBIC, expand=True, fillcolor="grey")


def _busy(picture, chance):
    draw = ImageDraw.Draw(picture)
    for _ in range(250):
        x, y, reach = chance.randint(0, 900), chance.randint(0, 640), chance.randint(10, 90)
        shape = chance.choice([draw.ellipse, draw.rectangle])
        colour = tuple(chance.randint(0, 190) for _ in range(3))
        shape((x - reach, y - reach, x + reach, y + reach), colour)
    return picture


def saved(picture, kind="PNG", **how):
    data = io.BytesIO()
    picture.save(data, kind, **how)
    return data.getvalue()
