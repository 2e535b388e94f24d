"""The templates that reports and web pages share."""

from collections import Counter
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from fairsense.contracts.risk import FUNCTIONS
from fairsense.reports.method import kinds_name
from fairsense.reports.passages import passages
from fairsense.reports.points import place_of
from fairsense.reports.summary import counted, in_words


@cache
def templates() -> Environment:
    environment = Environment(
        loader=PackageLoader("fairsense"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters |= {
        "chained": lambda lists: [item for items in lists for item in items],
        "counted": counted,
        "frequencies": lambda items: dict(Counter(items).most_common()),
        "in_words": in_words,
        "kinds_name": kinds_name,
        "place": place_of,
        "thousands": "{:,}".format,
    }
    environment.globals |= {"passages": passages, "FUNCTIONS": FUNCTIONS}
    return environment


@cache
def stylesheet() -> str:
    """The style of results. A report holds it, and a page links to it."""
    return "".join(
        templates().get_template(f"styles/{name}.css").render() for name in ("base", "results")
    )
