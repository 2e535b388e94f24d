"""The thin client: its install from a git URL, its size and its import time.

python -m benchmarks.client
"""

import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from tests.integration.thin import install

IMPORT = """
import time
wall, cpu = time.perf_counter(), time.process_time()
from fairsense import AsyncFairSense, FairSense
print(time.perf_counter() - wall, time.process_time() - cpu)
"""


def main():
    with tempfile.TemporaryDirectory() as folder:
        began = time.perf_counter()
        python = install(Path(folder))
        took = time.perf_counter() - began
        [site] = python.parents[1].glob("lib/*/site-packages")
        size = sum(file.stat().st_size for file in site.rglob("*")) / 2**20
        packages = len(list(site.glob("*.dist-info")))
        print(f"Installed in {took:.1f} s: {packages} packages, {size:.0f} MB")
        # The first import, which compiles the modules, is left out.
        said = [subprocess.check_output([python, "-I", "-c", IMPORT]) for _ in range(10)][1:]
    wall, cpu = (statistics.median(float(line.split()[n]) for line in said) for n in (0, 1))
    print(f"Import, median of 9: {wall:.3f} s, of which {cpu:.3f} s of CPU")


if __name__ == "__main__":
    main()
