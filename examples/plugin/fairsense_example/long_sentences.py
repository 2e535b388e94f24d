"""A kind of analysis in one method."""

from collections.abc import Iterator, Sequence

from fairsense.bias.splitting import sentences
from fairsense.kinds import Brief, Verdict
from fairsense.text_kind import Remark, TextKind


class LongSentences(TextKind):
    def analyse(self, text: str, brief: Brief, earlier: Sequence[Verdict]) -> Iterator[Remark]:
        limit = int(str(brief.options.extra.get("most_words", 25)))
        if any(verdict.hints.get("be_lenient") for verdict in earlier):
            limit *= 2
        for start, end in sentences(text):
            if (words := len(text[start:end].split())) > limit:
                yield Remark(start=start, end=end, type="length", message=f"{words} words.")
