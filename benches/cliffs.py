#!/usr/bin/env python3
"""Requests that a wrong choice of method would make slow, each beside a like one that is quick."""

import random
from collections.abc import Iterator
from functools import partial
from itertools import zip_longest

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


def batch_and_matrix(grid: list[str], start_count: int, target_count: int) -> tuple[Call, Call]:
    starts, targets = free_squares(rng, grid, start_count), free_squares(rng, grid, target_count)
    queries = [{"start": start, "target": target} for start in starts for target in targets]
    rng.shuffle(queries)
    board: Request = {"board": {"grid": grid}}
    return ("batch", board | {"queries": queries}), ("matrix", board | {"starts": starts, "targets": targets})


def journeys(starts: list[list[int]], targets: list[list[int]]) -> list[Request]:
    return [{"start": start, "target": target} for start, target in zip(starts, targets, strict=True)]


def many_journeys() -> Iterator[tuple[str, Call, Call]]:
    grid = noise(rng, 512, 30)
    board: Request = {"board": {"grid": grid}}
    queries = journeys(free_squares(rng, grid, 20_000), free_squares(rng, grid, 20_000))
    name = "20,000 journeys on 512², 30% blocked | 2,000 of them"
    yield name, ("batch", board | {"queries": queries}), ("batch", board | {"queries": queries[:2000]})
    name = "A shuffled batch of 2,000 × 10 pairs there | The same pairs as a matrix"
    yield name, *batch_and_matrix(grid, 2000, 10)

    grid = maze(512, 3)
    by_cost = sorted(free_squares(rng, grid[:3], 190) + free_squares(rng, grid, 10))
    in_order: Request = {"board": {"grid": grid}, "starts": by_cost, "targets": by_cost}
    in_reverse = in_order | {"starts": by_cost[::-1], "targets": by_cost[::-1]}
    name = "A 200 × 200 matrix in a maze, cheap pairs first | Its lists reversed"
    yield name, ("matrix", in_order), ("matrix", in_reverse)

    board = {"board": {"grid": ["." * 255 + "##" + "." * 255] * 512}}
    starts, targets = anywhere(255, 20_000), anywhere(255, 20_000)
    across = journeys(starts, [[row, 511 - col] for row, col in targets])
    name = "20,000 journeys across a wall | As many on one side"
    yield (
        name,
        ("batch", board | {"queries": across}),
        ("batch", board | {"queries": journeys(starts, targets)}),
    )


def among_scattered_obstacles(length: int) -> Call:
    """The same 20,000 obstacles and 500 starts, whatever the length."""
    seeded = random.Random(2)
    blocked = [[seeded.randrange(200), seeded.randrange(17_000)] for _ in range(20_000)]
    rows = [seeded.randrange(50, 150) for _ in range(500)]
    queries = journeys(
        [[row, -nth] for nth, row in enumerate(rows)], [[row, length - nth] for nth, row in enumerate(rows)]
    )
    return "batch", {"board": "infinite", "blocked": blocked, "queries": queries}


