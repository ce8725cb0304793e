#!/usr/bin/env python3
"""Requests that a wrong choice of method would make slow, each beside a like one that is quick."""

import random
from collections.abc import Iterator
from functools import partial

from service import SERVICE, Request, build, cpu, encode, free_squares, maze, noise, running, table_row

# A route, and what is sent to it.
Call = tuple[str, Request]

rng = random.Random(1)


def anywhere(side: int, count: int) -> list[list[int]]:
    return [[rng.randrange(side), rng.randrange(side)] for _ in range(count)]


def cut_strip(cols: int) -> Call:
    middle = cols // 2
    wall = [[row, middle + col] for row in range(8) for col in (0, 1)]
    ends = {"start": [0, middle - 4], "target": [0, middle + 4]}
    return "distance", {"board": {"rows": 8, "cols": cols}, "blocked": wall, **ends}


def matrix_and_batch(grid: list[str], count: int) -> tuple[Call, Call]:
    starts, targets = free_squares(rng, grid, count), free_squares(rng, grid, count)
    queries = [{"start": start, "target": target} for start in starts for target in targets]
    board = {"board": {"grid": grid}}
    return ("matrix", {**board, "starts": starts, "targets": targets}), (
        "batch",
        {**board, "queries": queries},
    )


def cliffs() -> Iterator[tuple[str, Call, Call]]:
    yield "A cut strip, 8 × 10^15 | The same, 100 long", cut_strip(10**15), cut_strip(100)
    for name, grid, count in [
        ("2048², 1% blocked", noise(rng, 2048, 1), 20),
        ("2048², 10% blocked", noise(rng, 2048, 10), 20),
        ("a 512² maze", maze(512, 30), 50),
    ]:
        yield (
            f"A {count} × {count} matrix on {name} | The same pairs as a batch",
            *matrix_and_batch(grid, count),
        )
    matrix: Request = {"board": 10**6, "starts": anywhere(10**6, 1000), "targets": anywhere(10**6, 1000)}
    for count in (1, 1000):
        name = f"A 1,000 × 1,000 matrix on a side of 10^6, {count:,} blocked | None blocked"
        yield name, ("matrix", matrix | {"blocked": anywhere(10**6, count)}), ("matrix", matrix)
    board: Request = {"board": 10**8, "blocked": anywhere(10**8, 500_000)}
    queries = [dict(zip(("start", "target"), anywhere(10**8, 2), strict=True)) for _ in range(10_000)]
    name = "10,000 far journeys among 500,000 obstacles | One such journey"
    yield name, ("batch", board | {"queries": queries}), ("distance", {**board, **queries[0]})


def main() -> None:
    build()
    print("| Request | Compared with | ms | Times as long |\n|---|---|--:|--:|")
    with running(SERVICE) as service:
        for name, *calls in cliffs():
            table_row(name, *(partial(cpu, service, route, encode(request)) for route, request in calls))


if __name__ == "__main__":
    main()
