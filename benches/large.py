#!/usr/bin/env python3
"""The server's CPU time for large requests, beside a bare handler that only moves the same bytes."""

import gzip
import random
from collections.abc import Iterator
from functools import partial

from service import BARE, SERVICE, Request, build, cpu, encode, free_squares, noise, running, table_row

rng = random.Random(1)


def across(grid: list[str], board: Request) -> Request:
    start, target = free_squares(rng, grid, 2)
    return {"board": board, "start": start, "target": target}


def requests() -> Iterator[tuple[str, str, Request]]:
    for side in (1024, 4096):
        grid = noise(rng, side, 30)
        yield f"A distance on a {side}² grid", "distance", across(grid, {"grid": grid})

    grid = noise(rng, 2048, 30)
    numbers = [[int(mark == "#") for mark in row] for row in grid]
    csv = "\n".join(",".join(map(str, row)) for row in numbers)
    for name, saved in [("lists of numbers", numbers), ("a CSV file", csv)]:
        board: Request = {"grid": saved, "legend": {"free": [0], "blocked": [1]}}
        yield f"A distance on a 2048² grid, as {name}", "distance", across(grid, board)

    ends = free_squares(rng, noise(rng, 1000, 0), 200_000)
    queries = [
        {"start": start, "target": target} for start, target in zip(ends[::2], ends[1::2], strict=True)
    ]
    yield "100,000 queries on an open board", "batch", {"board": 1000, "queries": queries}
    yield "A 2048² map, 30% blocked", "map", {"board": {"grid": grid}, "start": free_squares(rng, grid, 1)[0]}


def main() -> None:
    build()
    print("| Request | ms | Times as long as the bare handler |\n|---|--:|--:|")
    with running(SERVICE) as service, running(BARE) as bare:
        for name, route, request in requests():
            body = encode(request)
            bare_route = f"floor/{len(service.ask(route, body))}"
            table_row(name, partial(cpu, service, route, body), partial(cpu, bare, bare_route, body))

        print("\n| Request | ms | Times as long as without gzip |\n|---|--:|--:|")
        grid = noise(rng, 4096, 30)
        body = encode(across(grid, {"grid": grid}))
        timers = [partial(cpu, service, "distance", sent) for sent in (gzip.compress(body), body)]
        table_row("A distance on a 4096² grid, in gzip", *timers)


if __name__ == "__main__":
    main()
