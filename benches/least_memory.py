#!/usr/bin/env python3
"""The least --max-memory that answers each of the usual large requests."""

import json
import random
import re

from service import SERVICE, Request, build, encode, free_squares, noise, running

SMALLEST_SETTING = 4


def least_mebibytes(route: str, request: Request) -> int:
    """Each refusal names the least setting that might do, so following them finds it."""
    body, mebibytes = encode(request), SMALLEST_SETTING
    while True:
        with running([*SERVICE, f"--max-memory={mebibytes}MiB"]) as service:
            answer = json.loads(service.ask(route, body))
        if "code" not in answer:
            return mebibytes
        advice = re.search(r"at least (\d+)MiB", answer["detail"])
        if not advice:
            raise RuntimeError(answer)
        mebibytes = int(advice[1])


def main() -> None:
    build()
    rng = random.Random(1)
    print("| Request | Least `--max-memory` |\n|---|--:|")
    grids = {side: noise(rng, side, 30) for side in (512, 1024, 4096)}
    requests: list[tuple[str, str, Request]] = []
    for side in (1024, 4096):
        start, target = free_squares(rng, grids[side], 2)
        request: Request = {"board": {"grid": grids[side]}, "start": start, "target": target}
        requests.append((f"A distance on a {side}² grid", "distance", request))
    starts, targets = free_squares(rng, grids[512], 1000), free_squares(rng, grids[512], 1000)
    matrix: Request = {"board": {"grid": grids[512]}, "starts": starts, "targets": targets}
    queries = [{"start": [0, 0], "target": [7, 7]}] * 100_000
    requests += [
        ("A batch of 100,000", "batch", {"board": 8, "queries": queries}),
        ("A 1,000 × 1,000 matrix on 512²", "matrix", matrix),
        ("A map of 2048²", "map", {"board": 2048, "start": [0, 0]}),
        (
            "A reach of 4,000,000 squares",
            "reach",
            {"board": "infinite", "starts": [[0, 0]], "max_moves": 535},
        ),
    ]
    for name, route, request in requests:
        print(f"| {name} | {least_mebibytes(route, request)} MiB |")


if __name__ == "__main__":
    main()
