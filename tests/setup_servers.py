"""Installs the servers and tools that the production tests use: `python -m tests.setup_servers`."""

import asyncio
import shutil
import tempfile
from pathlib import Path

from filelock import FileLock

PREFIX = Path(__file__).parent.parent / ".cache" / "servers"
PACKAGES = ["postgresql 18.*", "seaweedfs 4.*", "kubernetes-helm 4.*", "docker-compose 5.*"]


async def _install(scratch):
    import rattler

    records = await rattler.solve(
        ["conda-forge"],
        PACKAGES,
        gateway=rattler.Gateway(cache_dir=scratch / "index"),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(records, PREFIX, cache_dir=scratch / "packages", show_progress=False)


def install():
    done, wanted = PREFIX / "installed.txt", "\n".join(PACKAGES)
    PREFIX.parent.mkdir(exist_ok=True)
    with FileLock(f"{PREFIX}.lock"):
        if done.exists() and done.read_text() == wanted:
            return
        shutil.rmtree(PREFIX, ignore_errors=True)
        with tempfile.TemporaryDirectory(dir=PREFIX.parent) as scratch:
            asyncio.run(_install(Path(scratch)))
        done.write_text(wanted)


def program(name):
    install()
    return str(PREFIX / "bin" / name)


if __name__ == "__main__":
    install()