def around_a_slanting_wall(length: int) -> Call:
    wall = [[along, along + depth] for along in range(-length // 2, length // 2) for depth in range(3)]
    return "distance", {"board": "infinite", "blocked": wall, "start": [5, -5], "target": [-5, 5]}


def in_a_walled_maze(has_a_door: bool) -> Call:
    side, seeded = 200, random.Random(3)
    grid = maze(side, 3)
    free = {(row, col) for row in range(side) for col in range(side) if grid[row][col] == "."}
    free |= {(row, col) for row in (-2, -1) for col in range(4) if has_a_door}
    around = range(-2, side + 2)
    walls = [[row, col] for row in around for col in around if (row, col) not in free]
    starts, targets = (free_squares(seeded, grid, 300) for _ in range(2))
    return "matrix", {"board": "infinite", "blocked": walls, "starts": starts, "targets": targets}


def across_a_cut(cols: int) -> Call:
    """The same 6,000 columns, in the middle of a strip."""
    seeded, cut = random.Random(4), cols // 2

    def squares(count: int, first: int, end: int) -> list[list[int]]:
        return [[seeded.randrange(8), cut + seeded.randrange(first, end)] for _ in range(count)]

    blocked = squares(900, -3000, 3000) + [[row, cut + col] for row in range(8) for col in (0, 1)]
    lists = {"starts": squares(100, -3000, 0), "targets": squares(100, 2, 3000)}
    return "matrix", {"board": {"rows": 8, "cols": cols}, "blocked": blocked, **lists}


def one_costly_start() -> tuple[Call, Call]:
    """The cheap starts are in a small maze, which is shut off in the corner of a large one."""
    small = maze(60, 3)
    corner = [row + "##" + "." * 10 for row in small] + ["#" * 62 + "." * 10] * 2 + ["." * 72] * 10
    grid = [left + row[len(left) :] for left, row in zip_longest(corner, maze(2048, 3), fillvalue="")]
    cheap, costly = free_squares(rng, small, 300), [[100, 1000]]
    targets = [[row, 1000] for row in range(300, 2000, 200)] + free_squares(rng, small, 700)
    request: Request = {"board": {"grid": grid}, "targets": targets}
    return ("matrix", request | {"starts": costly + cheap}), ("matrix", request | {"starts": cheap + costly})


def needless_searches() -> Iterator[tuple[str, Call, Call]]:
    name = "A 300 × 300 matrix in a maze with a door, on the infinite board | With the door shut"
    yield name, in_a_walled_maze(True), in_a_walled_maze(False)
    name = "A 100 × 100 matrix across a cut, on 8 × 10^15 | On 8 × 6,000"
    yield name, across_a_cut(10**15), across_a_cut(6000)
    yield "A matrix whose one costly start comes first | It comes last", *one_costly_start()
    grid = noise(rng, 512, 30)
    start = free_squares(rng, grid, 1)
    request: Request = {"board": {"grid": grid}, "targets": free_squares(rng, grid, 200)}
    name = "A matrix that names one start 200 times | Once"
    yield name, ("matrix", request | {"starts": start * 200}), ("matrix", request | {"starts": start})


def on_the_infinite_board(side: int) -> Request:
    return {"board": "infinite", "queries": journeys(anywhere(side, 20_000), anywhere(side, 20_000))}


def other_pieces() -> Iterator[tuple[str, Call, Call]]:
    zebra: Request = {"leaps": [[2, 3]]}
    far, near = on_the_infinite_board(10**15), on_the_infinite_board(10**5)
    name = "A zebra's 20,000 journeys of up to 10^15 squares"
    yield f"{name} | Of up to 10^5", ("batch", zebra | far), ("batch", zebra | near)
    yield f"{name} | The knight's", ("batch", zebra | far), ("batch", far)

    grid = maze(256, 30)
    (goal,), starts = free_squares(rng, grid, 1), free_squares(rng, grid, 100)
    for piece, leaps in [("king", [[0, 1], [1, 1]]), ("knight", [[1, 2]])]:
        board: Request = {"board": {"grid": grid}, "leaps": leaps}
        paths = board | {"paths": True, "queries": journeys(starts, [goal] * len(starts))}
        name = f"A {piece}'s 100 paths to one target in a maze | One map"
        yield name, ("batch", paths), ("map", board | {"start": goal})


def cliffs() -> Iterator[tuple[str, Call, Call]]:
    yield "A cut strip, 8 × 10^15 | The same, 100 long", cut_strip(10**15), cut_strip(100)
    yield from many_journeys()
    yield from needless_searches()
    name = "500 journeys of 16,000 squares among scattered obstacles | Of 8,000"
    yield name, among_scattered_obstacles(16_000), among_scattered_obstacles(8000)
    name = "Around a slanting wall of 10,000 | Of 3,500"
    yield name, around_a_slanting_wall(10_000), around_a_slanting_wall(3500)
    matrix: Request = {"board": 10**6, "starts": anywhere(10**6, 1000), "targets": anywhere(10**6, 1000)}
    for count in (1, 1000):
        name = f"A 1,000 × 1,000 matrix on a side of 10^6, {count:,} blocked | None blocked"
        yield name, ("matrix", matrix | {"blocked": anywhere(10**6, count)}), ("matrix", matrix)
    board: Request = {"board": 10**8, "blocked": anywhere(10**8, 500_000)}
    queries = [dict(zip(("start", "target"), anywhere(10**8, 2), strict=True)) for _ in range(10_000)]
    name = "10,000 far journeys among 500,000 obstacles | One such journey"
    yield name, ("batch", board | {"queries": queries}), ("distance", {**board, **queries[0]})
    yield from other_pieces()


def main() -> None:
    build()
    print("| Request | Compared with | ms | Times as long |\n|---|---|--:|--:|")
    with running(SERVICE) as service:
        for name, *calls in cliffs():
            table_row(name, *(partial(cpu, service, route, encode(request)) for route, request in calls))


if __name__ == "__main__":
    main()
