"""Real input for the benchmarks, from a folder that docs/performance.md describes.

Each text is handed out once, so that no figure gains by what the service has seen before.
"""

import csv
import gzip
import io
import json
import random
import textwrap
from html import escape
from itertools import cycle, islice
from pathlib import Path

import pypdfium2 as pdfium
from PIL import Image, ImageOps

from tests.documents import samples

PAGE_LINES, PAGE_WIDTH = 44, 90


class Material:
    def __init__(self, folder):
        self.folder = Path(folder)
        self._adverts, self._prose = (
            self._shuffled(json.loads(line)["text"] for line in self._lines(name))
            for name in ("adverts.jsonl.gz", "prose.jsonl.gz")
        )
        with (self.folder / "act" / "us_inventory_dev.csv").open(encoding="utf-8") as table:
            rows = csv.DictReader(table)
            self._systems = self._shuffled(f"{row['name']}. {row['purpose']}" for row in rows)
        images = sorted((self.folder / "images").iterdir())
        self._pictures = cycle(it for it in images if it.suffix not in (".md", ".jsonl"))

    def _lines(self, name):
        return gzip.decompress((self.folder / "real" / name).read_bytes()).splitlines()

    @staticmethod
    def _shuffled(texts):
        listed = list(texts)
        random.Random(0).shuffle(listed)
        return iter(listed)

    def adverts(self, count):
        return list(islice(self._adverts, count))

    def systems(self, count):
        return list(islice(self._systems, count))

    def prose(self, length):
        text = next(self._prose)
        while len(text) < length:
            text += f"\n\n{next(self._prose)}"
        return text[:length].rpartition(" ")[0]

    def word(self, pages):
        """Each page has a phrase to change, so that the marked copy has tracked changes."""
        texts = (f"{self.prose(3000)}\nAsk the salesman." for _ in range(pages))
        return _docx("\n".join(texts))

    def pdf(self, pages, pictures=0):
        """Pages of text. Evenly spread among them, some have a picture below their first lines."""
        illustrated = [index * pages // pictures for index in range(pictures)]
        contents = (
            _page(self.prose(3000), 16 if index in illustrated else PAGE_LINES)
            for index in range(pages)
        )
        pdf = pdfium.PdfDocument(samples.pdf(*contents))
        for index in illustrated:
            _draw(pdf, index, _upright(next(self._pictures)))
        pdf.save(saved := io.BytesIO())
        return saved.getvalue()

    def picture(self, times):
        """An advert of 0.8 megapixels, enlarged to have `times` as many."""
        picture = _upright(self.folder / "images" / "advert-d01-cols.png")
        return _saved(ImageOps.scale(picture, times**0.5), "PNG")

    def handbook(self, count):
        """Files by name. Most are Markdown, and of each ten one is HTML, one Word and one PDF."""
        shapes = [
            *[("md", lambda text: f"# Handbook\n\n{text}\n".encode())] * 7,
            ("html", lambda text: _marked_up("<p>{}</p>\n".format, text).encode()),
            ("docx", _docx),
            ("pdf", lambda text: samples.pdf(*map(_page, textwrap.wrap(text, 3000)))),
        ]
        return {
            f"{number:03}.{suffix}": make(next(self._prose))
            for number, (suffix, make) in enumerate(islice(cycle(shapes), count))
        }

    def decisions(self, rows):
        """The firefighters' examination of Ricci v. DeStefano, drawn with replacement."""
        with (self.folder / "fairness" / "ricci.csv").open(encoding="utf-8") as table:
            people = [
                f"{it['Race']},{it['Position']},{it['Combine']},{float(it['Combine']) >= 70}\n"
                for it in csv.DictReader(table)
            ]
        return "".join(["race,position,score,passed\n", *random.choices(people, k=rows)]).encode()


def table(texts):
    csv.writer(text := io.StringIO()).writerows([("id", "text"), *enumerate(texts)])
    return text.getvalue().encode()


def _marked_up(shape, text):
    lines = ("".join(filter(str.isprintable, line)) for line in text.splitlines())
    return "".join(shape(escape(line)) for line in lines if line)


def _docx(text):
    return samples.docx(_marked_up(samples.paragraph, text))


def _page(text, lines=PAGE_LINES):
    plain = text.replace("\\", "").encode("cp1252", "ignore").decode("cp1252")
    return samples.lines(*textwrap.wrap(plain, PAGE_WIDTH)[:lines])


def _upright(path):
    picture = ImageOps.exif_transpose(Image.open(path)).convert("RGBA")
    return Image.alpha_composite(Image.new("RGBA", picture.size, "grey"), picture).convert("RGB")


def _saved(picture, format):
    picture.save(saved := io.BytesIO(), format)
    return saved.getvalue()


def _draw(pdf, index, picture):
    scale = min(468 / picture.width, 400 / picture.height)
    drawn, page = pdfium.PdfImage.new(pdf), pdf[index]
    drawn.load_jpeg(io.BytesIO(_saved(picture, "JPEG")), inline=True)
    size = picture.width * scale, picture.height * scale
    drawn.set_matrix(pdfium.PdfMatrix().scale(*size).translate(72, 450 - size[1]))
    page.insert_obj(drawn)
    page.gen_content()
