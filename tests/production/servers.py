"""Real PostgreSQL, S3 and Temporal servers on loopback, which can be stopped and started again."""

import json
import os
import shutil
import signal
import socket
import stat
import subprocess
from contextlib import suppress
from pathlib import Path

import httpx2
import psycopg

from fairsense.service import temporal_cli
from fairsense.settings import Settings
from tests.harness import until
from tests.setup_servers import PREFIX, program

PASSWORD = "pg-secret-51c7e2"
S3_KEY, S3_SECRET, BUCKET = "test-access", "s3-secret-9b41d0", "fairsense"

_given = set()


def free_port():
    """Below the range that the kernel hands to outgoing connections, so it stays free."""
    for port in range(20_000 + os.getpid() % 100 * 100, 32_000):
        if port not in _given:
            _given.add(port)
            with suppress(OSError), socket.create_server(("127.0.0.1", port)):
                return port
    raise OSError("no port is free")


def listens(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port), timeout=1):
        return True
    return False


def status_of(url):
    with suppress(httpx2.TransportError):
        return httpx2.get(url, trust_env=False, timeout=30).status_code
    return None


class Process:
    """A child process with a folder and a log of its own."""

    def __init__(self, folder, command, is_ready, stop_signal=signal.SIGKILL, **how):
        folder.mkdir(exist_ok=True)
        self.log = folder.with_name(f"{folder.name}.log")
        self.command, self._is_ready, self._stop_signal = command, is_ready, stop_signal
        self._how = {"cwd": folder, "stdin": subprocess.DEVNULL, **how}
        self.start()

    def start(self):
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(self.command, stdout=log, stderr=log, **self._how)
        return self

    def wait(self):
        until(lambda: self.process.poll() is not None or self._is_ready(), 120)
        assert self.process.poll() is None, self.log.read_text()[-3000:]
        return self

    def stop(self, number=None):
        self.process.send_signal(number or self._stop_signal)
        try:
            return self.process.wait(60)
        finally:
            self.process.kill()


class Postgres(Process):
    def __init__(self, root):
        folder, port, how = root / "postgres", free_port(), {}
        folder.mkdir()
        (folder / "password").write_text(PASSWORD)
        programs = Path(program("postgres")).parent
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root
            how = {"user": "nobody"}
            shutil.chown(folder, "nobody")
            if not all(each.stat().st_mode & stat.S_IXOTH for each in programs.parents):
                programs = shutil.copytree(PREFIX, root / "programs", symlinks=True) / "bin"
        flags = "-D data -U fairsense --pwfile password -A scram-sha-256 -E UTF8 --no-locale -N"
        subprocess.run(
            [programs / "initdb", *flags.split()],
            cwd=folder,
            check=True,
            capture_output=True,
            **how,
        )
        self.url = f"postgresql://fairsense:{PASSWORD}@127.0.0.1:{port}/postgres"
        command = [
            programs / "postgres",
            "-D",
            "data",
            "-h",
            "127.0.0.1",
            "-p",
            str(port),
            "-k",
            "",
        ]
        # SIGQUIT stops it as a crash would, and takes its children along.
        super().__init__(folder, command, self._answers, signal.SIGQUIT, **how)

    def _answers(self):
        with suppress(psycopg.OperationalError), psycopg.connect(self.url):
            return True
        return False


class Temporal(Process):
    def __init__(self, root):
        port = free_port()
        self.address = f"127.0.0.1:{port}"
        binary = temporal_cli.ensure(Settings())
        command = temporal_cli.server_command(binary, root / "temporal.db", port, free_port())
        super().__init__(root / "temporal", [*command, "--headless"], lambda: listens(port))


class Seaweed(Process):
    """SeaweedFS holds the data. Its S3 gateway is a process apart, which restarts quickly."""

    def __init__(self, root):
        ports = {
            f"{part}.port{kind}": free_port()
            for part in ("master", "volume", "filer")
            for kind in ("", ".grpc")
        }
        self.filer = f"127.0.0.1:{ports['filer.port']}"
        self.filer_rpc = f"{self.filer}.{ports['filer.port.grpc']}"
        flags = "-dir=. -ip=127.0.0.1 -ip.bind=127.0.0.1 -master.telemetry=false -filer"
        flags += " -master.peers=none -master.volumeSizeLimitMB=256 -volume.max=32"
        flags += f" -volume.minFreeSpace=10MiB -filer.localSocket={root}/filer.sock"
        command = [program("weed"), "-logtostderr", "server", *flags.split()]
        command += [f"-{name}={port}" for name, port in ports.items()]
        super().__init__(root / "seaweed", command, self._takes_files)

    def _takes_files(self):
        with suppress(httpx2.TransportError):
            url = f"http://{self.filer}/buckets/{BUCKET}/ready"
            return httpx2.put(url, content=b"." * 4096, trust_env=False, timeout=30).is_success
        return False


class S3(Process):
    def __init__(self, root, seaweed):
        port, config = free_port(), root / "s3.json"
        keys = [{"accessKey": S3_KEY, "secretKey": S3_SECRET}]
        user = {"name": "test", "credentials": keys, "actions": ["Read", "Write", "List"]}
        config.write_text(json.dumps({"identities": [user]}))
        self.url = f"http://127.0.0.1:{port}"
        flags = f"-ip.bind=127.0.0.1 -port={port} -port.grpc={free_port()} -port.iceberg=0"
        flags += f" -filer={seaweed.filer_rpc} -config={config} -localSocket={root}/s3.sock"
        command = [program("weed"), "-logtostderr", "s3", *flags.split()]
        super().__init__(root / "s3", command, lambda: status_of(self.url))

    def settings(self):
        return {
            "AWS_ENDPOINT_URL": self.url,
            "AWS_ACCESS_KEY_ID": S3_KEY,
            "AWS_SECRET_ACCESS_KEY": S3_SECRET,
            "AWS_REGION": "us-east-1",
            "AWS_EC2_METADATA_DISABLED": "true",
            "AWS_METADATA_ENDPOINT": self.url,
            "NO_PROXY": "127.0.0.1",
            "no_proxy": "127.0.0.1",
        }
