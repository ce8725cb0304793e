#!/usr/bin/env python3
"""How one request's time and memory grow with its board, and the most that one can take."""

import json
import random
import time
from collections.abc import Callable

from service import SERVICE, Request, build, encode, free_squares, maze, noise, running

FAR = 10**14


def scattered(side: int) -> Request:
    grid = noise(random.Random(1), side, 30)
    grid[:3] = grid[-3:] = ["." * side] * 3
    return {"board": {"grid": grid}, "start": [0, 0], "target": [side - 1, side - 1]}


def serpentine(side: int) -> Request:
    last_corridor = (side - 32) // 32 * 32
    return {"board": {"grid": maze(side, 30)}, "start": [0, 0], "target": [last_corridor, 0]}


def strip(side: int) -> Request:
    rows = side * side // 4
    board = {"rows": rows, "cols": 4}
    return {
        "board": board,
        "start": [0, 0],
        "target": [rows - 1, 3],
        "blocked": [[row, 1] for row in range(8, rows - 8, 16)],
    }


def scattered_and_cut(side: int) -> Request:
    """These obstacles leave no quicker way than to search nearly all of the board."""
    grid = noise(random.Random(1), side, 10)
    grid[:3] = grid[-3:] = ["." * side] * 3
    grid[side // 2] = grid[side // 2 + 1] = "#" * side
    return {"board": {"grid": grid}, "start": [0, 0], "target": [side - 1, 0]}


def on_the_plane(leaps: list[list[int]], target: list[int], blocked: list[list[int]]) -> Request:
    return {"board": "infinite", "leaps": leaps, "blocked": blocked, "start": [0, 0], "target": target}


def eight_leaps_and_cut(longest: int) -> Request:
    """The piece makes 64 moves from nearly every square."""
    rng, side = random.Random(1), 4096
    leaps = [[rng.randrange(1, longest), rng.randrange(longest // 2, longest)] for _ in range(8)]
    grid = ["#" * side if abs(2 * row - side) <= longest else "." * side for row in range(side)]
    return {"board": {"grid": grid}, "leaps": leaps, "start": [0, 0], "target": [side - 1, side - 1]}


def spread_over_all_tiles() -> Request:
    """The costliest journey that is known: each tile has a single square of each layer."""
    on_a_lattice = [[0, 256], [256, 256], [256, 512], [0, 512], [512, 512], [0, 768], [256, 768]]
    return {"board": 4096, "leaps": [*on_a_lattice, [256, 273]], "start": [0, 0], "target": [2176, 2176]}


def matrix(pairs: int) -> Request:
    """The list that floods set out from grows, and the other stays."""
    rng, grid = random.Random(1), maze(512, 30)
    return {
        "board": {"grid": grid},
        "starts": free_squares(rng, grid, pairs // 1000),
        "targets": free_squares(rng, grid, 1000),
    }


def reach(moves: int) -> Request:
    return {"board": "infinite", "starts": [[0, 0]], "max_moves": moves}


def extremes() -> list[tuple[str, str, Request]]:
    far: Request = {"board": "infinite", "start": [0, -FAR], "target": [0, FAR]}
    far_flung = [[16 * row + 100, 16 * col] for row in range(1100) for col in range(1100)]
    wall = [[row, col] for row in range(-20_000, 20_000) for col in (0, 1)]
    dots = [[0, 1000 * col] for col in range(1, 3000)]
    stairs = [[row + thick, row + 100] for row in range(-25_000, 25_000) for thick in range(4)]
    slanting: Request = {"board": "infinite", "start": [0, 0], "target": [0, 200], "blocked": stairs}
    two_wide = {"board": {"rows": 2**23, "cols": 2}, "start": [0, 0], "target": [2**23 - 4, 0]}
    rng, grid = random.Random(1), maze(512, 3)
    in_a_maze: Request = {"board": {"grid": grid}}
    starts, targets = free_squares(rng, grid, 1000), free_squares(rng, grid, 1000)
    queries = [{"start": start, "target": target} for start, target in zip(starts, targets, strict=True)]
    own_board = {"board": 2048, "start": [0, 0], "target": [2047, 2047], "blocked": [[1, 2], [5, 7]]}
    return [
        ("4096², 10% blocked and cut in two", "distance", scattered_and_cut(4096)),
        ("4096² cut in two, for eight leaps of up to 30", "distance", eight_leaps_and_cut(30)),
        ("The same, of up to 800", "distance", eight_leaps_and_cut(800)),
        ("Leaps of 100, around one obstacle", "distance", on_the_plane([[0, 100]], [0, 10**7], [[0, 500]])),
        ("Leaps of 100, too far", "distance", on_the_plane([[0, 100]], [0, 10**14], [[0, 500]])),
        (
            "Leaps that are almost alike, to a near square",
            "distance",
            on_the_plane([[100, 97], [98, 100]], [-4513, 5037], []),
        ),
        (
            "Leaps that are almost alike",
            "distance",
            on_the_plane([[99, 100], [100, 100]], [19_024, 19_525], []),
        ),
        ("4096², for long leaps that spread over all tiles", "distance", spread_over_all_tiles()),
        ("A path of 1,000,000 moves", "path", on_the_plane([[0, 1], [1, 1]], [300_000, 10**6], [[0, 1]])),
        ("The longest leap", "distance", on_the_plane([[9999, 10_000]], [0, 501], [])),
        (
            "A 2-wide strip of 4096² squares, one in 32 blocked",
            "distance",
            two_wide | {"blocked": [[n, 0] for n in range(1, 2**23, 16)]},
        ),
        (
            "A far journey, with 1.2 million squares far from the way",
            "distance",
            far | {"blocked": far_flung},
        ),
        ("A far journey, with a wall 40,000 long and 3,000 dots", "distance", far | {"blocked": wall + dots}),
        ("A slanting wall 50,000 long, between near ends", "distance", slanting),
        ("A batch of 1,000 in a 512² maze", "batch", in_a_maze | {"queries": queries}),
        ("A 1,000 × 1,000 matrix there", "matrix", in_a_maze | {"starts": starts, "targets": targets}),
        (
            "A batch of 100,000 boards of 2048², two squares blocked",
            "batch",
            {"queries": [own_board] * 100_000},
        ),
        ("A batch of 100,000 mistakes", "batch", {"queries": [{"bloked": []}] * 100_000}),
        ("A map of 2048²", "map", {"board": 2048, "start": [0, 0]}),
        ("A reach with no end", "reach", reach(FAR)),
    ]


def measure(route: str, request: Request) -> tuple[float, float, str]:
    """Milliseconds (best of 5), peak MiB beyond the body and an idle process, and the outcome."""
    body, times = encode(request), []
    with running(SERVICE) as service:
        service.ask("distance", encode({"board": 8, "start": [0, 0], "target": [2, 2]}))
        idle = service.mebibytes("VmHWM")
        reply = json.loads(service.ask(route, body))
        memory = service.mebibytes("VmHWM") - idle - len(body) / 2**20
        for _ in range(5):
            began = time.perf_counter()
            service.ask(route, body)
            times.append(1000 * (time.perf_counter() - began))
    return min(times), memory, str(reply.get("code") or reply.get("distance", "answered"))


def main() -> None:
    build()
    print("| Request | ms | Ratio | MiB | Ratio |\n|---|---|---|---|---|")
    kinds: list[tuple[str, str, Callable[[int], Request], int, int]] = [
        ("A grid, 30% blocked: 1295² to 4096²", "distance", scattered, 1295, 4096),
        ("A maze: the same", "distance", serpentine, 1295, 4096),
        ("A 4-wide strip, one square in 64 blocked: the same area", "distance", strip, 1295, 4096),
        ("A matrix on a 512² maze: 100,000 to 1,000,000 pairs", "matrix", matrix, 10**5, 10**6),
        ("A reach: 400,000 to 4,000,000 squares", "reach", reach, 169, 535),
    ]
    for name, route, kind, *sizes in kinds:
        (ms, mib, _), (more_ms, more_mib, _) = (measure(route, kind(size)) for size in sizes)
        print(f"| {name} | {ms:.1f} → {more_ms:.1f} | {more_ms / ms:.1f} ", end="")
        print(f"| {mib:.1f} → {more_mib:.1f} | {more_mib / mib:.1f} |")

    print("\n| Request | Outcome | ms | MiB |\n|---|---|---|---|")
    for name, route, request in extremes():
        ms, mib, outcome = measure(route, request)
        print(f"| {name} | {outcome} | {ms:.0f} | {mib:.1f} |")


if __name__ == "__main__":
    main()
