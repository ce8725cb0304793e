#!/usr/bin/env python3
"""More large requests than the memory budget holds: the work that is wasted, and the memory that is used."""

import random
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial

from service import SERVICE, Request, Server, build, encode, head, running

MIXED_SECONDS = 8


def post(route: str, request: Request) -> bytes:
    body = encode(request)
    return head(route, len(body)) + body


def status(server: Server, sent: bytes) -> int:
    """The reply is read whole, but not kept."""
    with server.connect() as client:
        client.sendall(sent.replace(b"\r\n", b"\r\nConnection: close\r\n", 1))
        with client.makefile("rb") as reply:
            code = int(reply.readline().split()[1])
            while reply.read(1 << 20):
                pass
    return code


def reach(moves: int) -> bytes:
    return post("reach", {"board": "infinite", "starts": [[0, 0]], "max_moves": moves})


def burst() -> None:
    print("| Burst | Answered | CPU for each answer with 2, 8 and 16 workers, beside 1 |\n|---|--:|---|")
    for name, sent, count in [
        ("maps of 2048²", post("map", {"board": 2048, "start": [0, 0]}), 64),
        ("reaches of 500 moves", reach(500), 16),
    ]:
        statuses: list[int] = []
        seconds = []
        for workers in (1, 2, 8, 16):
            flags = [f"--workers={workers}", "--deadline=30s"]
            with running([*SERVICE, *flags]) as service, ThreadPoolExecutor(count) as clients:
                statuses += clients.map(partial(status, service), [sent] * count)
                seconds.append(service.cpu_seconds())
        ratios = ", ".join(f"{more / seconds[0]:.2f}" for more in seconds[1:])
        print(f"| {count} {name} | {statuses.count(200)} of {len(statuses)} | {ratios} |")
    print()


def mixed_requests(budget: int) -> list[bytes]:
    """Valid requests of each costly kind, up to about the largest that fit so many MiB."""
    requests = [post("batch", {"queries": [{}] * min(400 * budget, 100_000)}), reach(int(24 * budget**0.5))]
    longest = min(int(240 * budget**0.5), 2048)
    for side in (longest // 2, longest):
        requests.append(post("map", {"board": side, "start": [0, 0]}))
        rows = ["." * (2 * side - 1) + "#"] * (2 * side)
        for grid in (rows, "\n".join(rows)):
            requests.append(post("distance", {"board": {"grid": grid}, "start": [0, 0], "target": [2, 2]}))
    return requests


def keep_asking(server: Server, requests: list[bytes], seed: int) -> list[int]:
    rng, end = random.Random(seed), time.monotonic() + MIXED_SECONDS
    statuses = []
    while time.monotonic() < end:
        statuses.append(status(server, rng.choice(requests)))
    return statuses


def mixed() -> None:
    print("| `--max-memory`, MiB | Advised, MiB | Workers | Peak resident, MiB | Statuses |")
    print("|--:|--:|--:|--:|---|")
    for budget in (16, 64, 512):
        requests = mixed_requests(budget)
        for workers in (2, 16):
            flags = [f"--workers={workers}", f"--max-memory={budget}MiB"]
            with running([*SERVICE, *flags]) as service, ThreadPoolExecutor(32) as clients:
                replies = clients.map(partial(keep_asking, service, requests), range(32))
                statuses = Counter(code for client in replies for code in client)
                peak = service.mebibytes("VmHWM")
            advised = budget + max(budget // 2, 32)
            print(f"| {budget} | {advised} | {workers} | {peak:.0f} | {dict(statuses)} |")


def idle_connections() -> None:
    count = 500
    print("\n| An idle connection, after | KiB |\n|---|--:|")
    for name, board in [("A small request", 8), ("A 256² grid", {"grid": ["." * 256] * 256})]:
        sent = post("distance", {"board": board, "start": [0, 0], "target": [2, 2]})
        with running(SERVICE) as service, ExitStack() as clients:
            status(service, sent)
            before = service.mebibytes("VmRSS")
            for _ in range(count):
                client = clients.enter_context(service.connect())
                client.sendall(sent)
                client.recv(1000)
            print(f"| {name} | {1024 * (service.mebibytes('VmRSS') - before) / count:.0f} |")


if __name__ == "__main__":
    build()
    burst()
    mixed()
    idle_connections()
