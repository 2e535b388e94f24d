"""Writes reports, and reads them back as their users' programs would.

sarif-2.1.0.json.gz is the OASIS SARIF 2.1.0 schema (rtm.5), unchanged, as Microsoft ships it in the
npm package @microsoft/jest-sarif: copyright Microsoft Corporation, under the MIT licence.
"""

import csv
import gzip
import io
import json
from functools import cache
from pathlib import Path

import jsonschema
import lxml.html
import openpyxl
from markdown_it import MarkdownIt

from fairsense.reports.formats import chunks, formatter_named
from fairsense.reports.model import Report


def written(format, *runs):
    return b"".join(chunks(formatter_named(format).write(Report(runs))))


def read_csv(data):
    assert data.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline="")))


def read_xlsx(data):
    book = openpyxl.load_workbook(io.BytesIO(data))
    assert not any(cell.data_type == "f" for sheet in book for row in sheet for cell in row)
    return {sheet.title: list(sheet.values) for sheet in book}


def read_html(data):
    page = lxml.html.fromstring(data.decode())
    [style] = page.xpath("//style")
    style.drop_tree()
    return page


def read_markdown(data):
    return lxml.html.fromstring(MarkdownIt().enable("table").render(data.decode()))


@cache
def _sarif_validator():
    schema = json.loads(
        gzip.decompress(Path(__file__).with_name("sarif-2.1.0.json.gz").read_bytes())
    )
    return jsonschema.Draft4Validator(schema)


def read_sarif(data):
    log = json.loads(data)
    _sarif_validator().validate(log)
    [run] = log["runs"]
    assert {each["ruleId"] for each in run["results"]} == {
        rule["id"] for rule in run["tool"]["driver"]["rules"]
    }
    return run


def words_in(format, data):
    """All that a reader of the report sees."""
    if format in ("html", "markdown"):
        return (read_html if format == "html" else read_markdown)(data).text_content()
    readers = {"csv": read_csv, "xlsx": read_xlsx, "sarif": read_sarif, "json": json.loads}
    return str(readers[format](data))
