#!/usr/bin/env python3
"""Drives the service with wrk on loopback: its rate, and its calm under overload.

benches/load.py [rate] [overload]
"""

import json
import socket
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from service import BARE, SERVICE, Server, build, encode, maze, running

CHESSBOARD = {"board": 8, "start": [0, 0], "target": [7, 7]}
HUGE_BOARD = {"board": 10**15, "start": [0, 0], "target": [10**15 - 1, 10**15 - 1]}
BATCH_SIZE = 100_000

WRK_SCRIPT = """
wrk.method = "POST"
wrk.headers["Content-Type"] = "application/json"
wrk.body = io.open("body"):read("*a")
function done(run, latency)
  local errors = run.errors
  local broken = errors.connect + errors.read + errors.write + errors.timeout
  print(string.format("[%d,%d,%d,%f,%f]", run.requests - errors.status, errors.status, broken,
    run.duration / 1e6, latency:percentile(99) / 1e3))
end
"""


class Run(NamedTuple):
    answered: int
    refused: int
    broken: int
    seconds: float
    p99_ms: float

    def rate(self) -> float:
        if self.refused or self.broken:
            raise RuntimeError(f"not every request was answered: {self}")
        return self.answered / self.seconds


def wrk(url: str, request: object, clients: int, seconds: int) -> Run:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "body").write_bytes(encode(request))
        Path(folder, "post.lua").write_text(WRK_SCRIPT)
        command = ["wrk", "-t1", f"-c{clients}", f"-d{seconds}s", "--timeout=30s", "-spost.lua", url]
        output = subprocess.check_output(command, cwd=folder, text=True)
    return Run(*json.loads(output.splitlines()[-1]))


def compare(name: str, measure: Callable[[], float], yardstick: Callable[[], float]) -> None:
    """The two take turns, so that a noisy machine slows both."""
    pairs = [(measure(), yardstick()) for _ in range(9)]
    ours, theirs = (statistics.median(rates) for rates in zip(*pairs, strict=True))
    ratios = sorted(mine / other for mine, other in pairs)
    spread = f"{statistics.median(ratios):.2f} ({ratios[0]:.2f} to {ratios[-1]:.2f})"
    print(f"| {name} | {ours:,.0f} and {theirs:,.0f} | {spread} |")


def singles(server: Server, query: object) -> Callable[[], float]:
    return lambda: wrk(server.url("distance"), query, 64, 2).rate()


def rate() -> None:
    print("| Compared | Queries a second | Ratio: median (range) |\n|---|---|---|")
    with running(SERVICE) as service, running(BARE) as bare:
        for name, query in [("8 × 8", CHESSBOARD), ("Side 10^15", HUGE_BOARD)]:
            compare(f"{name}, and the bare handler", singles(service, query), singles(bare, query))
        batch = {"queries": [CHESSBOARD] * BATCH_SIZE}
        compare(
            "Batches of 100,000, and single requests",
            lambda: wrk(service.url("batch"), batch, 4, 4).rate() * BATCH_SIZE,
            singles(service, CHESSBOARD),
        )
    print()


def never_read(server: Server, done: threading.Event) -> None:
    """Asks for a large map, and asks again as soon as it is refused or cut off."""
    host, port = server.address.split(":")
    body = encode({"board": 2048, "start": [0, 0]})
    head = f"POST /v1/knight/map HTTP/1.1\r\nHost: {host}\r\nContent-Length: {len(body)}\r\n\r\n"
    while not done.is_set():
        with socket.create_connection((host, int(port)), timeout=30) as client, suppress(OSError):
            client.sendall(head.encode() + body)
            while not done.wait(0.5) and client.recv(12, socket.MSG_PEEK).endswith(b"200"):
                client.send(b"")  # Fails once the service has cut the connection off.


def overload() -> None:
    ends = {"start": [0, 0], "target": [1990, 1990]}
    heavy = {"board": {"grid": maze(2000, 125)}, "queries": [ends] * 10}
    print("| Round | 8 × 8 answered | failed | p99, ms | Batches answered | refused ", end="")
    print("| Peak RSS, MiB | RSS after | Gauges after |\n" + "|---" * 9 + "|")
    with running(SERVICE) as service:
        for number in range(1, 6):
            done = threading.Event()
            with ThreadPoolExecutor(41) as threads:
                stalled = [threads.submit(never_read, service, done) for _ in range(40)]
                try:
                    heavy_run = threads.submit(wrk, service.url("batch"), heavy, 48, 15)
                    cheap, batches = wrk(service.url("distance"), CHESSBOARD, 8, 15), heavy_run.result()
                finally:
                    done.set()
                for client in stalled:
                    client.result()
            time.sleep(2)
            print(
                f"| {number} | {cheap.answered:,} | {cheap.refused + cheap.broken} "
                f"| {cheap.p99_ms:.1f} | {batches.answered} | {batches.refused:,} "
                f"| {service.mebibytes('VmHWM'):.0f} | {service.mebibytes('VmRSS'):.0f} "
                f"| {service.gauges()} |"
            )


if __name__ == "__main__":
    parts = {"rate": rate, "overload": overload}
    chosen = sys.argv[1:] or list(parts)
    if not set(chosen) <= set(parts):
        sys.exit(__doc__)
    build()
    for part in chosen:
        parts[part]()
