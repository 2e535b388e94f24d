"""The templates that reports and web pages share."""

from functools import cache
from importlib.resources import files

from jinja2 import ChoiceLoader, Environment, FunctionLoader, PackageLoader, StrictUndefined

from fairsense.contracts.display import counted, in_words
from fairsense.reports.blocks import Card
from fairsense.reports.highlight import COLOURS
from fairsense.reports.plain import for_a_page

# A view may bring its own words in Chinese. These are the ones around them.
_CHINESE = {
    "Analysis": "分析类型",
    "Date": "日期",
    "Depth": "检测深度",
    "Endpoint check": "端点检测",
    "Made by": "生成工具",
    "Method and limits": "方法与局限",
    "Note": "说明",
    "Partial result: do not rely on it as complete": "结果不完整，请勿当作完整结论",
    "Dismissed": "已驳回",
    "Run": "运行编号",
}


def _in_package(name: str) -> str | None:
    package, _, file = name.rpartition(":")
    return files(package).joinpath("templates", file).read_text("utf-8") if package else None


@cache
def templates() -> Environment:
    environment = Environment(
        loader=ChoiceLoader([FunctionLoader(_in_package), PackageLoader("fairsense")]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters |= {
        "counted": counted,
        "for_a_page": for_a_page,
        "in_words": in_words,
        "type_name": lambda block: type(block).__name__,
        "said_in": lambda text, lang: _CHINESE.get(text, text) if lang == "zh" else text,
        "thousands": "{:,}".format,
    }
    environment.globals |= {"card_of": Card.of, "zip": zip}
    return environment


@cache
def stylesheet() -> str:
    """The style of results. A report holds it, and a page links to it."""
    return "".join(
        templates().get_template(f"styles/{name}.css").render(colours=COLOURS)
        for name in ("base", "results")
    )
