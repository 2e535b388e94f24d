"""Keyless audits of long text PDFs: `python -m benchmarks.long_pdf DATA [PAGES...]`."""

import sys

from benchmarks.common import largest_process, seconds, service
from benchmarks.material import Material


def main(folder, sizes):
    pdf = Material(folder).pdf
    with service() as live:
        live.client.analyze_file(("a.pdf", pdf(1)))
        for pages in sizes:
            file = "a.pdf", pdf(pages)
            with largest_process(live) as most:
                taken = seconds(lambda file=file: live.client.analyze_file(file))
            print(f"{pages:,} pages: {taken:.1f} s, largest process {most[0]:.0f} MB")


if __name__ == "__main__":
    main(sys.argv[1], [int(pages) for pages in sys.argv[2:]] or [200, 2000])
