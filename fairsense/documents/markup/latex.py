"""Reads the prose of LaTeX. The arguments of a command that is not known here are read."""

import re
from collections.abc import Iterator

from fairsense.documents.markup.prose import CODE, Mask, Source, read_masked

_GROUP = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+\}"
_OPTIONS = r"(?:\[[^\[\]\n]*\])"
_CODE_ENVIRONMENTS = (
    r"[vV]erbatim|lstlisting|minted|alltt|equation|align|gather|multline|eqnarray|displaymath"
    r"|tikzpicture|algorithmic|comment|filecontents|thebibliography"
)
_SETTINGS = (
    r"documentclass|usepackage|RequirePackage|input|include\w*|bibliography\w*|addbibresource|label"
    r"|(?:re)?new(?:environment|counter|length|theorem)|set\w+|lst(?:set|inputlisting)|inputminted"
    r"|[vh]space|(?:this)?pagestyle|geometry|hypersetup|graphicspath|definecolor|color|index"
    r"|usetheme|usetikzlibrary|[cC]ite\w*|(?:paren|text|auto|foot|no)cite"
)
_MARKUP = re.compile(
    r"(?P<comment>%.*)"
    rf"|(?P<listing>\\begin\{{(?P<environment>(?:{_CODE_ENVIRONMENTS})\*?)\}}"
    r"(?s:.*?)(?:\\end\{(?P=environment)\}|(?P<open>\Z)))"
    r"|(?P<code>\\(?:verb\*?|lstinline)(?P<mark>[^\w\s{\[]).*?(?P=mark)"
    r"|\\(?:url|path|texttt|code|lstinline|mintinline|(?:eq|page|auto|[cC])?ref)"
    rf"{_OPTIONS}?(?:{_GROUP})++"
    r"|\$\$[^$]+\$\$|\$(?:[^$\n]|\n(?!\n))+\$|\\[(\[](?:[^\\]|\\[^()\[\]])*+\\[)\]])"
    rf"|(?P<hidden>\\(?:{_SETTINGS})\*?{_OPTIONS}*+(?:{_GROUP})++{_OPTIONS}?"
    rf"|\\(?:href|textcolor|colorbox){_GROUP}|\\hyperref{_OPTIONS}"
    rf"|\\multi(?:column|row){_GROUP}{_GROUP})"
    rf"|(?P<note>\\(?:footnote|marginpar|thanks)(?P<words>\{{[^{{}}\\]*\}}))"
    r"|(?P<term>\\item *\[(?P<label>[^\[\]{}\\]*)\])"
    rf"|(?P<block>\\begin\{{(?:tabular|longtable|minipage|array)\w*\*?\}}{_OPTIONS}?(?:{_GROUP})*+"
    rf"|\\(?:begin|end)\{{[^{{}}]*\}}(?:\[[^\[\]\n ]*\])?"
    rf"|\\(?:(?:re)?new|provide)command\*?(?:{_GROUP}|\\\w+){_OPTIONS}*+"
    r"|\\(?:(?:sub)*(?:section|paragraph)|chapter|part|title|author|caption|footnote|item|par)\b\*?"
    rf"(?:(?=(?P<argument>{_GROUP})))?)"
    rf"|(?P<line>\\\\\*?{_OPTIONS}?|\\newline\b)"
    r"|(?P<character>\\[%&$#_{} ,]|~|``|''|---?)|(?P<cell>&)"
    r"|\\[A-Za-z@]+\*?|\\.|[{}]"
)
_TEXTS = {"listing": "\n\n", "block": "\n\n", "line": "\n", "cell": "\t", "code": CODE}
_CHARACTERS = {"~": " ", "\\,": " ", "``": "“", "''": "”", "--": "–", "---": "—"}


def read_latex(source: str) -> Source:
    return read_masked(source, _masks(source), entities=False)


def _masks(source: str) -> Iterator[Mask]:
    matches = list(_MARKUP.finditer(source))
    heading_ends = {match.end("argument") for match in matches}
    for match in matches:
        start, end = match.span()
        if match["open"] is not None:
            yield Mask(start, end, unclosed="The environment")
        elif end in heading_ends:
            yield Mask(start, end, "\n\n")
        elif match["comment"]:
            yield Mask(start, end, is_comment=True)
        elif match["term"]:
            yield from (Mask(start, match.start("label"), "\n\n"), Mask(end - 1, end, "\t"))
        elif match["note"]:
            yield Mask(start, end, shown=[(match.start("words") + 1, end - 1)])
        elif match["character"]:
            yield Mask(start, end, _CHARACTERS.get(match[0], match[0][-1]))
        else:
            yield Mask(start, end, _TEXTS.get(match.lastgroup or "", ""))
