#!/usr/bin/env python3
"""Looks for the worst case of each promise about other pieces: promises.py [SECONDS [SEED]].

Each kind of journey gets seeded requests for that many seconds, with default settings. This fails
if one of them isn't answered.
"""

import json
import random
import sys
import time
from collections.abc import Callable
from functools import partial

from service import SERVICE, Request, Server, build, encode, running

Squares = list[list[int]]

AREA = 4096**2
FAR = 10**15
MOST_LEAPS = 8
LONGEST_LEAP = 10_000
MOST_COUNT = 10**15
DEFAULT_SECONDS = 60


def leaps_up_to(rng: random.Random, longest: int, narrowest: int = LONGEST_LEAP) -> Squares:
    """Leaps that are almost alike cost the most. Their smaller number is at most `narrowest`."""
    spread = rng.choice([1, 3, 10, longest])
    shorter = min(rng.choice([longest, rng.randint(0, longest)]), narrowest)
    return [
        [max(0, shorter - rng.randint(0, spread)), max(1, longest - rng.randint(0, spread))]
        for _ in range(rng.choice([1, 2, 2, 3, 4, MOST_LEAPS]))
    ]


def leaps_on_a_lattice(rng: random.Random, longest: int) -> Squares:
    """All but one keep to a lattice. So the squares of a layer lie far apart, each in a tile of its own."""
    unit = rng.randint(longest // 6, longest // 2)
    multiples = range(0, longest, unit)
    leaps = [
        [rng.choice(multiples), rng.choice(multiples[1:])] for _ in range(rng.choice([2, MOST_LEAPS - 1]))
    ]
    return [*leaps, [unit, unit + rng.choice([1, 17])]]


def up_to(rng: random.Random, most: int) -> int:
    """A number from 1 to `most`. Each number of digits is about as likely."""
    return min(most, round(most ** rng.random()))


def ends_on(rng: random.Random, rows: int, cols: int) -> Squares:
    """Corners, squares anywhere, or neighbours. A long leap needs many moves for a short way."""
    start, target = (
        [rng.choice([0, side - 1, rng.randrange(side)]) for side in (rows, cols)] for _ in range(2)
    )
    neighbour = [start[0], start[1] + 1 if start[1] + 1 < cols else start[1] - 1]
    return [start, rng.choice([target, target, neighbour])]


def obstacles_near(rng: random.Random, leaps: Squares, ends: Squares, rows: int, cols: int) -> Squares:
    """Most of the squares that are a move from an end, and some on the line between the ends."""
    moves = [
        (a * down, b * right)
        for leap in leaps
        for down, right in (leap, leap[::-1])
        for a in (1, -1)
        for b in (1, -1)
    ]
    squares = [[row + down, col + right] for row, col in ends for down, right in moves if rng.random() < 0.6]
    for part in range(1, 20):
        squares.append([first + (last - first) * part // 20 for first, last in zip(*ends, strict=True)])
    return [
        [row, col] for row, col in squares if 0 <= row < rows and 0 <= col < cols and [row, col] not in ends
    ]


def on_a_board_within_the_limit(rng: random.Random) -> Request:
    rows = rng.choice([4096, 4096, up_to(rng, 4096), rng.randint(1, 3)])
    # The tiles of a single row are almost empty, so a path along a longer one needs more memory.
    cols = AREA // max(rows, 2)
    longest = rng.choice([up_to(rng, LONGEST_LEAP), rng.randint(1, max(1, rows // 2))])
    leaps, ends = leaps_up_to(rng, longest, rows - 1), ends_on(rng, rows, cols)
    blocked = rng.choice([[], obstacles_near(rng, leaps, ends, rows, cols)])
    board = {"rows": rows, "cols": cols}
    return {"board": board, "leaps": leaps, "blocked": blocked, "start": ends[0], "target": ends[1]}


def across_a_wall(rng: random.Random) -> Request:
    """There is no path, so a whole side of the wall is searched."""
    side, longest = 4096, 100
    grid = ["#" * side if abs(2 * row - side) <= longest else "." * side for row in range(side)]
    leaps = leaps_up_to(rng, longest) if rng.random() < 0.5 else leaps_on_a_lattice(rng, longest)
    return {"board": {"grid": grid}, "leaps": leaps, "start": [0, 0], "target": [side - 1, side - 1]}


def on_the_open_plane(rng: random.Random) -> Request:
    furthest = rng.choice([up_to(rng, 100_000), up_to(rng, 100_000), up_to(rng, FAR)])
    target = [rng.randint(-furthest, furthest), rng.choice([furthest, -furthest])]
    leaps = leaps_up_to(rng, rng.choice([100, rng.randint(1, 100)]))
    return {"board": "infinite", "leaps": leaps, "start": [0, 0], "target": target}


def between_edges(rng: random.Random) -> Request:
    longest = rng.randint(1, 10)
    rows, cols = 4 * longest + rng.choice([0, up_to(rng, FAR // 2)]), 4 * longest + up_to(rng, FAR // 2)
    start, target = ends_on(rng, rows, cols)
    return {
        "board": {"rows": rows, "cols": cols},
        "leaps": leaps_up_to(rng, longest),
        "start": start,
        "target": target,
    }


def counted(rng: random.Random) -> Request:
    return on_a_board_within_the_limit(rng) | {"count_up_to": MOST_COUNT}


def slowest_of(server: Server, routes: list[str], make: Callable[[], Request], seconds: float) -> bool:
    """Prints a row of the table, and returns whether every request was answered."""
    stop_at, sent, slowest, has_held = time.monotonic() + seconds, 0, (0.0, ""), True
    while time.monotonic() < stop_at:
        request = make()
        for route in routes:
            began = time.perf_counter()
            reply = json.loads(server.ask(route, encode(request)))
            described = f"{route}: {request['leaps']} from {request['start']} to {request['target']}"
            slowest = max(slowest, (time.perf_counter() - began, described))
            sent += 1
            # A path may have more moves than a reply can list.
            if "code" in reply and reply.get("limit") != "max-path-moves":
                print(f"{described}, on {request['board']!s:.50}: {reply['detail']}", file=sys.stderr)
                has_held = False
    print(f"{sent:,} | {slowest[0]:.1f} | {slowest[1]} |", flush=True)
    return has_held


def main() -> None:
    seconds = float(sys.argv[1]) if sys.argv[1:] else DEFAULT_SECONDS
    rng = random.Random(int(sys.argv[2]) if sys.argv[2:] else 1)
    build()
    both, has_held = ["distance", "path"], True
    print("| Journeys | Requests | Slowest, s | The slowest request |\n|---|--:|--:|---|")
    with running(SERVICE) as server:
        for name, routes, kind in [
            ("An area of 4096²", both, on_a_board_within_the_limit),
            ("Leaps of up to 100, on 4096² that a wall cuts in two", both, across_a_wall),
            ("Counts on an area of 4096²", ["path"], counted),
            ("Leaps of up to 100, on the open infinite board", both, on_the_open_plane),
            ("Leaps of up to 10, between edges", both, between_edges),
        ]:
            print(f"| {name} | ", end="")
            has_held &= slowest_of(server, routes, partial(kind, rng), seconds)
    if not has_held:
        sys.exit("a request was not answered")


if __name__ == "__main__":
    main()
