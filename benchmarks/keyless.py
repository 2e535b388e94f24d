"""Speed of the keyless analyser on one core, on the sentences that it was trained on.

python -m benchmarks.keyless
"""

import re
import resource
from pathlib import Path

from benchmarks.common import seconds
from fairsense.bias import keyless
from fairsense.bias.rewrite import rewrite
from fairsense.bias.rules import book, engine
from fairsense.bias.splitting import sentences
from fairsense.contracts.options import Options

TEXT = Path(__file__).parents[1] / "training" / "bias" / "text" / "train"


def main() -> None:
    print(f"Rules loaded in {seconds(book.load):.3f} s")
    print(f"Model and language identifier loaded in {seconds(keyless.warm):.2f} s")
    lines = [line for path in sorted(TEXT.glob("*.tsv")) for line in path.read_text().splitlines()]
    rows = [re.sub(r"\[\[|\]\]", "", line).split("\t") for line in lines[::3]]
    options = Options()
    for name, texts in (
        ("neutral", [row[-1] for row in rows if row[1] == "-"]),
        ("biased", [row[-1] for row in rows if row[1] != "-"]),
    ):
        text = "\n\n".join(texts)
        count = len(sentences(text))
        rules = seconds(lambda text=text: engine.find(text, options))
        whole = seconds(lambda texts=texts: keyless.detect(texts, options))
        print(f"{count:,} {name} sentences, a second: {count / rules:,.0f} by the rules alone,")
        print(f"  {count / whole:,.0f} by the whole detector")
    advert = "We need a young, keen salesman with manpower to spare.\n" * 20_000
    findings = engine.find(advert, options)
    print(
        f"{len(findings):,} edits rewritten in {seconds(lambda: rewrite(advert, findings)):.2f} s"
    )
    print(f"Peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")


if __name__ == "__main__":
    main()
