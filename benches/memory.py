#!/usr/bin/env python3
"""More large requests than the memory budget holds: the work that is wasted, and the memory that is used."""

import random
import resource
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial

from service import SERVICE, Request, Server, build, encode, head, running

MIXED_SECONDS = 8
# The default of --max-connections, less those of the heavy work.
CROWD = 9_950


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
    """Valid requests of each costly kind, up to about the largest that fit this many MiB."""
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
    print("| `--max-memory`, MiB | Workers | Peak resident, MiB | Statuses |")
    print("|--:|--:|--:|---|")
    for budget in (16, 64, 512):
        requests = mixed_requests(budget)
        for workers in (2, 16):
            flags = [f"--workers={workers}", f"--max-memory={budget}MiB"]
            with running([*SERVICE, *flags]) as service, ThreadPoolExecutor(32) as clients:
                replies = clients.map(partial(keep_asking, service, requests), range(32))
                statuses = Counter(code for client in replies for code in client)
                peak = service.mebibytes("VmHWM")
            print(f"| {budget} | {workers} | {peak:.0f} | {dict(statuses)} |")


def crowds() -> dict[str, bytes]:
    """What each connection sends, before it goes quiet."""
    small = post("distance", {"board": 8, "start": [0, 0], "target": [2, 2]})
    grid = post("distance", {"board": {"grid": ["." * 256] * 256}, "start": [0, 0], "target": [2, 2]})
    fields = b"".join(b"X-%d: %b\r\n" % (nth, b"x" * 320) for nth in range(97))
    with_fields = grid.replace(b"\r\n", b"\r\n" + fields, 1)
    return {
        "A small request": small,
        "A 256² grid": grid,
        "The largest headers, and a grid": with_fields,
        "The largest headers, unfinished": with_fields[: len(fields)],
        "The largest headers, and part of a body": with_fields[:-55_000],
    }


def crowded() -> None:
    print("\n| Each connection has sent | Resident, MiB | Peak beside heavy work |\n|---|--:|--:|")
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    requests = mixed_requests(512)
    for name, sent in crowds().items():
        with running([*SERVICE, "--deadline=1m"]) as service, ExitStack() as crowd:
            for _ in range(CROWD):
                crowd.enter_context(service.connect()).sendall(sent)
            time.sleep(2)
            quiet = service.mebibytes("VmRSS")
            with ThreadPoolExecutor(32) as clients:
                list(clients.map(partial(keep_asking, service, requests), range(32)))
            print(f"| {name} | {quiet:.0f} | {service.mebibytes('VmHWM'):.0f} |")


if __name__ == "__main__":
    build()
    burst()
    mixed()
    crowded()
