"""Reads the prose of reStructuredText.

Docutils keeps no offsets and rejects the directives of Sphinx, so the markup is masked instead.
Whatever is not known to be markup or code is read.
"""

import re
from collections.abc import Iterator

from fairsense.documents.markup.prose import CODE, Mask, Source, read_masked, reads_as_prose

_CODE_DIRECTIVES = (
    r"code|code-block|code-cell|sourcecode|literalinclude|parsed-literal|highlight|math|raw|include"
    r"|toctree|index|doctest|test(?:code|output|setup|cleanup)|ipython|jupyter-\w+|plot|graphviz"
    r"|(?:di)?graph|mermaid|uml|productionlist|autosummary|console|prompt|program-output"
)
_TITLED_DIRECTIVES = (
    r"note|tip|hint|important|warning|caution|attention|danger|error|admonition|seealso|todo|topic"
    r"|sidebar|rubric|centered|epigraph|(?:list-|csv-)?table|contents|replace|title|dropdown|card"
    r"|tab(?:-item)?|grid-item-card|version(?:added|changed)|deprecated"
)
_PROSE_ROLES = r"emphasis|strong|abbr|dfn|term|guilabel|menuselection|sub|sup|title(?:-reference)?"
_INDENTED = r"(?:\n(?:[ \t]*\n)*+(?P=indent)[ \t]+[^\n]*)*+"
_MARKUP = re.compile(
    r"^(?P<indent>[ \t]*+)(?:"
    rf"(?P<listing>(?:[-*] )?\.\. +(?:{_CODE_DIRECTIVES}):: ?.*{_INDENTED}|>>> .*(?:\n.*\S.*)*)"
    rf"|(?P<titled>\.\. +(?:\|[^|\n]+\| +)?(?:{_TITLED_DIRECTIVES})::|\.\. +\[[^\]\n]+\])"
    r"|(?P<directive>\.\. +(?:\|[^|\n]+\| +)?[\w:.+-]+::(?P<argument>.*)|(?:\.\. _|__ ).*)"
    rf"|(?P<comment>\.\.(?: .*)?$(?:(?!\n[ \t]*\n){_INDENTED})?)"
    r"|(?P<option>:(?:class|name|target|width|height|scale|align|widths|header-rows|file|url"
    r"|members|exclude-members|module|link|slug|template|(?:r?type|vartype)[^:\n]*):.*)"
    r"|(?P<field>:(?:alt|caption|(?:param|raises?|var|ivar) [^:\n]*):)"
    r"|(?P<row>\|(?= ))"
    r"|(?P<rule>(?P<mark>[-=~^\"'#*+_.`])(?P=mark){2,}[-=+ ]*$|\+[-=+]+\+ *$)"
    rf"|(?=[^\n]*::[ \t]*\n[ \t]*\n(?P<literal>(?P=indent)[ \t]+[^\n]*{_INDENTED}))"
    r")"
    r"|(?P<code>``[^`](?:[^`\n]|`(?!`)|\n(?!\n))*+``)"
    rf"|(?P<words>:(?:{_PROSE_ROLES}):`(?P<role_text>[^`<]+)(?:<[^`<>]*>)?`"
    r"|(?::[\w:.+-]{1,40}:)?`(?P<link_text>[^`<]*[^`<\s])\s*<[^`<>]*>`_{0,2}"
    r"|`(?P<name>[^`<]+)`__?)"
    r"|(?P<role>(?::[\w:.+-]{1,40}:)?`[^`\n]+`_{0,2}|\|[\w-]+\|)"
    r"|(?P<inline>(?<![\w*])\*\*?(?=\w)|(?<=[^\s*])\*\*?(?!\w)|\[[#*\d]\w*\]_|(?<=[^\W_])__?(?!\w)"
    r"|(?<=:): *$)"
    r"|(?P<cell>(?<= )\|(?!\S))",
    re.M,
)


def read_rst(source: str) -> Source:
    return read_masked(source, _masks(source, 0, len(source)), entities=False)


def _masks(source: str, start: int, end: int) -> Iterator[Mask]:
    while match := _MARKUP.search(source, start, end):
        first, start = match.span()
        if match["literal"]:
            yield from _masks(source, start, match.start("literal"))
            yield Mask(*match.span("literal"), "\n\n")
            start = match.end("literal")
        elif match["argument"] and reads_as_prose(match["argument"]):
            # Most directives take a path or a name, but a project's own may take a title.
            start = match.start("argument")
            yield Mask(first, start, "\n\n")
        elif match["comment"]:
            yield Mask(*match.span("comment"), is_comment=True)
        elif match["words"]:
            words = next(
                match.span(name) for name in ("role_text", "link_text", "name") if match[name]
            )
            yield from (Mask(first, words[0]), Mask(words[1], start))
        elif match["code"] or match["role"]:
            yield Mask(first, start, CODE)
        elif match["row"] or match["cell"]:
            yield Mask(first, start, "\n" if match["row"] else "\t")
        else:
            yield Mask(first, start, "" if match["inline"] else "\n\n")
