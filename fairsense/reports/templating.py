"""The templates that reports and web pages share."""

from collections import Counter
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from fairsense.contracts.risk import FUNCTIONS
from fairsense.reports.method import KIND_NAMES, kinds_name
from fairsense.reports.passages import page_end, passages
from fairsense.reports.points import place_of
from fairsense.reports.summary import counted, in_words

# An endpoint check brings its own words in English or Chinese. These are the ones around them.
_CHINESE = {
    "Analysis": "分析类型",
    "Date": "日期",
    "Depth": "检测深度",
    "Endpoint check": "端点检测",
    "Made by": "生成工具",
    "Method and limits": "方法与局限",
    "Note": "说明",
    "Partial result: do not rely on it as complete": "结果不完整，请勿当作完整结论",
    "Run": "运行编号",
}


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
        "said_in": lambda text, lang: _CHINESE.get(text, text) if lang == "zh" else text,
        "thousands": "{:,}".format,
    }
    environment.globals |= {
        "page_end": page_end,
        "passages": passages,
        "zip": zip,
        "FUNCTIONS": FUNCTIONS,
        "KIND_NAMES": KIND_NAMES,
    }
    return environment


@cache
def stylesheet() -> str:
    """The style of results. A report holds it, and a page links to it."""
    return "".join(
        templates().get_template(f"styles/{name}.css").render() for name in ("base", "results")
    )
