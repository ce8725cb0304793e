#!/usr/bin/env python3
"""The nanoseconds that a step takes, for many kinds of request: steps.py.

The pool counts steps and not time. So its promises hold only if no kind of work is much slower
than its steps say. This fails if a kind takes more than 40 ns for a step.
"""

import json
import os
import random
import sys
from collections.abc import Iterator

from service import SERVICE, Request, Server, build, cpu, encode, free_squares, maze, noise, running

MOST_NANOSECONDS = 40
LONGEST_SHORT_LEAP = 10
PIECES = {
    "knight": [[1, 2]],
    "king": [[0, 1], [1, 1]],
    "eight short leaps": [[1, 2], [1, 3], [2, 3], [1, 4], [3, 4], [2, 5], [1, 6], [4, 7]],
    "one long leap": [[37, 100]],
    "eight long leaps": [[200 + nth, 215 - nth] for nth in range(8)],
}
rng = random.Random(1)


def anywhere(side: int, count: int, first: int = 0) -> list[list[int]]:
    return [[first + rng.randrange(side), first + rng.randrange(side)] for _ in range(count)]


def journeys(starts: list[list[int]], targets: list[list[int]]) -> list[Request]:
    return [{"start": start, "target": target} for start, target in zip(starts, targets, strict=True)]


def on_a_grid(grid: list[str]) -> Iterator[tuple[str, str, Request]]:
    board: Request = {"board": {"grid": grid}}
    starts, targets = free_squares(rng, grid, 60), free_squares(rng, grid, 60)
    ends = journeys(starts, targets)
    yield "distance", "distance", board | ends[0]
    yield "path", "path", board | ends[0]
    yield "map", "map", board | {"start": starts[0]}
    yield "reach", "reach", board | {"starts": starts[:9], "max_moves": 30}
    yield "matrix", "matrix", board | {"starts": starts[:20], "targets": targets}
    yield "batch", "batch", board | {"queries": ends}
    yield (
        "paths to one goal",
        "batch",
        board | {"paths": True, "queries": journeys(starts[:9], targets[:1] * 9)},
    )


def kinds(longest_leap: int) -> Iterator[tuple[str, str, Request]]:
    for name, grid in [("30% blocked", noise(rng, 600, 30)), ("maze", maze(400, 6))]:
        for question, route, request in on_a_grid(grid):
            yield f"{question}, {name}", route, request

    wall = range(70, 70 + longest_leap)
    grid = ["".join(".#"[max(row, col) in wall] for col in range(600)) for row in range(600)]
    starts, targets = anywhere(60, 300), anywhere(250, 300, 350)
    sealed: Request = {"board": {"grid": grid}, "starts": starts, "targets": targets}
    yield "matrix, sealed room", "matrix", sealed
    yield "matrix, sealed room, occupied ends", "matrix", sealed | {"occupied": starts + targets}

    # Long leaps take millions of steps for a journey. Short ones take a few.
    count = 10 if longest_leap > LONGEST_SHORT_LEAP else 10_000
    ends = journeys(anywhere(5000, count), anywhere(5000, count))
    yield "batch, infinite board", "batch", {"board": "infinite", "queries": ends}
    scattered: Request = {"board": 5000, "blocked": anywhere(5000, 3000), "queries": ends[:3]}
    yield "paths, scattered obstacles", "batch", scattered | {"paths": True}
    own = [
        {"board": 30, "blocked": anywhere(30, 20)} | query
        for query in journeys(anywhere(30, 3000), anywhere(30, 3000))
    ]
    yield "batch, own boards", "batch", {"queries": own}


def with_leaps(request: Request, leaps: list[list[int]]) -> Request:
    queries = request.get("queries")
    if "board" in request or not isinstance(queries, list):
        return request | {"leaps": leaps}
    return request | {"queries": [query | {"leaps": leaps} for query in queries]}


def steps_of_the_last_reply(server: Server) -> int:
    lines = map(json.loads, reversed(server.log.read_text().splitlines()))
    return int(next(line["steps"] for line in lines if "steps" in line))


def main() -> None:
    build()
    os.environ["RUST_LOG"] = "debug"
    slowest = 0.0
    print("| Request | Steps | ns for a step |\n|---|--:|--:|")
    with running([*SERVICE, "--deadline", "10m"]) as server:
        # The cost of HTTP and of the log is no part of any step.
        overhead = cpu(server, "distance", encode({"board": 8, "start": [0, 0], "target": [2, 2]}))
        for piece, leaps in PIECES.items():
            for name, route, request in kinds(max(map(max, leaps))):
                seconds = cpu(server, route, encode(with_leaps(request, leaps))) - overhead
                steps = steps_of_the_last_reply(server)
                nanoseconds = 1e9 * seconds / steps
                slowest = max(slowest, nanoseconds)
                print(f"| {piece}: {name} | {steps:,} | {nanoseconds:.1f} |", flush=True)
    if slowest > MOST_NANOSECONDS:
        sys.exit(f"a step takes up to {slowest:.0f} ns")


if __name__ == "__main__":
    main()
