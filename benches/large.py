#!/usr/bin/env python3
"""The server's CPU time for large requests, beside the least that they could take.

benches/large.py [AN_OLDER_BINARY]
"""

import json
import random
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from statistics import median

from service import BARE, SERVICE, Request, Server, build, encode, free_squares, maze, noise, running

Timer = Callable[[], float]
LEAPS = [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)]

rng = random.Random(1)


def requests() -> Iterator[tuple[str, str, Request]]:
    for side in (1024, 4096):
        grid = noise(rng, side, 30)
        start, target = free_squares(rng, grid, 2)
        yield (
            f"A distance on a {side}² grid",
            "distance",
            {"board": {"grid": grid}, "start": start, "target": target},
        )
    empty, small, large = noise(rng, 1000, 0), noise(rng, 8, 20), noise(rng, 2048, 30)
    blocked = free_squares(rng, empty, 100_000)
    yield (
        "100,000 blocked squares",
        "distance",
        {"board": 1000, "blocked": blocked, "start": [0, 0], "target": [640, 768]},
    )
    for name, board, grid in [("an open board", 1000, empty), ("a blocked 8 × 8", {"grid": small}, small)]:
        ends = free_squares(rng, grid, 200_000)
        queries = [
            {"start": start, "target": target} for start, target in zip(ends[::2], ends[1::2], strict=True)
        ]
        yield f"100,000 queries on {name}", "batch", {"board": board, "queries": queries}
    yield "A 2048² map, open", "map", {"board": 2048, "start": [700, 900]}
    yield (
        "A 2048² map, 30% blocked",
        "map",
        {"board": {"grid": large}, "start": free_squares(rng, large, 1)[0]},
    )


def cpu(server: Server, route: str, body: bytes) -> float:
    began = server.cpu_seconds()
    if b'"code"' in (reply := server.ask(route, body)):
        raise RuntimeError(reply)
    time.sleep(0.02)
    return server.cpu_seconds() - began


def row(name: str, ours: Timer, *others: Timer) -> None:
    """They take turns. Prints our median time, and each other's time as a multiple of ours."""
    rounds = [[timer() for timer in (ours, *others)] for _ in range(9)]
    ratios = (median(times[other + 1] / times[0] for times in rounds) for other in range(len(others)))
    print(
        f"| {name} | {1e3 * median(times[0] for times in rounds):.1f} |",
        *(f"{ratio:.2f} |" for ratio in ratios),
    )


def floor(service: Server, route: str, body: bytes) -> str:
    """The bare server's route that checks the same bytes, and sends as many back."""
    return f"floor/{len(service.ask(route, body))}"


def python_reach(grid: list[str], starts: list[list[int]], moves: int) -> float:
    began, side = time.process_time(), len(grid)
    for start_row, start_col in starts:
        seen, layer = {(start_row, start_col)}, [(start_row, start_col)]
        for _ in range(moves):
            landings = {(row + down, col + right) for row, col in layer for down, right in LEAPS} - seen
            layer = sorted(
                (r, c) for r, c in landings if 0 <= r < side and 0 <= c < side and grid[r][c] == "."
            )
            seen.update(layer)
    return time.process_time() - began


def main() -> None:
    build()
    with ExitStack() as stack:
        flags = [*SERVICE[1:], "--max-body=32MiB", "--max-search-squares=2000000000"]
        service, *older = (
            stack.enter_context(running([binary, *flags])) for binary in [SERVICE[0], *sys.argv[1:]]
        )
        bare = stack.enter_context(running(BARE))

        def beside_floor(name: str, route: str, request: Request, *others: Timer) -> None:
            body = encode(request)
            row(
                name,
                partial(cpu, service, route, body),
                partial(cpu, bare, floor(service, route, body), body),
                *others,
            )

        print("| Request | ms | The floor, × | The other, × |\n|---|--:|--:|--:|")
        for name, route, request in requests():
            beside_floor(
                name, route, request, *(partial(cpu, other, route, encode(request)) for other in older)
            )

        board = {"grid": (grid := maze(512, 30))}
        starts, targets = free_squares(rng, grid, 100), free_squares(rng, grid, 100)
        pairs = encode(
            {"board": board, "queries": [{"start": s, "target": t} for s in starts for t in targets]}
        )
        matrix: Request = {"board": board, "starts": starts, "targets": targets}
        distances = json.loads(service.ask("matrix", encode(matrix)))["distances"]
        results = json.loads(service.ask("batch", pairs))["results"]
        assert [moves for line in distances for moves in line] == [result["distance"] for result in results]
        beside_floor(
            "A 100 × 100 matrix on a 512² maze", "matrix", matrix, partial(cpu, service, "batch", pairs)
        )

        starts = free_squares(rng, grid := noise(rng, 512, 20), 200)
        reach: Request = {"board": {"grid": grid}, "starts": starts, "max_moves": 3}
        beside_floor(
            "200 starts within 3 moves on 512²", "reach", reach, partial(python_reach, grid, starts, 3)
        )


if __name__ == "__main__":
    main()
