"""Release builds of the service, running on loopback, and the boards that load them."""

import json
import random
import re
import socket
import subprocess
import tempfile
import time
import urllib.error
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import median

Request = dict[str, object]
Timer = Callable[[], float]

GZIP_SIGNATURE = b"\x1f\x8b"
ROOT = Path(__file__).parent.parent
SERVICE = [str(ROOT / "target/release/knight-distance"), "--listen", "127.0.0.1:0"]
BARE = [str(ROOT / "target/release/examples/bare")]


@dataclass
class Server:
    pid: int
    address: str
    log: Path

    def url(self, route: str) -> str:
        return f"http://{self.address}/v1/knight/{route}"

    def ask(self, route: str, body: bytes) -> bytes:
        """The reply's body, whatever its status."""
        headers = {"Content-Encoding": "gzip"} if body.startswith(GZIP_SIGNATURE) else {}
        request = urllib.request.Request(self.url(route), body, headers)
        try:
            with urllib.request.urlopen(request, timeout=60) as reply:
                return bytes(reply.read())
        except urllib.error.HTTPError as refusal:
            return refusal.read()

    def gauges(self) -> list[int]:
        """Queue depth, busy workers and memory in use."""
        with urllib.request.urlopen(f"http://{self.address}/metrics", timeout=60) as reply:
            page = reply.read().decode()
        names = "queue_depth|busy_workers|memory_bytes"
        return [int(value) for value in re.findall(rf"(?m)^knight_distance_(?:{names}) (\d+)", page)]

    def connect(self) -> socket.socket:
        host, port = self.address.split(":")
        return socket.create_connection((host, int(port)), timeout=30)

    def cpu_seconds(self) -> float:
        """By the process's own clock, whose id Linux derives from its pid."""
        return time.clock_gettime(~self.pid << 3 | 2)

    def queued_mebibytes(self) -> float:
        """What the kernel holds for the server's sockets, sent and received."""
        port = f":{int(self.address.split(':')[1]):04X}"
        sockets = map(str.split, Path("/proc/net/tcp").read_text().splitlines()[1:])
        queues = (fields[4].split(":") for fields in sockets if fields[1].endswith(port))
        return sum(int(size, 16) for sizes in queues for size in sizes) / 2**20

    def mebibytes(self, field: str) -> float:
        """The resident memory now (VmRSS) or at its peak (VmHWM), as Linux reports it."""
        status = Path(f"/proc/{self.pid}/status").read_text()
        return int(status.split(f"{field}:")[1].split()[0]) / 1024


def build() -> None:
    command = ["cargo", "build", "--quiet", "--release", "--locked", "--bins", "--example", "bare"]
    subprocess.run(command, cwd=ROOT, check=True)


@contextmanager
def running(command: list[str]) -> Iterator[Server]:
    with tempfile.NamedTemporaryFile() as log, subprocess.Popen(command, stderr=log) as process:
        try:
            while b"\n" not in (text := Path(log.name).read_bytes()) and process.poll() is None:
                time.sleep(0.01)
            yield Server(process.pid, json.loads(text.splitlines()[0])["address"], Path(log.name))
        finally:
            process.kill()


def encode(request: object) -> bytes:
    return json.dumps(request, separators=(",", ":")).encode()


def cpu(server: Server, route: str, body: bytes) -> float:
    """The server's CPU seconds for one request. A quick one is sent until it can be timed."""
    began, sent = server.cpu_seconds(), 0
    while not sent or server.cpu_seconds() - began < 0.01:
        if b'"code"' in (reply := server.ask(route, body)):
            raise RuntimeError(reply)
        sent += 1
    # The server frees the request after it has replied.
    time.sleep(0.02)
    return (server.cpu_seconds() - began) / sent


def table_row(name: str, timer: Timer, yardstick: Timer) -> None:
    """The two take turns. Prints the first one's median time, and that as a multiple of the other's."""
    rounds = [(timer(), yardstick()) for _ in range(9)]
    millis = 1e3 * median(first for first, _ in rounds)
    print(f"| {name} | {millis:.1f} | {median(first / second for first, second in rounds):.2f} |")


def maze(side: int, corridor: int) -> list[str]:
    """Corridors between walls too thick to leap, with a gap at alternate ends."""
    walls = ["#" * (side - 4) + "....", "...." + "#" * (side - 4)]
    period = corridor + 2
    return ["." * side if row % period < corridor else walls[row // period % 2] for row in range(side)]


def noise(rng: random.Random, side: int, percent: int) -> list[str]:
    marks = bytes(ord("#" if byte < 2.56 * percent else ".") for byte in range(256))
    return [rng.randbytes(side).translate(marks).decode() for _ in range(side)]


def free_squares(rng: random.Random, grid: list[str], count: int) -> list[list[int]]:
    squares: list[list[int]] = []
    while len(squares) < count:
        row, col = rng.randrange(len(grid)), rng.randrange(len(grid[0]))
        squares += [[row, col]] * (grid[row][col] == ".")
    return squares


def head(route: str, length: int) -> bytes:
    return f"POST /v1/knight/{route} HTTP/1.1\r\nHost: bench\r\nContent-Length: {length}\r\n\r\n".encode()
