#!/usr/bin/env python3
"""Drives the service with wrk on loopback: its rate, and its calm under overload.

benches/load.py [rate] [steady] [overload]
"""

import asyncio
import json
import socket
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from service import BARE, SERVICE, Server, build, encode, head, maze, running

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


async def arrivals(server: Server, request: bytes, gap: float, seconds: float) -> list[tuple[float, int]]:
    """Sends a request every `gap` seconds, whatever comes back. Returns each reply's time and status."""
    began = time.monotonic()

    async def ask(delay: float) -> tuple[float, int]:
        await asyncio.sleep(delay)
        reader, writer = await asyncio.open_connection(*server.address.split(":"))
        writer.write(request)
        status = int((await reader.readline()).split()[1])
        writer.close()
        return time.monotonic() - began, status

    return await asyncio.gather(*(ask(number * gap) for number in range(int(seconds / gap))))


def steady() -> None:
    """Heavy requests arrive at a fixed rate, for three deadlines."""
    deadline = 4
    queries = [{"start": [0, col], "target": [990, 990 - col]} for col in range(30)]
    body = encode({"board": {"grid": maze(1000, 125)}, "queries": queries})
    request = head("batch", len(body)) + body
    print("| Load | Answers in each deadline, as a share of capacity | Statuses |\n|---|---|---|")
    with running([*SERVICE, "--workers=1", f"--deadline={deadline}s"]) as service:
        for load in (2, 10):
            # Two at a time keep the worker busy, and never wait long.
            capacity = wrk(service.url("batch"), json.loads(body), 2, deadline).rate()
            replies = asyncio.run(arrivals(service, request, 1 / capacity / load, 3 * deadline))
            answered = Counter(int(at // deadline) for at, status in replies if status == 200)
            shares = ", ".join(f"{answered[period] / deadline / capacity:.2f}" for period in range(3))
            print(f"| {load} × | {shares} | {dict(Counter(status for _, status in replies))} |")
    print()


def misbehave(server: Server, sent: bytes, done: threading.Event) -> None:
    """Sends this much and never reads, and begins again as soon as it is refused or cut off."""
    while not done.is_set():
        with server.connect() as client, suppress(OSError):
            client.sendall(sent)
            client.setblocking(False)
            while not done.wait(0.5):
                client.send(b"")  # Fails once the service has cut the connection off.
                with suppress(BlockingIOError):
                    if not client.recv(12, socket.MSG_PEEK).endswith(b"200"):
                        break


def most_memory(server: Server, done: threading.Event) -> float:
    most = 0.0
    while not done.wait(0.2):
        most = max(most, server.mebibytes("VmRSS") + server.queued_mebibytes())
    return most


def overload() -> None:
    queries = [{"start": [0, col], "target": [1990, 1990 - col]} for col in range(10)]
    large = {"board": {"grid": maze(2000, 125)}, "queries": queries}
    small_but_heavy = {"board": {"rows": 3, "cols": 10**6}, "start": [0, 0], "target": [0, 20_000]}
    # Nothing shows that this one is heavy until its search is under way.
    wall = [[row, col] for row in (998, 999) for col in range(600)]
    cut_in_two = {"board": {"rows": 2000, "cols": 600}, "blocked": wall}
    heavy_in_search = cut_in_two | {"start": [0, 0], "target": [1999, 0]}
    maps = [encode({"board": side, "start": [0, 0]}) for side in [2048] * 40 + [120] * 100]
    misdeeds = [head("map", len(body)) + body for body in maps]
    misdeeds += [head("batch", 16 << 20) + b" " * sent for sent in [0] * 32 + [15 << 20] * 8]
    print("| Round | 8 × 8 answered | failed | p99, ms | Heavy answered | refused ", end="")
    print("| Most MiB, with sockets | MiB after | Gauges after |\n" + "|---" * 9 + "|")
    with running(SERVICE) as service:
        for number in range(1, 4):
            done = threading.Event()
            with ThreadPoolExecutor(len(misdeeds) + 4) as threads:
                clients = [threads.submit(misbehave, service, sent, done) for sent in misdeeds]
                memory = threads.submit(most_memory, service, done)
                try:
                    loads = [
                        ("batch", large, 48),
                        ("path", small_but_heavy, 250),
                        ("path", heavy_in_search, 250),
                    ]
                    runs = [threads.submit(wrk, service.url(to), body, n, 15) for to, body, n in loads]
                    cheap = wrk(service.url("distance"), CHESSBOARD, 8, 15)
                    heavy = [run.result() for run in runs]
                finally:
                    done.set()
                for client in clients:
                    client.result()
            time.sleep(3)
            print(
                f"| {number} | {cheap.answered:,} | {cheap.refused + cheap.broken} | {cheap.p99_ms:.1f} "
                f"| {sum(run.answered for run in heavy):,} | {sum(run.refused for run in heavy):,} "
                f"| {memory.result():.0f} | {service.mebibytes('VmRSS'):.0f} | {service.gauges()} |"
            )


if __name__ == "__main__":
    parts = {"rate": rate, "steady": steady, "overload": overload}
    chosen = sys.argv[1:] or list(parts)
    if not set(chosen) <= set(parts):
        sys.exit(__doc__)
    build()
    for part in chosen:
        parts[part]()
