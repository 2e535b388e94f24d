"""Speed of the keyless analyser on one core, on real adverts and prose.

python -m benchmarks.keyless DATA
"""

import resource
import sys
import time

from benchmarks.common import seconds
from benchmarks.material import Material
from fairsense.bias import keyless
from fairsense.bias.rewrite import rewrite
from fairsense.bias.rules import book, engine
from fairsense.bias.splitting import sentences
from fairsense.contracts.options import Options

AT_ONCE = 20


def main(folder):
    print(f"Rules loaded in {seconds(book.load):.3f} s")
    print(f"Model and language identifier loaded in {seconds(keyless.warm):.2f} s")
    real, options = Material(folder), Options()
    for name, texts in (
        ("adverts", real.adverts(500)),
        ("prose", [real.prose(10_000) for _ in range(50)]),
    ):
        began = time.process_time()
        for start in range(0, len(texts), AT_ONCE):
            keyless.detect(texts[start : start + AT_ONCE], options)
        taken = time.process_time() - began
        count, size = sum(len(sentences(text)) for text in texts), sum(map(len, texts))
        print(f"{name}: {count / taken:,.0f} sentences and {size / taken:,.0f} characters a second")
    advert = "We need a young, keen salesman with manpower to spare.\n" * 20_000
    findings = engine.find(advert, options)
    print(
        f"{len(findings):,} edits rewritten in {seconds(lambda: rewrite(advert, findings)):.2f} s"
    )
    print(f"Peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")


if __name__ == "__main__":
    main(sys.argv[1])
