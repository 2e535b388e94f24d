"""A report as CSV that Excel opens rightly."""

from collections.abc import Iterator

from fairsense.reports.delimited import csv_lines
from fairsense.reports.model import Report
from fairsense.reports.sheets import sheets_of


class Csv:
    media_type = "text/csv"
    suffix = "csv"

    def write(self, report: Report) -> Iterator[str]:
        sheet = sheets_of(report)[0]
        lines = (line for document in report.documents() for line in sheet.lines(document))
        return csv_lines(sheet.columns, lines)
