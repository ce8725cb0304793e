#!/usr/bin/env python3
"""How one request's time and memory grow with its board, and the most that one can take."""

import json
import random
import time
from collections.abc import Callable

from service import SERVICE, build, encode, maze, running

Request = dict[str, object]
FAR = 10**14


def scattered(side: int) -> Request:
    rng = random.Random(1)
    grid = ["".join(rng.choices(".#", [7, 3], k=side)) for _ in range(side)]
    grid[:3] = grid[-3:] = ["." * side] * 3
    return {"board": {"grid": grid}, "start": [0, 0], "target": [side - 1, side - 1]}


def serpentine(side: int) -> Request:
    last_corridor = (side - 32) // 32 * 32
    return {"board": {"grid": maze(side, 30)}, "start": [0, 0], "target": [last_corridor, 0]}


def strip(side: int) -> Request:
    rows = side * side // 4
    board = {"rows": rows, "cols": 4}
    return {"board": board, "start": [0, 0], "target": [rows - 1, 3], "blocked": [[rows // 2, 1]]}


def cut_in_two(side: int) -> Request:
    """No path, and each end has half of the board to search."""
    wall = [[side // 2 + down, col] for down in (0, 1) for col in range(side)]
    return {"board": side, "start": [0, 0], "target": [side - 1, 0], "blocked": wall}


def extremes() -> list[tuple[str, str, Request]]:
    hopeless: Request = {"board": "infinite", "start": [0, 0], "target": [FAR, 0], "blocked": [[1, 2]]}
    far_flung = [[16 * row + 1, 16 * col] for row in range(1100) for col in range(1100)]
    two_wide = {"board": {"rows": 2**23, "cols": 2}, "target": [2**23 - 4, 0], "blocked": [[1, 0]]}
    return [
        ("4096², cut in two", "distance", cut_in_two(4096)),
        ("2-wide strip of 4096² squares", "distance", strip(4096) | two_wide),
        ("Infinite, ends 10^14 apart, one wall", "distance", hopeless),
        ("The same, with 1.2 million walls", "distance", hopeless | {"blocked": far_flung}),
        ("Map of 2048²", "map", {"board": 2048, "start": [0, 0]}),
    ]


def measure(route: str, request: Request) -> tuple[float, float, str]:
    """Milliseconds (best of 7), peak MiB beyond the body and an idle process, and the outcome."""
    body, times = encode(request), []
    with running([*SERVICE, "--max-body", "32MiB"]) as service:
        service.ask("distance", encode({"board": 8, "start": [0, 0], "target": [2, 2]}))
        idle = service.mebibytes("VmHWM")
        reply = json.loads(service.ask(route, body))
        memory = service.mebibytes("VmHWM") - idle - len(body) / 2**20
        for _ in range(7):
            began = time.perf_counter()
            service.ask(route, body)
            times.append(1000 * (time.perf_counter() - began))
    return min(times), memory, str(reply.get("code") or reply.get("distance", "a map"))


def main() -> None:
    build()
    print("| Board | ms | Ratio | MiB | Ratio |\n|---|---|---|---|---|")
    kinds: list[Callable[[int], Request]] = [scattered, serpentine, strip]
    for kind in kinds:
        (ms, mib, _), (more_ms, more_mib, _) = (measure("distance", kind(n)) for n in (1295, 4096))
        print(f"| {kind.__name__} | {ms:.1f} → {more_ms:.1f} | {more_ms / ms:.1f} ", end="")
        print(f"| {mib:.1f} → {more_mib:.1f} | {more_mib / mib:.1f} |")

    print("\n| Request | Outcome | ms | MiB |\n|---|---|---|---|")
    for name, route, request in extremes():
        ms, mib, outcome = measure(route, request)
        print(f"| {name} | {outcome} | {ms:.0f} | {mib:.1f} |")


if __name__ == "__main__":
    main()
