"""Finds what site generators add to Markdown and HTML: template tags, components and imports."""

import re
from collections.abc import Iterator

from fairsense.documents.markup.properties import shown_fields, shown_strings
from fairsense.documents.markup.prose import CODE, Mask

# Each pattern stops at the next opening mark, so a file full of unclosed ones is read quickly.
_TEMPLATES = (
    r"(?P<comment>\{#\s(?:[^{#]|#(?!\})|\{(?!#))*+#\}|\{\{[-<%]? ?/\*[^{}]*\}\}|\{\{![^{}]*\}\}"
    r"|\{%-? *comment\b(?:[^{]|\{(?!%-? *(?:end)?comment))*+\{%-? *endcomment *-?%\})"
    r"|(?P<listing>\{(?:%-?|\{<) *highlight\b(?:[^{]|\{(?![%{]<? *(?:end|/)?highlight))*+"
    r"\{[%{]<? *(?:end|/)highlight[^{}]*\}\}?)"
    r"|(?P<tag>\{%(?:[^{}`]|\{[^{}%]*\})*\}(?<=%\})|\{\{[<%#/>][^{}]*\}\}"
    r"|<%(?!=)(?:[^<%]|<(?!%)|%(?!>))*+%>|<\?php(?:[^<?]|<(?!\?)|\?(?!>))*+\?>)"
    r"|(?P<value>\{\{\{?[^{}`]*\}\}\}?|<%=[^<%]*%>|<\?=[^<?]*\?>)"
)
_BRACES = r"\{(?:[^{}]|\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+\})*+\}"
_PROPS = rf"""(?:\s+(?:[\w:@.-]++(?:\s*=\s*(?:"[^"]*"|'[^']*'|{_BRACES}|[\w.-]+))?|{_BRACES}))*+"""
# A wrapped line of prose may start with "import" or "export" too, so these must look like code.
_IMPORT = r"""^import (?:[\w*, ]*+(?:\{[^{}]*\} ?from )?(?<=from ))?["'][^"'\s]+["'].*"""
_EXPORT = (
    r"^export (?=.*[=({\[]|default \w+;?$)(?:(?:const|let|var|default|function|async)\b|\{)"
    r".*(?:\n+[ \t)}\]].*)*"
)
_MARKDOWN = (
    r"(?P<code>^[ \t>]*(?P<fence>`{3,}+(?![^\n]*`)|~{3,}+)(?!\{)(?s:.*?)(?:^[ \t>]*(?P=fence)|\Z)"
    r"|(?<!`)(?P<ticks>`++)[^`\n]+(?P=ticks))"
    rf"|{_TEMPLATES}"
    r"|(?P<formula>^\$\$(?:[^$\n]|\n(?!\n))+\$\$)"
    r"|(?P<remark>\{/\*(?:[^*{]|\*(?!/)|\{(?!/\*))*+\*/\s*\}|^\[(?://|comment)\]: .*)"
    rf"|(?P<component></?[A-Z][\w.]*[a-z]\w*+{_PROPS}\s*/?>|<[a-z][\w-]*+(?=[^<>]*=\{{){_PROPS}\s*/?>)"
    rf"|(?P<statement>{_IMPORT}|{_EXPORT})"
    r"|(?P<attributes>\{:? ?[#.][\w-][^{}\n]*\}|^\[\^[^\]\s]+\]:|^-+8<-+ .*|^<<< .*)"
)
_FRONT_MATTER = re.compile(
    r"(---|\+\+\+) *\n(?=[\w#\"'])((?:.*\n){1,500}?)(?:\1|\.\.\.) *(?=\n|\Z)"
)
_FRONT_FIELD = re.compile(r"^[\w\"'-]+ *[:=]", re.M)
_LINE_END = re.compile(r"[ \t]*(?:\n|\Z)")


# Each begins by testing the place, which spares most characters the trial of every alternative.
def html_masks(source: str) -> Iterator[Mask]:
    return _masks(source, rf"(?=[{{<])(?:{_TEMPLATES})")


def markdown_masks(source: str, is_mdx: bool) -> Iterator[Mask]:
    pattern = _MARKDOWN + (rf"|(?P<expression>(?<!\\){_BRACES})" if is_mdx else "")
    return _masks(source, rf"(?=[{{<`]|^)(?:{pattern})")


def _masks(source: str, pattern: str) -> Iterator[Mask]:
    start = 0
    if (front := _FRONT_MATTER.match(source)) and _FRONT_FIELD.search(front[2]):
        start = front.end()
        yield Mask(0, start, "\n\n", list(shown_fields(source, *front.span(2))))
    for match in re.compile(pattern, re.M).finditer(source, start):
        kind, (start, end) = match.lastgroup, match.span()
        if kind in ("comment", "remark"):
            yield Mask(start, end, is_comment=True)
        elif kind in ("listing", "formula", "attributes"):
            yield Mask(start, end, "" if kind == "attributes" else "\n\n")
        elif kind in ("value", "expression"):
            yield Mask(start, end, CODE, shown_strings(source, start, end))
        elif kind != "code":
            text = "\n\n" if _stands_alone(source, start, end) else ""
            is_import = match[0].startswith("import")
            yield Mask(start, end, text, [] if is_import else shown_strings(source, start, end))


def _stands_alone(source: str, start: int, end: int) -> bool:
    before = source[max(start - 80, 0) : start].rpartition("\n")[2]
    return not before.strip() and _LINE_END.match(source, end) is not None
