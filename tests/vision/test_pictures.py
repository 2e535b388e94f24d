import io
import struct
import zlib
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageChops, ImageStat

from fairsense.errors import InputError, LimitError
from fairsense.vision import drawing, pictures
from tests.vision.adverts import saved, write
from tests.vision.conftest import LIMITS

# `sign()`, stored on its side with a rotation. The decoder that FairSense installs cannot encode.
HEIC = Path(__file__).with_name("sign.heic").read_bytes()


def sign(text="Men only", ink="black", paper="white", mode="RGB"):
    picture = Image.new(mode, (160, 64), paper)
    write(picture, text, 8, 14, 150, 30, ink)
    return picture


def pages(data, limits=LIMITS):
    return [pictures.opened(page.png) for page in pictures.decode(data, limits).pages]


def alike(one, other):
    difference = ImageChops.difference(one.convert("L"), other.convert("L"))
    return one.size == other.size and ImageStat.Stat(difference).mean[0] < 5


def several(kind, frames, **how):
    return saved(frames[0], kind, save_all=True, append_images=frames[1:], **how)


@pytest.mark.parametrize(
    ("kind", "mode"),
    [
        *[(kind, "RGB") for kind in ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF", "AVIF")],
        *[("JPEG", "CMYK"), ("TIFF", "CMYK"), ("TIFF", "1"), ("PNG", "P"), ("PNG", "LA")],
    ],
)
def test_every_format_and_colour_mode_gives_the_same_page(kind, mode):
    [page] = pages(saved(sign().convert(mode), kind))
    assert alike(page, sign())


def test_a_phones_heic_is_read_upright():
    assert alike(pages(HEIC)[0], sign())


def test_sixteen_bit_greys_are_scaled_and_not_clipped():
    deep = Image.fromarray(np.asarray(sign().convert("L")).astype(np.uint16) * 200 + 5000)
    assert alike(pages(saved(deep))[0], sign())


@pytest.mark.parametrize(("orientation", "degrees"), [(3, 180), (6, 90), (8, 270)])
@pytest.mark.parametrize("kind", ["JPEG", "TIFF"])
def test_exif_rotation_is_undone(kind, orientation, degrees):
    exif = Image.Exif()
    exif[0x0112] = orientation
    assert alike(pages(saved(sign().rotate(degrees, expand=True), kind, exif=exif))[0], sign())


@pytest.mark.parametrize(
    ("inks", "backdrop"), [(["black"], 255), (["white"], 0), (["black", "white"], 128)]
)
def test_transparency_gets_a_backdrop_that_shows_every_ink(inks, backdrop):
    picture = Image.new("RGBA", (160, 128), (0, 0, 0, 0))
    for index, ink in enumerate(inks):
        picture.paste(sign(ink=ink, paper=(0, 0, 0, 0), mode="RGBA"), (0, 64 * index))
    assert pages(saved(picture))[0].getpixel((0, 0)) == (backdrop,) * 3


def test_every_page_of_a_tiff_is_kept():
    signs = [sign("One"), sign("Two"), sign("Three")]
    assert all(alike(*pair) for pair in zip(pages(several("TIFF", signs)), signs, strict=True))


@pytest.mark.parametrize("kind", ["GIF", "WEBP", "PNG"])
def test_each_message_of_an_animation_is_kept(kind):
    signs = [sign("Apply"), sign("Men only")]
    assert all(alike(*pair) for pair in zip(pages(several(kind, signs)), signs, strict=True))


def test_a_long_animation_keeps_its_longest_stills_and_says_so():
    signs = [sign(f"Frame {n}") for n in range(30)]
    data = several("GIF", signs, duration=[2000 if n == 28 else 50 for n in range(30)])
    assert pictures.decode(data, LIMITS).gaps == [
        "Only 12 of the animation's 30 different frames were read."
    ]
    assert any(not ImageChops.difference(page, signs[28]).getbbox() for page in pages(data))


def test_a_large_picture_is_shrunk_but_remembers_its_size():
    [page] = pictures.decode(saved(Image.new("L", (4000, 4000))), LIMITS).pages
    assert (page.size, pictures.opened(page.png).size) == ((4000, 4000), (3000, 3000))


def test_a_pixel_bomb_is_refused_from_its_header():
    header = b"IHDR" + struct.pack(">2I5B", 60_000, 60_000, 8, 2, 0, 0, 0)
    png = saved(sign())
    bomb = png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]
    with pytest.raises(LimitError, match=r"3,600\.0 megapixels, past the limit of 100"):
        pictures.normalise(bomb)


@pytest.mark.parametrize(
    ("limit", "setting"),
    [({"pages": 2}, "MAX_PAGES"), ({"unpacked_mb": 0.05}, "MAX_UNPACKED_MB")],
)
def test_too_many_pages_are_refused(limit, setting):
    with pytest.raises(LimitError, match=setting):
        pages(several("TIFF", [sign()] * 3), replace(LIMITS, **limit))


def test_a_later_page_is_held_to_the_pixel_limit():
    data = several("TIFF", [sign(), Image.new("1", (2000, 2000))])
    with pytest.raises(LimitError, match="MAX_MEGAPIXELS"):
        pages(data, replace(LIMITS, megapixels=1))


def test_what_is_no_picture_is_refused():
    with pytest.raises(InputError, match="cannot be read as a picture"):
        pages(b"%!PS-Adobe-3.0 EPSF-3.0\n%%BoundingBox: 0 0 10 10\n")


SIGNS = [sign("One"), sign("Two"), sign("Three")]
FILES = [
    HEIC,
    *(saved(sign(), kind) for kind in ("PNG", "JPEG", "WEBP", "BMP", "AVIF")),
    *(several(kind, SIGNS) for kind in ("TIFF", "GIF", "WEBP")),
    several("TIFF", SIGNS, compression="tiff_lzw"),
]


@settings(derandomize=True, deadline=None, max_examples=80)
@given(st.sampled_from(FILES), st.floats(0, 1))
def test_a_file_cut_short_is_refused_or_read_whole(data, share):
    try:
        read = pages(data[: int(len(data) * share)])
    except InputError:
        return
    assert all(alike(*pair) for pair in zip(read, pages(data), strict=True))


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.sampled_from(FILES), st.integers(0, 300), st.binary(min_size=1, max_size=4))
def test_a_damaged_file_is_refused_or_read(data, at, junk):
    try:
        # In a child process, as in the service: some damage crashes the HEIC decoder.
        assert pictures.normalise(data[:at] + junk + data[at + len(junk) :]).pages
    except InputError as error:
        assert "picture" in str(error)


@pytest.mark.parametrize(("provider", "side"), [("openai", 2048), ("anthropic", 1568)])
def test_a_picture_is_sized_for_the_provider(provider, side):
    [view] = drawing.views(saved(Image.new("L", (3000, 1500))), provider)
    assert Image.open(io.BytesIO(view)).size == (side, side // 2)


def test_a_long_screenshot_is_cut_up_rather_than_shrunk():
    views = drawing.views(saved(Image.new("L", (800, 4000))), "anthropic")
    sizes = [Image.open(io.BytesIO(view)).size for view in views]
    assert sizes == [(800, 1568), (800, 1568), (800, 1064)]
