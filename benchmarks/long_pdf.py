"""Keyless audits of long text PDFs: `python -m benchmarks.long_pdf [PAGES...]`."""

import sys

from benchmarks.common import largest_process, seconds, service
from benchmarks.features import pdf


def main(sizes):
    with service() as live:
        live.client.analyze_file(("a.pdf", pdf(1)))
        for pages in sizes:
            file = "a.pdf", pdf(pages)
            with largest_process(live) as most:
                taken = seconds(lambda file=file: live.client.analyze_file(file))
            print(f"{pages:,} pages: {taken:.1f} s, largest process {most[0]:.0f} MB")


if __name__ == "__main__":
    main([int(pages) for pages in sys.argv[1:]] or [200, 2000])
