"""Speed and memory of the trained bias model on one core: `python -m benchmarks.detector`."""

import re
import resource
import time
from importlib import import_module
from pathlib import Path

DEV = Path(__file__).parents[1] / "training" / "bias" / "text" / "dev"


def main() -> None:
    began = time.process_time()
    judge = import_module("fairsense.bias.model").judge
    judge(["Women are too emotional to lead."])
    print(f"Imported and loaded in {time.process_time() - began:.2f} s")
    for file in sorted(DEV.glob("*.tsv")):
        texts = re.sub(r"(?m)^.*\t|\[\[|\]\]", "", file.read_text("utf-8")).splitlines()
        began = time.process_time()
        judge(texts)
        together = time.process_time()
        for text in texts[:100]:
            judge([text])
        print(
            f"{file.stem} ({sum(len(it.split()) for it in texts) / len(texts):.0f} words each): "
            f"{len(texts) / (together - began):,.0f} a second in one call, "
            f"{100 / (time.process_time() - together):,.0f} one at a time"
        )
    print(f"Peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")


if __name__ == "__main__":
    main()
