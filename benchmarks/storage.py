"""What a keyless audit leaves in the store: `python -m benchmarks.storage [FILE]`.

FILE is UTF-8 prose to audit. Without it, made-up sentences are used, one in twelve of them biased.
"""

import sqlite3
import sys
from contextlib import closing
from pathlib import Path

from benchmarks.common import prose, service
from tests import stored_files
from tests.harness import ROOT, until

LENGTH, ADVERT_LENGTH = 200_000, 2500


def stored_bytes(live):
    """The blobs, and the database's pages that are in use."""
    until(lambda: not list(live.home.glob("blobs/*/turn-*/work")))
    with closing(sqlite3.connect(live.home / "fairsense.db")) as db:
        pages, free, size = (
            db.execute(f"PRAGMA {name}").fetchone()[0]
            for name in ("page_count", "freelist_count", "page_size")
        )
    return (pages - free) * size + stored_files.size(live.home / "blobs")


def biased_sentences():
    """No two are alike, since repeats would compress far better than real findings do."""
    files = sorted((ROOT / "training/bias/text/train").glob("workplace-*.tsv"))
    lines = (line for file in files for line in file.read_text("utf-8").splitlines())
    marked = (line.split("\t")[2] for line in lines if "[[" in line)
    return " ".join(marked).replace("[[", "").replace("]]", "")[:LENGTH]


def main(text):
    dense = biased_sentences()
    adverts = [text[at : at + ADVERT_LENGTH] for at in range(0, len(text), ADVERT_LENGTH)]
    with service() as live:

        def measure(name, sent, start):
            before = stored_bytes(live)
            runs = start()
            findings = sum(run.wait().tally.findings for run in runs)
            ratio = (stored_bytes(live) - before) / len(sent.encode())
            print(f"{name}: {ratio:.2f} bytes a byte, {findings:,} findings", flush=True)
            return runs[0]

        def refined():
            run.refine(sensitivity="high")
            return [run]

        client = live.client
        run = measure("Prose", text, lambda: [client.start(text)])
        measure("Its refinement", text, refined)
        measure("Dense findings", dense, lambda: [client.start(dense)])
        measure("A batch of adverts", text, lambda: [client.start_batch(adverts)])
        measure("Adverts, each a run", text, lambda: [client.start(each) for each in adverts])


if __name__ == "__main__":
    main(Path(sys.argv[1]).read_text("utf-8")[:LENGTH] if sys.argv[1:] else prose(LENGTH))
